package dev.pintail.sql.duckdb;

import dev.pintail.plan.Rel;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.NameAllocator;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.SqlDialect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The SQL around a user's SELECT. The SELECT itself is only ever a string, which DuckDB reads as one query or not at all. */
public final class UserSql {
    /** Lists the functions that change something, look outside their arguments or plan a query of their own. */
    public static final String BARRED_FUNCTIONS = """
            SELECT DISTINCT lower(function_name) FROM duckdb_functions()
            WHERE function_type IN ('scalar', 'macro') AND function_name <> 'error' AND (
              stability = 'VOLATILE'
              OR regexp_matches(coalesce(macro_definition, ''), '(?i)duckdb_|pragma_|current_setting|random|uuid')
              OR regexp_matches(function_name, 'serialize|^pg_|^getenv$|^getvariable$|^current_setting$'))""";

    /** Gives whether this build of DuckDB can compare two columns of 128-bit numbers. */
    public static final String COMPARES_WIDE_NUMBERS_RIGHTLY =
            "SELECT bool_and(((i % 7)::HUGEINT < (i % 5)::HUGEINT) = (i % 7 < i % 5)) FROM range(100) AS numbers(i)";

    private UserSql() {}

    /** Gives the syntax tree, as JSON. */
    public static String parse(String text) {
        return "SELECT json_serialize_sql(" + Quoting.text(text) + "::VARCHAR)::VARCHAR";
    }

    /** Gives the bound plan as JSON. */
    public static String plan(String text, List<Rel.Sql.View> views) {
        return "SELECT json_serialize_plan("
                + Quoting.text(describe(text, views).substring("DESCRIBE ".length())) + "::VARCHAR)::VARCHAR";
    }

    /** Gives the name and type of each column, over inputs that have no rows. */
    public static String describe(String text, List<Rel.Sql.View> views) {
        return "DESCRIBE "
                + with(
                        views,
                        i -> "SELECT " + labelled(views.get(i), column -> "NULL::" + DuckDbOps.type(column.type())))
                + "SELECT * FROM " + query(text);
    }

    public static PrintedRelation relation(Rel.Sql sql, List<PrintedRelation> inputs, NameAllocator relations) {
        List<PrintedRelation> sorted = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            // Under a name that no view can have, since a view hides a relation of its own name.
            String name = Quoting.identifier(relations.fresh("(" + (i + 1) + ") " + sql.step()));
            String from = inputs.get(i).name();
            ExprPrinter exprs = inputs.get(i).exprs(DuckDbDialect.PLAIN);
            Rel.Sql.View view = sql.views().get(i);
            String select = "SELECT " + labelled(view, column -> from + "." + exprs.print(column)) + "\nFROM " + from
                    + exprs.orderBy(view.order(), from + ".");
            sorted.add(PrintedRelation.after(
                    List.of(inputs.get(i)), new PrintedRelation.Cte(name, sql.step(), select), Map.of(), null));
        }
        NameAllocator free = new NameAllocator();
        Map<Column, String> names = new LinkedHashMap<>();
        Stream.concat(sql.columns().stream(), Stream.of(sql.position()))
                .forEach(column -> names.put(column, free.fresh(column.hint())));
        ExprPrinter exprs = new ExprPrinter(DuckDbDialect.PLAIN, names);
        String typed = sql.columns().stream()
                .map(column -> (column.type().is(Type.Kind.JSON)
                                ? "to_json(" + exprs.print(column) + ")"
                                : exprs.print(column) + "::" + DuckDbOps.type(column.type()))
                        + " AS " + exprs.print(column))
                .collect(Collectors.joining(", "));
        String select = with(sql.views(), i -> "FROM " + sorted.get(i).name()) + "SELECT " + typed
                + ", row_number() OVER () AS " + exprs.print(sql.position()) + "\nFROM " + query(sql.text())
                + " AS result(" + exprs.list(sql.columns()) + ")";
        String name = Quoting.identifier(relations.fresh("(result) " + sql.step()));
        return PrintedRelation.after(sorted, new PrintedRelation.Cte(name, sql.step(), select), names, null);
    }

    private static String query(String text) {
        return "query(" + Quoting.text(text) + ")";
    }

    private static String with(List<Rel.Sql.View> views, IntFunction<String> select) {
        return IntStream.range(0, views.size())
                .mapToObj(i -> Quoting.identifier(views.get(i).name()) + " AS (" + select.apply(i) + ")")
                .collect(Collectors.joining(",\n", "WITH ", "\n"));
    }

    private static String labelled(Rel.Sql.View view, Function<Column, String> value) {
        return view.fields().isEmpty()
                ? SqlDialect.NO_COLUMNS
                : view.fields().stream()
                        .map(field -> value.apply(field.column()) + " AS " + Quoting.identifier(field.name()))
                        .collect(Collectors.joining(", "));
    }

    /** The type that holds the values of one of DuckDB's; empty for a time with a zone, whose reading depends on the machine. */
    public static Optional<Type> type(String name) {
        Matcher decimal = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)").matcher(name);
        if (name.contains("WITH TIME ZONE")) {
            return Optional.empty();
        } else if (name.endsWith("[]")) {
            return type(name.substring(0, name.length() - 2))
                    .map(item -> item.is(Type.Kind.JSON) ? item : Type.listOf(item));
        } else if (decimal.matches()) {
            int scale = Integer.parseInt(decimal.group(2));
            return Optional.of(Type.decimal(Integer.parseInt(decimal.group(1)) - scale, scale));
        } else if (name.matches("(?s)JSON|VARIANT|(STRUCT|TUPLE|MAP|UNION)\\(.*|.*]")) {
            return Optional.of(Type.JSON);
        }
        return Optional.of(
                switch (name) {
                    case "BOOLEAN" -> Type.BOOLEAN;
                    case "FLOAT", "DOUBLE" -> Type.FLOAT;
                    case "DATE" -> Type.DATE;
                    case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> Type.TIMESTAMP;
                    default -> name.matches("U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)") ? Type.INTEGER : Type.TEXT;
                });
    }
}
