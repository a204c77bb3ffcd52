package dev.pintail.sql.postgres;

import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Rel;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExportPrinter;
import dev.pintail.sql.jdbc.JdbcSql;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A source's columns with the values that a run reads from them over JDBC. */
public final class PostgresSources {
    /** A text, a quoted name, a comment, or JDBC's marks for a question mark and for a parameter. */
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)\\b[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'|\"[^\"]*+\"|(\\$(?:[A-Za-z_]\\w*)?\\$).*?\\1|--[^\\n]*+|/\\*.*?\\*/|\\?\\??|;");

    private static final String PLAIN_ARRAY =
            "(smallint|integer|bigint|numeric|boolean|text|character varying|date|uuid)\\[]";

    private PostgresSources() {}

    /** The query with constants in place of its bound values. */
    public static String filled(JdbcSql.Bound query) {
        Iterator<@Nullable Object> values = query.values().iterator();
        return TOKEN.matcher(withoutEnding(query.sql()))
                .replaceAll(token -> Matcher.quoteReplacement(
                        switch (token.group()) {
                            case "?" -> constant(values.next());
                            case "??" -> "?";
                            default -> token.group();
                        }));
    }

    /** Without the semicolon that may end it. */
    static String withoutEnding(String query) {
        return TOKEN.matcher(query)
                .replaceAll(token -> token.group().equals(";") ? "" : "$0")
                .strip();
    }

    /** Text has no type yet, as a run binds it, so that it may stand for a date. */
    private static String constant(@Nullable Object value) {
        if (value instanceof String text) {
            if (!Secrets.mask(text).equals(text)) {
                throw PostgresLimitation.SECRET.refusal();
            }
            return PostgresText.quoted(text);
        }
        return value == null ? "NULL" : new PostgresDialect(true, true).literal((Expr.Literal) Exprs.expr(value));
    }

    /** The names by which the columns are known. Those of a query may be the same. */
    static List<String> names(PostgresCatalog.Input input) {
        Set<String> taken = new HashSet<>();
        return input.columns().stream()
                .map(column -> Wording.unused(column.name(), name -> !taken.add(name)))
                .toList();
    }

    /** The list that renames the columns, if they need it. */
    static String aliases(PostgresCatalog.Input input) {
        boolean own = names(input)
                .equals(input.columns().stream()
                        .map(PostgresCatalog.InputColumn::name)
                        .toList());
        return own ? "" : " (" + PostgresText.exactNames(names(input), ", ") + ")";
    }

    static List<String> cells(Rel.Scan scan, PostgresCatalog.Input input) {
        List<String> names = names(input);
        return IntStream.range(0, names.size())
                .mapToObj(i -> cell(
                        scan.step(),
                        names.get(i),
                        input.columns().get(i),
                        scan.columns().get(i).type()))
                .toList();
    }

    private static String cell(String step, String name, PostgresCatalog.InputColumn column, Type type) {
        String cell = PostgresText.exactName(name);
        String base = column.base();
        String place = PostgresText.text(ExportPrinter.inStep(step, "Column " + Wording.quote(name)));
        return switch (type.kind()) {
            case BOOLEAN -> base.equals("bit") ? "(" + cell + " = B'1')" : as(cell, column, "boolean");
            case INTEGER -> as(cell, column, "bigint");
            case FLOAT -> base.equals("double precision") ? cell + "::float8" : cell + "::text::float8";
            case DECIMAL ->
                "pg_temp.read_decimal(" + as(cell, column, "numeric") + ", " + type.scale() + ", 1e"
                        + type.wholeDigits() + ", " + place + ")";
            // A number column that declares no digits, and has had no values.
            case NONE -> "pg_temp.read_decimal(" + cell + ", 0, 0, " + place + ")::text";
            case DATE -> "pg_temp.read_date(" + cell + ", " + place + ")";
            case TIMESTAMP ->
                "pg_temp.read_timestamp(" + cell + (base.contains("with time") ? " AT TIME ZONE 'UTC', " : ", ") + place
                        + ")";
            case JSON, LIST -> {
                if (base.endsWith("[]") && !base.matches(PLAIN_ARRAY)) {
                    throw PostgresLimitation.ARRAY_COLUMN.refusal();
                }
                yield (base.endsWith("[]") ? "to_json(" + cell + ")" : cell) + "::text";
            }
            // The column's own collation may take different texts for equal.
            case TEXT -> text(cell, column) + PostgresText.BY_CODE_POINT;
        };
    }

    private static String as(String cell, PostgresCatalog.InputColumn column, String type) {
        return column.type().equals(type) ? cell : cell + "::" + type;
    }

    /** A cast would drop the spaces of a char(n), and add a mask to an address. */
    private static String text(String cell, PostgresCatalog.InputColumn column) {
        return switch (column.base()) {
            case "bytea" -> "encode(" + cell + ", 'hex')";
            case "character", "inet" -> "CASE WHEN " + cell + " IS NOT NULL THEN concat(" + cell + ") END";
            default -> as(cell, column, "text");
        };
    }
}
