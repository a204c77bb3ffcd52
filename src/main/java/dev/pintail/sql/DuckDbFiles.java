package dev.pintail.sql;

import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Op;
import dev.pintail.plan.Output;
import dev.pintail.plan.Source;
import dev.pintail.plan.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The SQL that reads and writes files. Nothing is left to DuckDB's detection, which misreads ordinary files. */
final class DuckDbFiles {
    private static final int LONGEST_JSON_RECORD = 64 << 20;

    private DuckDbFiles() {}

    /** @param relative whether to name the file as the project does, for a script that runs in the project's folder */
    static String read(Source.Direct source, List<String> columns, boolean relative) {
        if (source instanceof Source.Csv csv) {
            return csv(csv, columns, !csv.header().isEmpty(), relative);
        } else if (source instanceof Source.Parquet parquet) {
            return IntStream.range(0, columns.size())
                    .mapToObj(i -> typed(parquet.columns().get(i)) + " AS " + columns.get(i))
                    .collect(Collectors.joining(",\n  ", "(SELECT\n  ", "\nFROM " + parquet(source, relative) + ")"));
        } else if (source instanceof Source.ParquetColumns) {
            // DuckDB adds _1 to a name that differs from another only by case.
            String path = path(source, relative);
            return "(SELECT CASE WHEN list_contains((SELECT list(name) FROM parquet_schema(" + path
                    + ")), column_name) THEN column_name"
                    + " ELSE regexp_replace(column_name, '_\\d+$', '') END, column_name, column_type, (SELECT first(num_rows) FROM parquet_file_metadata("
                    + path + "))::BIGINT"
                    + " FROM (SELECT *, row_number() OVER () AS place FROM (DESCRIBE FROM " + parquet(source, relative)
                    + ")) ORDER BY place) AS stored(" + String.join(", ", columns) + ")";
        }
        String format = ((Source.JsonRecords) source).array() ? "array" : "unstructured";
        return "read_json_objects(" + path(source, relative) + ", format = '" + format
                + "', maximum_object_size = " + LONGEST_JSON_RECORD + ", hive_partitioning = false) AS records("
                + columns.get(0) + ")";
    }

    private static String parquet(Source.Direct source, boolean relative) {
        return "read_parquet(" + path(source, relative) + ", hive_partitioning = false)";
    }

    private static String typed(Source.Parquet.Stored column) {
        String name = Quoting.identifier(column.name());
        String stored = column.engineType();
        // Through text, a narrow float keeps the digits that it was written with.
        return column.type().is(Type.Kind.JSON)
                ? "to_json(" + name + ")"
                : stored.equals("TIMESTAMP WITH TIME ZONE")
                        ? "timezone('UTC', " + name + ")"
                        : "CAST(" + name + (stored.equals("FLOAT") ? "::VARCHAR" : "") + " AS "
                                + DuckDbOps.type(column.type()) + ")";
    }

    private static String csv(Source.Csv csv, List<String> columns, boolean header, boolean relative) {
        String quote = Quoting.text(csv.quote());
        // No unquoted cell can be a line break, so none is read as NULL. That would skip a lone column's empty cells.
        String noNulls = columns.size() == 1
                ? "force_not_null = [" + columns.get(0) + "]"
                : "nullstr = e'\\n', allow_quoted_nulls = false";
        return "read_csv(" + path(csv, relative)
                + ", auto_detect = false, hive_partitioning = false, strict_mode = true,"
                + "\n  delim = " + Quoting.text(csv.file().delimiter()) + ", quote = " + quote + ", escape = " + quote
                + ", skip = " + csv.skip() + ", header = " + header + ", " + noNulls + ","
                + columns.stream()
                        .map(name -> name + ": 'VARCHAR'")
                        .collect(Collectors.joining(", ", "\n  columns = {", "})"));
    }

    /** DuckDB takes every path as a pattern. */
    private static String path(Source.Direct source, boolean relative) {
        return Quoting.text(
                (relative ? local(source.file().shown()) : source.stored().toString()).replaceAll("[*?\\[]", "[$0]"));
    }

    /** Keeps DuckDB from taking a relative path for a URL or the home folder. */
    static String local(String path) {
        return path.startsWith("~") || path.contains("://") ? "./" + path : path;
    }

    /** Fails unless the file still has the header that the columns were named after. */
    static String headerGuard(String step, Source.Csv csv) {
        List<String> columns = IntStream.range(0, csv.header().size())
                .mapToObj(DuckDbSql::loadedColumn)
                .toList();
        String expected = csv.header().stream().map(Quoting::text).collect(Collectors.joining(", "));
        String message = "step " + Words.quote(step) + ": The header of "
                + Words.quote(csv.file().shown()) + " is no longer " + Words.list(csv.header()) + ". "
                + Script.EXPORT_AGAIN;
        return "SELECT error(" + Quoting.text(message) + ")\nFROM (SELECT first([" + String.join(", ", columns)
                + "]) AS header FROM (FROM " + csv(csv, columns, false, true)
                + " LIMIT 1))\nWHERE header IS DISTINCT FROM [" + expected + "]";
    }

    /** Makes a folder whose parent exists, as a side effect of writing no partitions to it. */
    static String makeFolder(String path) {
        return "COPY (SELECT 1 AS a, 1 AS b WHERE false) TO " + Quoting.text(local(path))
                + " (FORMAT csv, PARTITION_BY (a), OVERWRITE_OR_IGNORE)";
    }

    /** What stands in a COPY statement between SELECT and FROM, and its options. */
    record Copy(String columns, String options) {}

    static Copy copy(Output output, ExprPrinter exprs) {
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
        Expr object = Op.JSON_OBJECT.over(fields.stream()
                .flatMap(field -> Stream.of(Exprs.expr(field.name()), field.column()))
                .toList());
        String brackets = array ? ", PREFIX e'[\\n', SUFFIX e'\\n]\\n', NEW_LINE e',\\n'" : "";
        return new Copy(
                exprs.bare(object), "FORMAT csv, HEADER false, QUOTE '', ESCAPE '', DELIMITER e'\\x01'" + brackets);
    }

    private static Copy copyCsv(Output.Csv csv, List<Field> fields, ExprPrinter exprs) {
        // An empty cell is written as nothing, but for a lone column, where that would be a blank line.
        Function<Field, Expr> cell = field -> {
            Type type = field.type();
            boolean textual = type.is(Type.Kind.TEXT) || type.is(Type.Kind.JSON) || type.is(Type.Kind.LIST);
            return fields.size() == 1
                    ? Exprs.coalesce(Exprs.asText(field.column()), "")
                    : textual ? Exprs.emptyAsNone(Exprs.asText(field.column())) : field.column();
        };
        String options = "FORMAT csv, DELIMITER " + Quoting.text(csv.delimiter());
        if (hasPlainNames(fields) && !csv.marked()) {
            return new Copy(named(fields, cell, exprs), options + ", HEADER true");
        }
        String header = fields.stream()
                .map(Field::name)
                .map(name -> name.chars().anyMatch(c -> c == csv.delimiter() || c == '"' || c < ' ')
                        ? '"' + name.replace("\"", "\"\"") + '"'
                        : name)
                .collect(Collectors.joining(String.valueOf(csv.delimiter())));
        return new Copy(
                exprs.list(fields.stream().map(cell).toList()),
                options + ", HEADER false, PREFIX " + Quoting.text((csv.marked() ? "\ufeff" : "") + header + "\n")
                        + ", SUFFIX e'\\n'");
    }

    private static String named(List<Field> fields, Function<Field, Expr> value, ExprPrinter exprs) {
        return fields.stream()
                .map(field -> exprs.bare(value.apply(field)) + " AS " + Quoting.identifier(field.name()))
                .collect(Collectors.joining(",\n  "));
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
