package dev.pintail.sql.duckdb;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.Source;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.SqlDialect;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The SQL that reads and writes files. Nothing is left to DuckDB's detection, which misreads ordinary files. */
public final class DuckDbFiles {
    private static final int LONGEST_JSON_RECORD = 64 << 20;

    /** The threads share a file out in pieces of twice this. */
    private static final int LONGEST_JSON_LINE = 4 << 20;

    private static final String ZONED = "TIMESTAMP WITH TIME ZONE";

    /** DuckDB 1.5 reads it as {@link #ZONED}. */
    private static final String ZONED_NANOSECONDS = "TIMESTAMPTZ_NS";

    private DuckDbFiles() {}

    static String read(Source.Direct source, List<String> columns) {
        if (source instanceof Source.FileSet pattern) {
            String paths = pattern.files().stream()
                    .map(file -> exactly(file.path().toString()))
                    .collect(Collectors.joining(", ", "[", "]"));
            String first = pattern.file().path().toString();
            int below = pattern.file().shown().length() - pattern.prefix().length();
            return read(pattern, columns, paths, first.substring(0, first.length() - below));
        }
        return read(source, columns, exactly(source.stored().toString()));
    }

    /** How a script would read the files, for showing. */
    static String show(List<Source.Csv> files, List<String> columns) {
        String paths =
                files.stream().map(file -> exactly(file.stored().toString())).collect(Collectors.joining(", "));
        return read(files.get(0), columns, files.size() == 1 ? paths : "[" + paths + "]");
    }

    /** @param path as SQL */
    static String read(Source.Direct source, List<String> columns, String path) {
        if (source instanceof Source.Csv csv) {
            return csv(csv, columns, path);
        } else if (source instanceof Source.Parquet parquet) {
            // A further column is the file's name.
            return IntStream.range(0, columns.size())
                    .mapToObj(i -> i < parquet.columns().size()
                            ? typed(parquet.columns().get(i), i) + " AS " + columns.get(i)
                            : columns.get(i))
                    .collect(Collectors.joining(",\n  ", "(SELECT\n  ", "\nFROM " + parquet(path) + ")"));
        } else if (source instanceof Source.ParquetColumns) {
            // DuckDB adds _1 to a name that differs from another only by case.

            return "(SELECT CASE WHEN list_contains((SELECT list(name) FROM parquet_schema(" + path
                    + ")), column_name) THEN column_name"
                    + " ELSE regexp_replace(column_name, '_\\d+$', '') END, column_name, column_type, (SELECT first(num_rows) FROM parquet_file_metadata("
                    + path + "))::BIGINT, (SELECT first(name) " + wideDecimals(path) + ")"
                    + " FROM (SELECT *, row_number() OVER () AS place FROM (DESCRIBE FROM " + parquet(path)
                    + ")) ORDER BY place) AS stored(" + String.join(", ", columns) + ")";
        }
        String format = switch (((Source.JsonRecords) source).form()) {
            case ARRAY -> "array";
            case SERIES -> "unstructured";
            case LINES -> "newline_delimited";
        };
        return "read_json_objects(" + path + ", format = '" + format
                + "', maximum_object_size = "
                + (format.equals("newline_delimited") ? LONGEST_JSON_LINE : LONGEST_JSON_RECORD)
                + ", hive_partitioning = false) AS records("
                + columns.get(0) + ")";
    }

    /** @param root what each of the paths starts with, before the name that is the last column */
    static String read(Source.FileSet pattern, List<String> columns, String paths, String root) {
        String name = columns.get(columns.size() - 1);
        String withName = paths + ", filename = " + Quoting.text(name.replace("\"", ""));
        List<String> read = pattern.form() instanceof Source.Parquet ? columns : columns.subList(0, columns.size() - 1);
        return "(SELECT * REPLACE (" + below(root, name) + " AS " + name + ")"
                + Quoting.indented("\nFROM " + read(pattern.form(), read, withName)) + ")";
    }

    /** A file's path from a folder on. */
    private static String below(String folder, String path) {
        String start = folder.isEmpty()
                ? "CASE WHEN " + path + " LIKE './%' THEN 3 ELSE 1 END"
                : String.valueOf(folder.codePointCount(0, folder.length()) + 1);
        return "replace(" + path + ", '\\', '/')[" + start + ":]";
    }

    private static String everything(String folder, int depth) {
        return Quoting.text(escaped(folder) + (depth == 1 ? "*" : "**"));
    }

    /** The list of the files below a folder that are not empty, and whose name from there on meets a condition. */
    static String files(String folder, int depth, String condition, String ifNone) {
        return "(\n  SELECT coalesce(list(" + escaping("filename") + " ORDER BY \"name\"), error("
                + Quoting.text(ifNone) + "))\n  FROM (SELECT filename, size, "
                + below(folder, "filename") + " AS \"name\" FROM read_blob(" + everything(folder, depth)
                + "))\n  WHERE size > 0 AND "
                + Quoting.indented(condition) + ")";
    }

    private static String parquet(String path) {
        return "read_parquet(" + path + ", hive_partitioning = false)";
    }

    /** DuckDB reads these columns as floats, and describes them so. */
    private static String wideDecimals(String path) {
        return "FROM parquet_schema(" + path + ") WHERE precision > " + Type.MOST_DIGITS;
    }

    private static String typed(Source.Parquet.Stored column, int index) {
        // By its place if the name has a line break, which indenting the statement would change.
        String name = column.name().chars().anyMatch(Character::isISOControl)
                ? "#" + (index + 1)
                : Quoting.identifier(column.name());
        String stored = column.engineType();
        if (column.type().is(Type.Kind.JSON)) {
            return "to_json(" + name + ")";
        } else if (stored.equals(ZONED)) {
            return "timezone('UTC', " + name + ")";
        } else if (stored.matches("TIMESTAMP(TZ)?_NS")) {
            // A cast would round the last moment of a day into the next. Only infinity has no nanoseconds.
            String time = name + "::TIMESTAMP_NS";
            return "coalesce(make_timestamp((epoch_ns(" + time + ") - (epoch_ns(" + time
                    + ") % 1000 + 1000) % 1000) // 1000), " + time + "::TIMESTAMP)";
        }
        // Through text, a narrow float keeps the digits that it was written with.
        return "CAST(" + name + (stored.equals("FLOAT") ? "::VARCHAR" : "") + " AS " + DuckDbOps.type(column.type())
                + ")";
    }

    private static String csv(Source.Csv csv, List<String> columns, String path) {
        String quote = Quoting.text(csv.quote());
        // No unquoted cell can be a line break, so none is read as NULL. That would skip a lone column's empty cells.
        String noNulls = columns.size() == 1
                ? "force_not_null = [" + columns.get(0) + "]"
                : "nullstr = e'\\n', allow_quoted_nulls = false";
        return "read_csv(" + path
                + ", auto_detect = false, strict_mode = true, "
                // DuckDB would make a column of a folder such as day=1.
                + (path.matches("'[^=']*'") ? "" : "hive_partitioning = false, ") + "delim = "
                + Quoting.text(csv.file().delimiter()) + ", quote = " + quote + ", escape = " + quote
                // Its parallel scan can start within such a cell.
                + (csv.breaksInCells() ? ", parallel = false" : "")
                + (csv.skip() == 0 ? "" : ", skip = " + csv.skip()) + ", header = "
                + !csv.header().isEmpty() + ", " + noNulls
                + columns.stream()
                        .map(name -> name + ": 'VARCHAR'")
                        .collect(Collectors.joining(", ", ", columns = {", "})"));
    }

    static boolean isPattern(String path) {
        return !escaped(path).equals(path);
    }

    /** DuckDB takes every path as a pattern. */
    static String escaped(String path) {
        return path.replace("[", "[[]").replace("*", "[*]").replace("?", "[?]");
    }

    /** SQL that does the same to a path that is given as SQL. */
    static String escaping(String path) {
        return "regexp_replace(" + path + ", '[*?[]', '[\\0]', 'g')";
    }

    /** SQL for a path without doubled slashes and "./". */
    static String plain(String path) {
        return "regexp_replace(" + path + ", '(^|/)(?:[.]?/)+', '\\1', 'g')";
    }

    static String exactly(String path) {
        return Quoting.text(escaped(path));
    }

    /** The paths of the files below a folder, from that folder on. */
    static String listing(String prefix, int depth, String column) {
        return "(SELECT " + below(prefix, "file") + " AS " + column + " FROM glob(" + everything(prefix, depth) + "))";
    }

    private static String guard(String message, String found, List<String> expected) {
        return "SELECT error(" + Quoting.text(message) + ")\nFROM (" + found + ")\nWHERE found IS DISTINCT FROM "
                + expected.stream().map(Quoting::text).collect(Collectors.joining(", ", "[", "]"));
    }

    static String titlesGuard(Source.Csv csv, String path, String message) {
        return guard(
                message,
                "SELECT coalesce(list(line) FILTER (WHERE line <> ''), []) AS found FROM (FROM read_csv(" + path
                        + ", auto_detect = false, header = false,\n  delim = e'\\x1f', quote = '', escape = '', columns = {line: 'VARCHAR'}) LIMIT "
                        + csv.skip() + ")",
                csv.above());
    }

    static String columnsGuard(Source.Parquet parquet, String path, String message) {
        String guard = guard(
                message,
                "SELECT list(column_name || ' ' || replace(column_type, " + Quoting.text(ZONED_NANOSECONDS) + ", "
                        + Quoting.text(ZONED) + ")) AS found FROM (DESCRIBE FROM " + parquet(path) + ")",
                parquet.columns().stream()
                        .map(column -> column.name() + " " + column.engineType().replace(ZONED_NANOSECONDS, ZONED))
                        .toList());
        return parquet.wideAsFloats() ? guard : guard + "\n  OR EXISTS (" + wideDecimals(path) + ")";
    }

    /** DuckDB would cast the columns of later files to those of the first. Writers differ in what they call a list's items. */
    static String sameColumnsGuard(String paths, String message) {
        return "SELECT error(" + Quoting.text(message)
                + " || list(file_name)::VARCHAR)\nFROM (SELECT first(file_name) AS file_name FROM (\n"
                + "  SELECT file_name, list((if(name IN ('element', 'item', 'array'), '', name), duckdb_type, precision) ORDER BY column_id) AS found\n"
                + "  FROM parquet_schema(" + paths
                + ") WHERE type IS NOT NULL GROUP BY file_name) GROUP BY found)\nHAVING count(*) > 1";
    }

    /** Makes a folder whose parent exists, as a side effect of writing no partitions to it. */
    static String makeFolder(String path) {
        return "COPY (SELECT 1 AS a, 1 AS b WHERE false) TO " + path
                + " (FORMAT csv, PARTITION_BY (a), OVERWRITE_OR_IGNORE)";
    }

    /** The query for an output's rows, checked and in order. */
    public static String ordered(Output output, PrintedRelation relation, SqlDialect dialect, String columns) {
        // Qualified, since a bare name in ORDER BY means an output column of that name.
        String order = relation.exprs(dialect).orderBy(output.table().order().needed(), relation.name() + ".");
        return relation.with() + "SELECT" + Quoting.indented("\n" + columns) + "\n" + relation.checkedFrom(dialect)
                + order.replaceFirst(" ", "\n");
    }

    /** @param inScript whether it is for a script, where DuckDB itself writes under another name first */
    static String copy(Output output, PrintedRelation relation, SqlDialect dialect, String path, boolean inScript) {
        Copy copy = copy(output, relation.exprs(dialect), inScript ? Quoting::visibleText : Quoting::text);

        if (copy.columns.isEmpty()) {
            throw Diagnostic.failed("There are no columns to write to " + Wording.quote(output.shown()) + ".")
                    .withHint("Is the input empty?")
                    .error();
        }
        String query = inScript
                ? relation.query(dialect, copy.columns, output.table().order().needed())
                : ordered(
                        output,
                        relation,
                        dialect,
                        copy.columns.entrySet().stream()
                                .map(column -> column.getValue() + " AS " + column.getKey())
                                .collect(Collectors.joining(",\n")));
        return "COPY (" + Quoting.indented("\n" + query) + "\n) TO " + path
                + " (" + copy.options + ", COMPRESSION " + compression(output) + ", USE_TMP_FILE " + inScript
                + ")";
    }

    /** A COPY statement's columns by their quoted names, and its options. */
    record Copy(Map<String, String> columns, String options) {}

    static String compression(Output output) {
        String forText = output.isGzipped() && output.foreignCharset().isEmpty() ? "gzip" : "none";
        return output.format() instanceof Output.Parquet ? "snappy" : forText;
    }

    static Copy copy(Output output, ExprPrinter exprs, UnaryOperator<String> quoting) {
        List<Field> fields = output.table().schema().fields();
        if (output.format() instanceof Output.Csv csv) {
            return copyCsv(csv, fields, exprs, quoting);
        } else if (output.format() instanceof Output.Parquet) {
            return new Copy(named(fields, Field::column, exprs), "FORMAT parquet");
        }
        boolean array = ((Output.JsonRecords) output.format()).array();
        if (hasPlainNames(fields)) {
            return new Copy(named(fields, Field::column, exprs), "FORMAT json, ARRAY " + array);
        }

        String brackets = array ? ", PREFIX e'[\\n', SUFFIX e'\\n]\\n', NEW_LINE e',\\n'" : "";
        return new Copy(
                Map.of("record", exprs.bare(object(fields))),
                "FORMAT csv, HEADER false, QUOTE '', ESCAPE '', DELIMITER e'\\x01'" + brackets);
    }

    public static Expr object(List<Field> fields) {
        if (fields.size() == 1 && fields.get(0).name().equals(Output.JsonRecords.VERBATIM)) {
            return fields.get(0).column();
        }
        return Op.JSON_OBJECT.over(fields.stream()
                .flatMap(field -> Stream.of(Exprs.expr(field.name()), field.column()))
                .toList());
    }

    private static Copy copyCsv(Output.Csv csv, List<Field> fields, ExprPrinter exprs, UnaryOperator<String> quoting) {
        Function<Field, Expr> cell = field -> csvCell(field, fields.size() == 1);
        String options = "FORMAT csv, DELIMITER " + Quoting.text(csv.delimiter());
        if (hasPlainNames(fields) && !csv.marked()) {
            return new Copy(named(fields, cell, exprs), options + ", HEADER true");
        }
        Map<String, String> unnamed = new LinkedHashMap<>();
        fields.forEach(field -> unnamed.put("cell_" + unnamed.size(), exprs.bare(cell.apply(field))));
        return new Copy(
                unnamed,
                options + ", HEADER false, PREFIX " + quoting.apply(header(csv, fields) + "\n") + ", SUFFIX e'\\n'");
    }

    /** An empty cell is written as nothing, but for a lone column, where that would be a blank line. */
    private static Expr csvCell(Field field, boolean lone) {
        if (lone) {
            return Exprs.coalesce(Exprs.asText(field.column()), "");
        }
        return cell(field).type().is(Type.Kind.TEXT) ? Exprs.emptyAsNone(cell(field)) : field.column();
    }

    /** As text, unless DuckDB's own text for it is right. */
    static Expr cell(Field field) {
        Type type = field.type();
        return type.is(Type.Kind.JSON) || type.is(Type.Kind.LIST) ? Exprs.asText(field.column()) : field.column();
    }

    public static String header(Output.Csv csv, List<Field> fields) {
        return fields.stream()
                .map(Field::name)
                .map(name -> name.chars().anyMatch(c -> c == csv.delimiter() || c == '"' || c < ' ' || c == '#')
                        ? '"' + name.replace("\"", "\"\"") + '"'
                        : name)
                .collect(Collectors.joining(String.valueOf(csv.delimiter()), csv.marked() ? "\ufeff" : "", ""));
    }

    private static Map<String, String> named(List<Field> fields, Function<Field, Expr> value, ExprPrinter exprs) {
        Map<String, String> columns = new LinkedHashMap<>();
        fields.forEach(field -> columns.put(Quoting.identifier(field.name()), exprs.bare(value.apply(field))));
        return columns;
    }

    /** Whether DuckDB can have these as names: it renames one of two that differ only by case. */
    private static boolean hasPlainNames(List<Field> fields) {
        Set<String> seen = new HashSet<>();
        return !fields.isEmpty()
                && fields.stream()
                        .map(Field::name)
                        .allMatch(name -> !name.isEmpty()
                                && name.chars().noneMatch(Character::isISOControl)
                                && seen.add(name.toLowerCase(Locale.ROOT)));
    }
}
