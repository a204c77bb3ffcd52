package dev.pintail.sql.spark;

import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.duckdb.DuckDbFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How Spark writes an output: from a query of rows with their sort keys, it takes some columns in order.
 *
 * @param format what follows USING
 * @param order an ORDER BY clause, or nothing
 */
record SparkWriting(String format, String rows, String columns, String order) {
    /** @param part a column that tells each row's file. It is NULL for a line that belongs in every file. */
    static SparkWriting of(SparkExport script, Output output, PrintedRelation relation, Optional<String> part) {
        ExprPrinter exprs = relation.exprs(script.dialect());
        List<Field> fields = output.table().schema().fields();
        List<SortKey> order = output.table().order().keys();
        List<String> more = new ArrayList<>();
        List<String> sortKeys = new ArrayList<>();
        for (SortKey key : order) {
            String name = "pintail_key" + sortKeys.size();
            more.add(", " + exprs.print(key.column()) + " AS " + name);
            sortKeys.add(name + (key.descending() ? " DESC" : "") + " NULLS LAST");
        }
        part.ifPresent(column -> more.add(", " + column));
        String rest = String.join("", more) + "\n" + relation.checkedFrom(script.dialect());
        if (output.format() instanceof Output.Parquet) {
            String columns = fields.stream()
                    .map(field -> stored(field, exprs) + " AS " + script.parquetName(field.name()))
                    .collect(Collectors.joining(",\n"));
            String names = fields.stream()
                    .map(field -> script.parquetName(field.name()))
                    .collect(Collectors.joining(", "));
            return new SparkWriting(
                    "parquet",
                    "SELECT" + Quoting.indented("\n" + columns) + rest,
                    names,
                    sortKeys.isEmpty() ? "" : "ORDER BY " + String.join(", ", sortKeys));
        }
        String nulls = ", NULL".repeat(more.size());
        List<String> pieces = new ArrayList<>();
        String line;
        if (output.format() instanceof Output.Csv csv) {
            line = csvLine(csv, fields, exprs);
            pieces.add("SELECT 1, " + SparkCode.text(DuckDbFiles.header(csv, fields)) + nulls);
        } else {
            line = exprs.print(DuckDbFiles.object(fields));
            if (((Output.JsonRecords) output.format()).array()) {
                String window =
                        part.map(column -> "PARTITION BY " + column + " ").orElse("")
                                + (order.isEmpty()
                                        ? "ORDER BY true"
                                        : exprs.orderBy(order).strip());
                line += " || if(lead(true) OVER (" + window + "), ',', '')";
                pieces.addAll(List.of("SELECT 1, '['" + nulls, "SELECT 3, ']'" + nulls));
            }
        }
        pieces.add(0, "SELECT 2 AS piece,\n  " + Quoting.indented(line) + " AS line" + rest);
        sortKeys.add(0, "piece");
        return new SparkWriting(
                "text OPTIONS (compression '" + (output.isGzipped() ? "gzip" : "none") + "')",
                String.join("\nUNION ALL ", pieces),
                "line",
                "ORDER BY " + String.join(", ", sortKeys));
    }

    /** The statement for one folder. */
    String to(String folder) {
        return ("INSERT OVERWRITE DIRECTORY " + SparkCode.text(folder) + " USING " + format + "\nSELECT " + columns
                        + " FROM (" + Quoting.indented("\n" + rows) + "\n)\n" + order)
                .strip();
    }

    private static String stored(Field field, ExprPrinter exprs) {
        if (field.type().is(Type.Kind.JSON) || field.type().is(Type.Kind.LIST)) {
            throw SparkLimitation.NESTED_PARQUET.refusal();
        }
        String type = field.type().is(Type.Kind.TIMESTAMP) ? "TIMESTAMP_NTZ" : SparkCode.type(field.type());
        return "CAST(" + exprs.print(field.column()) + " AS " + type + ")";
    }

    /** Spark's own writer has a header in every part, and quotes other cells than DuckDB does. */
    private static String csvLine(Output.Csv csv, List<Field> fields, ExprPrinter exprs) {
        SparkCode code = new SparkCode(exprs);
        String delimiter = String.valueOf(csv.delimiter());
        String quoting =
                SparkCode.text("[\"#\\r\\n]|" + Pattern.quote(delimiter) + (fields.size() == 1 ? "|\\A\\z" : ""));
        String cells = fields.stream()
                .map(field -> exprs.print(Exprs.coalesce(Exprs.asText(field.column()), "")))
                .collect(Collectors.joining(",\n"));
        String quoted = code.each("array(" + Quoting.indented("\n" + cells) + ")", cell -> {
            String escaped = "'\"' || replace(" + cell + ", '\"', '\"\"') || '\"'";
            return SparkCode.when("rlike(" + cell + ", " + quoting + ")", escaped, cell);
        });
        return "array_join(" + quoted + ", " + SparkCode.text(delimiter) + ")";
    }
}
