package dev.pintail.sql.duckdb;

import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.sql.Quoting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The SQL for an index of which file has given which keys to which output. Its tables have the columns target, file and
 * key. A key is a JSON array of texts, so that it is the same whatever types a run's rows have.
 */
public final class KeyIndexSql {
    private KeyIndexSql() {}

    public static String create(String table) {
        return "CREATE OR REPLACE TABLE " + table + " (target VARCHAR, file VARCHAR, key VARCHAR)";
    }

    public static String load(String table, Path parquet) {
        return "INSERT INTO " + table + " FROM read_parquet(" + DuckDbFiles.exactly(parquet.toString())
                + ", hive_partitioning = false)";
    }

    public static String save(String table, Path parquet) {
        return "COPY (SELECT DISTINCT * FROM " + table + ") TO " + Quoting.text(parquet.toString())
                + " (FORMAT parquet, COMPRESSION zstd, USE_TMP_FILE false)";
    }

    /** @param select gives the key's columns, and then the file */
    public static String insert(String table, String target, String select, List<Output.Parts.Key> keys) {
        String texts = IntStream.range(0, keys.size())
                .mapToObj(i -> "CASE WHEN " + DuckDbSql.loadedColumn(i) + " IS NOT NULL THEN "
                        + canonical(keys.get(i), PartitionSql.cell(i)) + " END")
                .collect(Collectors.joining(", "));
        return "INSERT INTO " + table + " SELECT " + Quoting.text(target) + ", " + DuckDbSql.loadedColumn(keys.size())
                + ", to_json([" + texts + "])::VARCHAR FROM (SELECT DISTINCT * FROM (" + select + ") AS given("
                + String.join(", ", DuckDbSql.loadedColumns(keys.size() + 1)) + "))";
    }

    private static String canonical(Output.Parts.Key key, String text) {
        return PartitionSql.key(List.of(key), List.of(text)) + "[1]";
    }

    public static String insert(String table, String rows) {
        return "INSERT INTO " + table + " FROM " + rows;
    }

    /** An output's rows. */
    public static String rows(String table, String target) {
        return "(FROM " + table + " WHERE target = " + Quoting.text(target) + ")";
    }

    /** Those of them that come from these files. */
    public static String rows(String table, String target, Collection<String> files) {
        return "(FROM " + rows(table, target) + " WHERE " + fileIn(files) + ")";
    }

    private static String fileIn(Collection<String> files) {
        return files.stream()
                .map(Quoting::text)
                .collect(Collectors.joining(", ", "file IN (SELECT unnest([", "]::VARCHAR[]))"));
    }

    public static String both(String rows, String others) {
        return "(FROM " + rows + " UNION ALL FROM " + others + ")";
    }

    /** The rows whose key the others have too. */
    public static String sharingKey(String rows, String others) {
        return "(FROM " + rows + " AS own SEMI JOIN " + others + " AS others USING (key))";
    }

    /** The rows whose key the others lack. */
    public static String lackingKey(String rows, String others) {
        return "(FROM " + rows + " AS own ANTI JOIN " + others + " AS others USING (key))";
    }

    /** Each file with its least key and its number of keys. */
    public static String byFile(String rows) {
        return "SELECT file, min(key), count(DISTINCT key) FROM " + rows + " GROUP BY file ORDER BY file";
    }

    public static String withFileSuffix(String rows, String suffix) {
        return "(SELECT target, file || " + Quoting.text(suffix) + ", key FROM " + rows + ")";
    }

    public static String rename(String table, String file, String name) {
        return "UPDATE " + table + " SET file = " + Quoting.text(name) + " WHERE file = " + Quoting.text(file);
    }

    public static String delete(String table, String target) {
        return "DELETE FROM " + table + " WHERE target = " + Quoting.text(target);
    }

    public static String delete(String table, String target, Collection<String> files) {
        return delete(table, target) + " AND " + fileIn(files);
    }

    /** The rows' keys as {@link PartitionSql#key} gives them. */
    public static String asMergeKeys(String rows) {
        return "(SELECT [coalesce(item, '') FOR item IN key::JSON::VARCHAR[]] AS key FROM " + rows + ")";
    }

    /** Each part that has some of the keys, with their number. */
    public static String partsWith(String keyed, String mergeKeys) {
        return "SELECT part, count(*) FROM " + sharingKey(keyed, mergeKeys) + " GROUP BY part ORDER BY part";
    }

    public static String deleteKeys(String keyed, String mergeKeys) {
        return "DELETE FROM " + keyed + " WHERE key IN (SELECT key FROM " + mergeKeys + ")";
    }

    /** Creates a table of the rows' keys with these types. It fails on a key that its type would change. */
    public static String createTyped(String table, String rows, List<Field> fields) {
        List<String> columns = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            String text = "texts[" + (i + 1) + "]";
            String value = "TRY_CAST(" + text + " AS " + DuckDbOps.type(field.type()) + ")";
            String back = canonical(new Output.Parts.Key(field.name(), field.type()), value + "::VARCHAR");
            String complaint = Quoting.text("The earlier key in " + field.name() + " does not fit its present type: ");
            columns.add("CASE WHEN " + text + " IS NULL OR " + back + " = " + text + " THEN " + value + " ELSE error("
                    + complaint + " || " + text + ") END AS " + DuckDbSql.loadedColumn(i));
        }
        return "CREATE OR REPLACE TEMP TABLE " + table + " AS SELECT " + String.join(", ", columns)
                + " FROM (SELECT DISTINCT key::JSON::VARCHAR[] AS texts FROM " + rows + ")";
    }
}
