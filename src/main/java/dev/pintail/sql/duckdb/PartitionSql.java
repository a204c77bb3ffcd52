package dev.pintail.sql.duckdb;

import static dev.pintail.sql.duckdb.DuckDbSql.loadedColumn;

import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.Quoting;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The SQL that reads back the files that a run has written, and merges new rows into theirs. */
public final class PartitionSql {
    private static final int LONGEST_RECORD = 16 << 20;

    private PartitionSql() {}

    /**
     * Every line of delimited text, the header too, as the columns c0, c1 and so on.
     *
     * @param strict whether a line of another width is an error
     */
    public static String lines(Path file, char delimiter, int width, boolean strict) {
        List<String> columns = DuckDbSql.loadedColumns(width);
        return "read_csv(" + path(file)
                + ", auto_detect = false, header = false, hive_partitioning = false, parallel = false,"
                + " compression = 'none', delim = " + Quoting.text(delimiter)
                + ", quote = '\"', escape = '\"',"
                + " strict_mode = " + strict + ", null_padding = " + !strict
                + ", max_line_size = " + LONGEST_RECORD + ", buffer_size = " + LONGEST_RECORD + ", columns = {"
                + columns.stream().map(name -> name + ": 'VARCHAR'").collect(Collectors.joining(", ")) + "})";
    }

    /** The text of each object, as the column c0. */
    public static String objects(Path file, boolean array) {
        return "read_json_objects(" + path(file) + ", format = '" + (array ? "array" : "newline_delimited")
                + "', compression = 'uncompressed', hive_partitioning = false, maximum_object_size = " + LONGEST_RECORD
                + ") AS records(c0)";
    }

    /** The columns as c0, c1 and so on. */
    public static String parquet(Path file, int width) {
        return "read_parquet(" + path(file) + ", hive_partitioning = false) AS stored("
                + String.join(", ", DuckDbSql.loadedColumns(width)) + ")";
    }

    /** The name and the type of each column. */
    public static String describe(Path parquet) {
        return "SELECT column_name, column_type FROM (DESCRIBE FROM read_parquet(" + path(parquet)
                + ", hive_partitioning = false))";
    }

    private static String path(Path file) {
        return DuckDbFiles.exactly(file.toString());
    }

    public static String firstRows(String rows, int count) {
        return "SELECT COLUMNS(*)::VARCHAR FROM " + rows + " LIMIT " + count;
    }

    /** The texts of these members of each object. */
    public static String members(String objects, List<String> names) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> member(names.get(i)) + " AS m" + i)
                .collect(Collectors.joining(", ", "(SELECT ", " FROM " + objects + ")"));
    }

    /** The names of the first object's members. */
    public static String firstNames(String objects) {
        return "SELECT unnest(json_keys(c0)) FROM (FROM " + objects + " LIMIT 1)";
    }

    /** The text of each column that has just one, and NULL for the others. */
    public static String constants(String rows) {
        return "SELECT CASE WHEN min(COLUMNS(*)::VARCHAR) = max(COLUMNS(*)::VARCHAR) THEN min(COLUMNS(*)::VARCHAR) END FROM "
                + rows;
    }

    /** The texts and the number of rows of each partition, whose keys follow the columns that are written. */
    public static String partitions(String table, int width, int keys, int most) {
        String columns = String.join(", ", DuckDbSql.loadedColumns(width + keys).subList(width, width + keys));
        return keys == 0
                ? count(table)
                : "SELECT " + columns + ", count(*) FROM " + table + " GROUP BY " + columns
                        + " ORDER BY min(rowid) LIMIT " + most;
    }

    public static String withoutHeader(String lines) {
        return "(FROM " + lines + " OFFSET 1)";
    }

    /** @param places for each column of the result, its index among the rows' columns, or -1 if they lack it */
    public static String arranged(String rows, List<Integer> places) {
        return IntStream.range(0, places.size())
                .mapToObj(i -> (places.get(i) < 0 ? "NULL" : "given." + loadedColumn(places.get(i))) + " AS "
                        + loadedColumn(i))
                .collect(Collectors.joining(", ", "(SELECT ", " FROM " + rows + " AS given)"));
    }

    public static String subquery(String rows) {
        return "(FROM " + rows + ")";
    }

    public static String count(String rows) {
        return "SELECT count(*) FROM " + rows;
    }

    /** All these rows as texts that are equal for equal values, whatever types they were written with. */
    public static String comparable(List<String> rows, int width) {
        String columns = IntStream.range(0, width)
                .mapToObj(i -> "nullif(" + canonicalTime(canonicalNumber(cell(i))) + ", '') AS " + loadedColumn(i))
                .collect(Collectors.joining(", "));
        return rows.stream()
                .map(each -> "SELECT " + columns + " FROM " + each + " AS given("
                        + String.join(", ", DuckDbSql.loadedColumns(width)) + ")")
                .collect(Collectors.joining(" UNION ALL ", "(", ")"));
    }

    /** For each column of texts: 'integer', 'number', 'text', or NULL if it has no value. */
    public static String kinds(String rows) {
        return "SELECT CASE WHEN bool_and(regexp_full_match(COLUMNS(*), '\\d+')) THEN 'integer'"
                + " WHEN bool_and(regexp_full_match(COLUMNS(*), '[-+(]?[$€£]? ?[\\d.,]+([eE][-+]?\\d+)? ?[%$€£)]?')) THEN 'number'"
                + " WHEN count(COLUMNS(*)) > 0 THEN 'text' END FROM " + rows;
    }

    public static String countDistinct(String rows, List<Integer> columns) {
        return count("(SELECT DISTINCT " + projection(rows, columns) + ")");
    }

    /** The number of rows for which the others have none with the same values in these columns. */
    public static String countUnmatched(String rows, String others, List<Integer> columns) {
        return count(
                "(SELECT " + projection(rows, columns) + " EXCEPT ALL SELECT " + projection(others, columns) + ")");
    }

    private static String projection(String rows, List<Integer> columns) {
        return columns.stream().map(i -> ", " + loadedColumn(i)).collect(Collectors.joining("", "0", " FROM ")) + rows;
    }

    /** The rows of a table from one index to before another. */
    public static String slice(String table, long from, long to) {
        return "(FROM " + table + " WHERE rowid >= " + from + " AND rowid < " + to + ")";
    }

    /** @param rows at least one, all of one width */
    public static String values(List<List<String>> rows) {
        return rows.stream()
                .map(row -> row.stream().map(Quoting::text).collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(", ", "(VALUES ", ")"));
    }

    private static String canonicalNumber(String text) {
        return "regexp_replace(" + text + ", '^(-?\\d+)(?:(\\.\\d*[1-9])0*|\\.0+)$', '\\1\\2')";
    }

    private static String canonicalTime(String text) {
        return "regexp_replace(regexp_replace(" + text
                + ", '^(\\d{4}-\\d\\d-\\d\\d)T', '\\1 '), '^(\\d{4}-\\d\\d-\\d\\d)(?: 00:00:00(?:\\.0+)?|"
                + "( \\d\\d:\\d\\d:\\d\\d)(?:(\\.\\d*[1-9])0*|\\.0+)?)$', '\\1\\2\\3')";
    }

    /** The text of a column, for {@link #key}. */
    public static String cell(int index) {
        return loadedColumn(index) + "::VARCHAR";
    }

    /** The text of an object's member, for {@link #key}. A dotted name may have been nested. */
    public static String member(String name) {
        String pointer = "/" + name.replace("~", "~0").replace("/", "~1");
        return "coalesce(json_extract_string(c0, " + Quoting.text(pointer) + "), json_extract_string(c0, "
                + Quoting.text(pointer.replaceAll("\\.(?! )", "/")) + "))";
    }

    /** A row's key as a list of texts. A number is the same with any places, and a date as its midnight. */
    public static String key(List<Output.Parts.Key> keys, List<String> texts) {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> canonical(keys.get(i).type(), texts.get(i)))
                .map(text -> "coalesce(" + text + ", '')")
                .collect(Collectors.joining(", ", "[", "]"));
    }

    private static String canonical(Type type, String text) {
        if (type.isNumber()) {
            return canonicalNumber(text);
        }
        return type.is(Type.Kind.TEXT) ? text : canonicalTime(text);
    }

    /** Creates a table of rows, each with the number of its part and its key. */
    public static List<String> createKeyed(String table, List<Field> fields) {
        List<Column> columns = fields.stream().map(Field::column).toList();
        return List.of(
                DuckDbSql.create("TEMP TABLE " + table, columns),
                "ALTER TABLE " + table + " ADD COLUMN part BIGINT",
                "ALTER TABLE " + table + " ADD COLUMN key VARCHAR[]");
    }

    public static String insertKeyed(String table, String rows, int part, String key) {
        return "INSERT INTO " + table + " SELECT *, " + part + ", " + key + " FROM " + rows;
    }

    public static String setPart(String table, int part, long from, long to) {
        return "UPDATE " + table + " SET part = " + part + " WHERE rowid >= " + from + " AND rowid < " + to;
    }

    public static String createKeys(String table) {
        return "CREATE TEMP TABLE " + table + " (part BIGINT, key VARCHAR[])";
    }

    public static String insertKeys(String table, String rows, int part, String key) {
        return "INSERT INTO " + table + " SELECT " + part + ", " + key + " FROM " + rows;
    }

    /** The first key that several rows have, of those that the other table has too. */
    public static String repeatedKey(String table, String among) {
        return "SELECT key FROM " + table + " SEMI JOIN " + among
                + " AS among USING (key) GROUP BY key HAVING count(*) > 1 ORDER BY key LIMIT 1";
    }

    public static String countBlankKeys(String table) {
        return count(table + " WHERE array_to_string(key, '') = ''");
    }

    /** Each old part that has a row which now belongs to another, with the number of those. */
    public static String movedRows(String oldKeys, String fresh) {
        return "SELECT o.part, count(*) FROM " + oldKeys + " AS o JOIN " + fresh
                + " AS n ON o.key = n.key WHERE o.part <> n.part GROUP BY o.part ORDER BY o.part";
    }

    /** Creates a table of the rows by part. An updated row keeps its place, and the added ones follow. */
    public static String merge(String table, String old, String fresh, int width) {
        String columns = String.join(", ", DuckDbSql.loadedColumns(width));
        return "CREATE TEMP TABLE " + table + " AS SELECT " + columns + ", part FROM ("
                + "SELECT o.*, o.rowid AS old_place, 0 AS new_place FROM " + old + " AS o ANTI JOIN " + fresh
                + " AS n ON o.key = n.key"
                + " UNION ALL SELECT n.*, o.rowid, n.rowid FROM " + fresh + " AS n LEFT JOIN " + old
                + " AS o ON o.key = n.key AND o.part = n.part"
                + ") ORDER BY part, old_place NULLS LAST, new_place";
    }

    public static String countByPart(String table) {
        return "SELECT part, count(*) FROM " + table + " GROUP BY part ORDER BY part";
    }
}
