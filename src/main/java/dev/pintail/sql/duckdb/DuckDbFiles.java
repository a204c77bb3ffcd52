package dev.pintail.sql.duckdb;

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
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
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
            return csv(csv, columns, !csv.header().isEmpty(), path);
        } else if (source instanceof Source.Parquet parquet) {
            return IntStream.range(0, columns.size())
                    .mapToObj(i -> typed(parquet.columns().get(i), i) + " AS " + columns.get(i))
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

    private static String csv(Source.Csv csv, List<String> columns, boolean header, String path) {
        String quote = Quoting.text(csv.quote());
        // No unquoted cell can be a line break, so none is read as NULL. That would skip a lone column's empty cells.
        String noNulls = columns.size() == 1
                ? "force_not_null = [" + columns.get(0) + "]"
                : "nullstr = e'\\n', allow_quoted_nulls = false";
        return "read_csv(" + path
                + ", auto_detect = false, hive_partitioning = false, strict_mode = true,"
                + "\n  delim = " + Quoting.text(csv.file().delimiter()) + ", quote = " + quote + ", escape = " + quote
                // Its parallel scan can start within such a cell.
                + (csv.breaksInCells() ? ", parallel = false" : "")
                + ", skip = " + csv.skip() + ", header = " + header + ", " + noNulls + ","
                + columns.stream()
                        .map(name -> name + ": 'VARCHAR'")
                        .collect(Collectors.joining(", ", "\n  columns = {", "})"));
    }

    static boolean isPattern(String path) {
        return !escaped(path).equals(path);
    }

    /** DuckDB takes every path as a pattern. */
    static String escaped(String path) {
        return path.replace("[", "[[]").replace("*", "[*]").replace("?", "[?]");
    }

    static String exactly(String path) {
        return Quoting.text(escaped(path));
    }

    /** The paths of the files below a folder, from that folder on. */
    static String listing(String prefix, int depth, String column) {
        String pattern = escaped(prefix) + (depth == 1 ? "*" : "**");
        return "(SELECT replace(file, '\\', '/')["
                + (prefix.isEmpty()
                        ? "CASE WHEN file LIKE './%' THEN 3 ELSE 1 END"
                        : prefix.codePointCount(0, prefix.length()) + 1)
                + ":] AS " + column + " FROM glob(" + Quoting.text(pattern) + "))";
    }

    private static String guard(String message, String found, List<String> expected) {
        return "SELECT error(" + Quoting.text(message) + ")\nFROM (" + found + ")\nWHERE found IS DISTINCT FROM "
                + expected.stream().map(Quoting::text).collect(Collectors.joining(", ", "[", "]"));
    }

    /** Fails unless the file still has the header that the columns were named after. */
    static String headerGuard(Source.Csv csv, String path, String message) {
        List<String> columns = DuckDbSql.loadedColumns(csv.header().size());
        String first = "(FROM " + csv(csv, columns, false, path) + " LIMIT 1)";
        return guard(
                message, "SELECT first([" + String.join(", ", columns) + "]) AS found FROM " + first, csv.header());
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

    /** @param staged whether DuckDB itself writes under another name first */
    static String copy(Output output, PrintedRelation relation, SqlDialect dialect, String path, boolean staged) {
        Copy copy = copy(output, relation.exprs(dialect));
        String forText = output.isGzipped() && output.foreignCharset().isEmpty() ? "gzip" : "none";
        String compression = output.format() instanceof Output.Parquet ? "snappy" : forText;
        return "COPY (" + Quoting.indented("\n" + ordered(output, relation, dialect, copy.columns)) + "\n) TO " + path
                + " (" + copy.options + ", COMPRESSION " + compression + ", USE_TMP_FILE " + staged
                + ")";
    }

    /** What stands in a COPY statement between SELECT and FROM, and its options. */
    private record Copy(String columns, String options) {}

    private static Copy copy(Output output, ExprPrinter exprs) {
        List<Field> fields = output.table().schema().fields();
        if (output.format() instanceof Output.Csv csv) {
            return copyCsv(csv, fields, exprs);
        } else if (output.format() instanceof Output.Parquet) {
            return new Copy(named(fields, Field::column, exprs), "FORMAT parquet");
        }
        boolean array = ((Output.JsonRecords) output.format()).array();
        if (hasPlainNames(fields)) {
            return new Copy(named(fields, Field::column, exprs), "FORMAT json, ARRAY " + array);
        }

        String brackets = array ? ", PREFIX e'[\\n', SUFFIX e'\\n]\\n', NEW_LINE e',\\n'" : "";
        return new Copy(
                exprs.bare(object(fields)),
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

    private static Copy copyCsv(Output.Csv csv, List<Field> fields, ExprPrinter exprs) {
        Function<Field, Expr> cell = field -> csvCell(field, fields.size() == 1);
        String options = "FORMAT csv, DELIMITER " + Quoting.text(csv.delimiter());
        if (hasPlainNames(fields) && !csv.marked()) {
            return new Copy(named(fields, cell, exprs), options + ", HEADER true");
        }
        return new Copy(
                exprs.list(fields.stream().map(cell).toList()),
                options + ", HEADER false, PREFIX " + Quoting.text(header(csv, fields) + "\n") + ", SUFFIX e'\\n'");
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

    private static String named(List<Field> fields, Function<Field, Expr> value, ExprPrinter exprs) {
        return fields.stream()
                .map(field -> exprs.bare(value.apply(field)) + " AS " + Quoting.identifier(field.name()))
                .collect(Collectors.joining(",\n"));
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
