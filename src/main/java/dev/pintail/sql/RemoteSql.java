package dev.pintail.sql;

import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.plan.Field;
import dev.pintail.plan.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statements for other databases.
 *
 * @param quote what the database puts around a name
 */
public record RemoteSql(Product product, String quote) {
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

    private String name(String name) {
        return quote + name.replace(quote, quote + quote) + quote;
    }

    /** A dot parts the schema from the table. */
    private String table(String name) {
        return Stream.of(name.split("\\.", 2)).map(this::name).collect(Collectors.joining("."));
    }

    private String each(List<String> columns, String template, String separator) {
        return columns.stream()
                .map(column -> template.replace("#", name(column)))
                .collect(Collectors.joining(separator));
    }

    public static String timesInUtc() {
        return "SET TIME ZONE 'UTC'";
    }

    public String noRows(String table) {
        return "SELECT * FROM " + table(table) + " WHERE 1 = 0";
    }

    public String create(String table, List<Field> fields, List<String> keys, boolean temporary) {
        return "CREATE " + (temporary ? "TEMPORARY " : "") + "TABLE " + table(table)
                + fields.stream()
                        .map(field -> name(field.name()) + " " + type(field.type(), keys.contains(field.name())))
                        .collect(Collectors.joining(", ", " (", ""))
                + (keys.isEmpty() ? "" : ", PRIMARY KEY (" + each(keys, "#", ", ") + ")") + ")";
    }

    private String type(Type type, boolean key) {
        return switch (type.kind()) {
            case NONE, TEXT -> product != Product.OTHER ? "TEXT" : key ? "VARCHAR(255)" : "VARCHAR(4000)";
            case FLOAT -> "DOUBLE PRECISION";
            case JSON, LIST ->
                product == Product.POSTGRESQL ? "JSONB" : product == Product.DUCKDB ? "JSON" : type(Type.TEXT, key);
            default -> DuckDbOps.type(type);
        };
    }

    /** An empty table with the types that these columns have in the target. */
    public String createLike(String table, String target, List<String> columns) {
        return "CREATE TEMPORARY TABLE " + table(table) + " AS SELECT " + each(columns, "#", ", ") + " FROM "
                + table(target) + " WHERE 1 = 0";
    }

    public String drop(String table) {
        return "DROP TABLE " + table(table);
    }

    public String deleteAll(String table) {
        return "DELETE FROM " + table(table);
    }

    public String copy(String table, List<String> columns) {
        return "COPY " + table(table) + " (" + each(columns, "#", ", ") + ") FROM STDIN (FORMAT csv)";
    }

    /** A row for {@link #copy}, in which only None is unquoted. */
    public static String copyLine(List<@Nullable Object> cells) {
        return cells.stream()
                .map(cell -> cell == null ? "" : '"' + cell.toString().replace("\"", "\"\"") + '"')
                .collect(Collectors.joining(",", "", "\n"));
    }

    public String insert(String table, List<String> columns) {
        return "INSERT INTO " + table(table) + " (" + each(columns, "#", ", ") + ") VALUES (" + each(columns, "?", ", ")
                + ")";
    }

    /** Takes the values of the columns, then those of the keys. */
    public String update(String table, List<String> columns, List<String> keys) {
        return "UPDATE " + table(table) + " SET " + each(columns, "# = ?", ", ") + " WHERE "
                + each(keys, "# = ?", " AND ");
    }

    public String updateFrom(String table, String source, List<String> columns, List<String> keys) {
        return "UPDATE " + table(table) + " AS t SET " + each(columns, "# = s.#", ", ") + " FROM " + table(source)
                + " AS s WHERE " + each(keys, "t.# = s.#", " AND ");
    }

    /** The rows whose keys the table lacks; without keys, all. */
    public String insertFrom(String table, String source, List<String> columns, List<String> keys) {
        return "INSERT INTO " + table(table) + " (" + each(columns, "#", ", ") + ") SELECT "
                + each(columns, "s.#", ", ") + " FROM " + table(source) + " AS s"
                + (keys.isEmpty()
                        ? ""
                        : " LEFT JOIN " + table(table) + " AS t ON " + each(keys, "t.# = s.#", " AND ") + " WHERE t."
                                + name(keys.get(0)) + " IS NULL");
    }
}
