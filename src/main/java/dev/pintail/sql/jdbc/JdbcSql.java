package dev.pintail.sql.jdbc;

import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.duckdb.DuckDbOps;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statements for other databases.
 *
 * @param quote what the database puts around a name
 */
public record JdbcSql(Product product, String quote) {
    /** The condition that every row meets. */
    public static final String ALL_ROWS = "1 = 1";

    public static final String CHECK_DEFERRED = "SET CONSTRAINTS ALL IMMEDIATE";

    private static final Pattern PART = Pattern.compile("\"((?:[^\"]|\"\")+)\"(?=\\.|$)|[^.]+");

    /** Text in quotes, a quoted name, a comment, or a parameter. */
    private static final Pattern TOKEN =
            Pattern.compile("'[^']*+(?:''[^']*+)*+'|\"[^\"]*+\"|--[^\\n]*+|/\\*(?s:.*?)\\*/|\\$\\{[^{}]+}");

    private static final Pattern PARAMETER = Pattern.compile("\\$\\{([^{}]+)}");

    /** A statement, and the values for its question marks. */
    public record Bound(String sql, List<@Nullable Object> values) {}

    /** A parameter is bound as a value; so is quoted text that holds one. */
    public Bound select(DatabaseLink.Selection selection) {
        if (!selection.isQuery()) {
            return new Bound("SELECT * FROM " + table(selection.text()), List.of());
        }
        List<@Nullable Object> values = new ArrayList<>();
        String sql = TOKEN.matcher(selection.text()).replaceAll(found -> {
            String token = found.group();
            if (token.startsWith("$")) {
                values.add(selection.parameters().get(token.substring(2, token.length() - 1)));
            } else if (token.startsWith("'") && PARAMETER.matcher(token).find()) {
                values.add(PARAMETER
                        .matcher(token.substring(1, token.length() - 1).replace("''", "'"))
                        .replaceAll(name -> Matcher.quoteReplacement(
                                String.valueOf(selection.parameters().get(name.group(1))))));
            } else {
                return Matcher.quoteReplacement(token);
            }
            return "?";
        });
        return new Bound(sql, values);
    }

    /** A DuckDB query with some of its columns converted to JSON. */
    public static Bound withJson(Bound query, List<Boolean> columns) {
        return new Bound(
                IntStream.rangeClosed(1, columns.size())
                        .mapToObj(i -> columns.get(i - 1) ? "to_json(#" + i + ")" : "#" + i)
                        .collect(Collectors.joining(
                                ", ", "SELECT ", " FROM (\n" + query.sql.replaceFirst("[;\\s]+$", "") + "\n)")),
                query.values);
    }

    private String name(String name) {
        return quote + name.replace(quote, quote + quote) + quote;
    }

    /** Dots part the catalog, the schema and the table. A part that has a dot itself stands in double quotes. */
    public static List<String> parts(String table) {
        return PART.matcher(table)
                .results()
                .map(part -> part.group(1) != null ? part.group(1).replace("\"\"", "\"") : part.group())
                .toList();
    }

    /** The reverse of {@link #parts}. */
    public static String dotted(List<String> parts) {
        return parts.stream()
                .map(part -> part.contains(".") || part.startsWith("\"") ? Quoting.identifier(part) : part)
                .collect(Collectors.joining("."));
    }

    public String table(String name) {
        return each(parts(name), "#", ".");
    }

    private String each(List<String> columns, String template, String separator) {
        return columns.stream()
                .map(column -> template.replace("#", name(column)))
                .collect(Collectors.joining(separator));
    }

    /** What a new connection runs first: times are in UTC, and a value that does not fit is an error. */
    public static List<String> settings(Product product, boolean writing) {
        return switch (product) {
            case POSTGRESQL -> List.of("SET TIME ZONE 'UTC'");
            // Else looking for a table that is not there would end the transaction.
            case DUCKDB ->
                List.of(
                        "SET TIME ZONE 'UTC'",
                        "SET default_transaction_invalidation_policy = 'SYNTACTIC_ERRORS_DO_NOT_INVALIDATE'");
            case MYSQL ->
                List.of(
                        "SET time_zone = '+00:00'",
                        writing
                                ? "SET sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ZERO_DATE,NO_ZERO_IN_DATE,NO_ENGINE_SUBSTITUTION'"
                                : "SET SESSION TRANSACTION READ ONLY");
            case SQLITE, OTHER -> List.of();
        };
    }

    public static String foreignKeyChecks(boolean on) {
        return "SET foreign_key_checks = " + (on ? 1 : 0);
    }

    public String noRows(String table) {
        return "SELECT * FROM " + table(table) + " WHERE 1 = 0";
    }

    public String anyRow(String table) {
        return "SELECT 1 FROM " + table(table);
    }

    /** @param types of the columns, as the database spells them */
    public String create(String table, List<String> columns, List<String> types, List<String> keys, boolean temporary) {
        return "CREATE " + (temporary ? "TEMPORARY " : "") + "TABLE " + table(table)
                + IntStream.range(0, columns.size())
                        .mapToObj(i -> name(columns.get(i)) + " " + types.get(i))
                        .collect(Collectors.joining(", ", " (", ""))
                + (keys.isEmpty() ? "" : ", PRIMARY KEY (" + each(keys, "#", ", ") + ")") + ")"
                + (product == Product.MYSQL ? " ENGINE = InnoDB CHARACTER SET utf8mb4" : "");
    }

    /** The type of a new column in a bundled database. */
    public String type(Type type) {
        return switch (type.kind()) {
            case NONE, TEXT -> "TEXT";
            case FLOAT -> "DOUBLE PRECISION";
            case JSON, LIST ->
                switch (product) {
                    case POSTGRESQL -> "JSONB";
                    case DUCKDB -> "JSON";
                    default -> "TEXT";
                };
            default -> DuckDbOps.type(type);
        };
    }

    /** An empty table with the types that these columns have in the target. */
    public String createLike(String table, String target, List<String> columns) {
        return createAs(table, each(columns, "#", ", "), target);
    }

    /** An empty table of two columns: v, with the type that the column has in the target, and a number n. */
    public String createNumbered(String table, String target, String column) {
        return createAs(table, name(column) + " AS v, 2147483648 AS n", target);
    }

    private String createAs(String table, String columns, String target) {
        return "CREATE TEMPORARY TABLE " + table(table) + " AS SELECT " + columns + " FROM " + table(target)
                + " WHERE 1 = 0";
    }

    public String selectNumbered(String table) {
        return "SELECT v FROM " + table(table) + " ORDER BY n";
    }

    /** One row of so many casts. Not every database takes a SELECT without a table. */
    public String casts(String table, String type, int count) {
        return "SELECT " + String.join(", ", Collections.nCopies(count, "CAST(? AS " + type + ")"))
                + " FROM (SELECT count(*) AS n FROM " + table(table) + " WHERE 1 = 0) one";
    }

    public String drop(String table) {
        return "DROP TABLE " + table(table);
    }

    /** MySQL's plain DROP would commit. */
    public String dropTemporary(String table) {
        return product == Product.MYSQL ? "DROP TEMPORARY TABLE " + table(table) : drop(table);
    }

    /** Renames each table to the name beside it. MySQL does it in one statement, which is atomic. */
    public String rename(List<Map.Entry<String, String>> renames) {
        if (product == Product.MYSQL) {
            return renames.stream()
                    .map(rename -> table(rename.getKey()) + " TO " + table(rename.getValue()))
                    .collect(Collectors.joining(", ", "RENAME TABLE ", ""));
        }
        List<String> to = parts(renames.get(0).getValue());
        return "ALTER TABLE " + table(renames.get(0).getKey()) + " RENAME TO " + name(to.get(to.size() - 1));
    }

    /** @param only whether PostgreSQL must leave the tables that inherit from it alone */
    public String delete(String table, boolean only, String condition) {
        return "DELETE FROM " + (only ? "ONLY " : "") + table(table)
                + (condition.equals(ALL_ROWS) ? "" : " WHERE " + condition);
    }

    /** The rows whose keys are in the source table, of those that have None in just the keys that are not given. */
    public String keysIn(String source, List<String> keys, List<String> given) {
        List<String> none = keys.stream().filter(key -> !given.contains(key)).toList();
        String nones = none.isEmpty() ? ALL_ROWS : each(none, "# IS NULL", " AND ");
        String list = each(given, "#", ", ");
        return given.isEmpty()
                ? nones
                : nones + " AND (" + list + ") IN (SELECT " + list + " FROM " + table(source) + " WHERE " + nones + ")";
    }

    /** The rows that have one of these keys. */
    public Bound keysAmong(List<String> keys, List<List<@Nullable Object>> rows) {
        List<@Nullable Object> values = new ArrayList<>();
        rows.forEach(row -> row.stream().filter(Objects::nonNull).forEach(values::add));
        if (keys.size() == 1 && values.size() == rows.size()) {
            return new Bound(
                    name(keys.get(0)) + " IN (" + String.join(", ", Collections.nCopies(rows.size(), "?")) + ")",
                    values);
        }
        return new Bound(
                rows.stream().map(row -> keyIs(keys, row)).collect(Collectors.joining(" OR ", "(", ")")), values);
    }

    private String keyIs(List<String> keys, List<@Nullable Object> row) {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> name(keys.get(i)) + (row.get(i) == null ? " IS NULL" : " = ?"))
                .collect(Collectors.joining(" AND ", "(", ")"));
    }

    /** The keys of the table's rows that the database takes for one of these keys, each with the index of the first. */
    public Bound matches(String table, List<String> keys, List<List<@Nullable Object>> rows) {
        Bound among = keysAmong(keys, rows);
        String index = IntStream.range(0, rows.size())
                .mapToObj(i -> " WHEN " + keyIs(keys, rows.get(i)) + " THEN " + i)
                .collect(Collectors.joining("", "CASE", " END"));
        return new Bound(
                "SELECT " + each(keys, "#", ", ") + ", " + index + " FROM " + table(table) + " WHERE " + among.sql,
                Stream.concat(among.values.stream(), among.values.stream()).toList());
    }

    /**
     * The table's and the source's keys, where the database takes them for equal although their texts differ.
     *
     * @param given as for {@link #keysIn}
     * @param texts those of the given keys that are text
     */
    public String looseMatches(String table, String source, List<String> keys, List<String> given, List<String> texts) {
        String differ = switch (product) {
            case POSTGRESQL -> "t.#::text COLLATE \"C\" <> s.#::text COLLATE \"C\"";
            case DUCKDB -> "encode(t.#::VARCHAR) <> encode(s.#::VARCHAR)";
            default -> "t.# <> s.# COLLATE BINARY";
        };
        List<String> none = keys.stream().filter(key -> !given.contains(key)).toList();
        return "SELECT " + each(keys, "t.#", ", ") + ", " + each(keys, "s.#", ", ") + " FROM " + table(source)
                + " AS s JOIN " + table(table) + " AS t ON " + each(given, "t.# = s.#", " AND ")
                + each(none, " AND t.# IS NULL AND s.# IS NULL", "") + " WHERE " + each(texts, differ, " OR ");
    }

    /** For SQLite, which holds times as text: a key of the source, and a stored one that spells the same time otherwise. */
    public String respeltTime(String table, String source, String key) {
        String padded =
                "substr(replace(rtrim(#, 'Z'), 'T', ' ') || substr(' 00:00:00.000000', length(rtrim(#, 'Z')) - 9), 1, 26)";
        String sent = " FROM " + table(source) + " s WHERE s." + name(key)
                + " GLOB '[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*'";
        String stored = "t." + name(key);
        String own = padded.replace("#", "s." + name(key));
        return "SELECT (SELECT s." + name(key) + sent + " AND " + own + " = " + padded.replace("#", stored) + "), "
                + stored + " FROM " + table(table) + " t WHERE EXISTS (SELECT 1" + sent + ") AND "
                + padded.replace("#", stored) + " IN (SELECT " + own + sent + ") AND " + stored + " NOT IN (SELECT s."
                + name(key) + sent + ") LIMIT 1";
    }

    /**
     * The child's rows that refer to those of the parent that meet the condition.
     *
     * @param self whether both are one table, so that the rows that meet it do not count; it is then bound twice
     */
    public String referring(
            String child, List<String> columns, String parent, List<String> keys, String condition, boolean self) {
        return "SELECT 1 FROM " + table(child) + " c WHERE EXISTS (SELECT 1 FROM " + table(parent) + " p WHERE "
                + IntStream.range(0, keys.size())
                        .mapToObj(i -> "p." + name(keys.get(i)) + " = c." + name(columns.get(i)) + " AND ")
                        .collect(Collectors.joining())
                + condition + ")" + (self ? " AND CASE WHEN " + condition + " THEN 1 ELSE 0 END = 0" : "");
    }

    public String copy(String table, List<String> columns) {
        return "COPY " + table(table) + " (" + each(columns, "#", ", ") + ") FROM STDIN (FORMAT csv)";
    }

    /** A row for {@link #copy}, in which only None is unquoted. */
    public static String copyLine(List<@Nullable Object> cells) {
        StringJoiner line = new StringJoiner(",", "", "\n");
        for (Object cell : cells) {
            if (cell == null) {
                line.add("");
            } else if (cell instanceof BigDecimal exact) {
                line.add(exact.toPlainString());
            } else {
                line.add('"' + cell.toString().replace("\"", "\"\"") + '"');
            }
        }
        return line.toString();
    }

    /** A SQLite table can ask for a conflicting row to be dropped or replaced without an error. */
    private String orAbort() {
        return product == Product.SQLITE ? " OR ABORT" : "";
    }

    private String insertInto(String table, List<String> columns) {
        return "INSERT" + orAbort() + " INTO " + table(table) + " (" + each(columns, "#", ", ") + ")";
    }

    public String insert(String table, List<String> columns) {
        return insertInto(table, columns) + " VALUES (" + each(columns, "?", ", ") + ")";
    }

    /** Takes the values of the columns, then those of the keys. */
    public String update(String table, List<String> columns, List<String> keys) {
        return "UPDATE " + table(table) + " SET " + each(columns, "# = ?", ", ") + " WHERE "
                + each(keys, "# = ?", " AND ");
    }

    public String updateFrom(String table, String source, List<String> columns, List<String> keys) {
        return "UPDATE" + orAbort() + " " + table(table) + " AS t SET " + each(columns, "# = s.#", ", ") + " FROM "
                + table(source) + " AS s WHERE " + each(keys, "t.# = s.#", " AND ");
    }

    /** The rows whose keys the table lacks; without keys, all. */
    public String insertFrom(String table, String source, List<String> columns, List<String> keys) {
        return insertInto(table, columns) + " SELECT " + each(columns, "s.#", ", ") + " FROM " + table(source) + " AS s"
                + (keys.isEmpty()
                        ? ""
                        : " LEFT JOIN " + table(table) + " AS t ON " + each(keys, "t.# = s.#", " AND ") + " WHERE t."
                                + name(keys.get(0)) + " IS NULL");
    }
}
