package dev.pintail.sql.spark;

import static dev.pintail.sql.spark.SparkCode.text;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExportPrinter;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.StatementContext;
import dev.pintail.sql.duckdb.DuckDbSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The views through which a Spark script reads a file, with the checks that Spark's readers do not make. */
record SparkSources(SparkExport script, String step) {
    /** Rises with a row's place in its file. */
    private static final String PLACE = "monotonically_increasing_id() AS place";

    private static final String FILE_NAME =
            "url_decode(replace(substring_index(input_file_name(), '/', -1), '+', '%2B'))";

    StatementContext.Rows rows(Source source, int width) {
        List<String> cells = DuckDbSql.loadedColumns(width);
        String select;
        if (source instanceof Source.Listing listing) {
            select = listing(listing);
        } else if (source instanceof Source.Csv csv) {
            select = csv(csv, cells);
        } else if (source instanceof Source.FileSet pattern) {
            select = pattern.form() instanceof Source.Csv csv
                    ? csvFiles(pattern, csv, cells)
                    : jsonFiles(pattern, (Source.JsonRecords) pattern.form());
        } else if (source instanceof Source.Parquet parquet) {
            select = parquet(parquet);
        } else {
            select = json((Source.JsonRecords) source);
        }
        String view = name("_records");
        createView(view + " AS\n" + select);
        if (source instanceof Source.FileSet pattern && pattern.form() instanceof Source.Csv) {
            requireFiles(view);
        }
        return new StatementContext.Rows(view, cells, Optional.of("place"));
    }

    private void createView(String definition) {
        script.add(step, "CREATE OR REPLACE TEMP VIEW " + definition, false, null);
    }

    private String name(String ending) {
        return script.dialect().identifier(script.relations.fresh(step + ending));
    }

    /** Spark takes every path as a pattern. */
    private String path(String shown) {
        return text(SparkCode.exactly(script.folderOf(shown) + shown));
    }

    private static void requireVisible(SourceFile file) {
        if (file.shown().matches("(?s)(?:.*/)?[._][^/]*")) {
            throw SparkLimitation.HIDDEN_FILE.refusal();
        }
    }

    private String open(Source.Direct source, String columns, String format, String options) {
        requireVisible(source.file());
        String view = name("_file");
        createView(view + columns + "\nUSING " + format + " OPTIONS (path "
                + path(source.file().shown()) + options + ")");
        return view;
    }

    private String stop(String message) {
        return "raise_error(" + text(ExportPrinter.inStep(step, message)) + ")";
    }

    private String fail(Source.Direct source, String predicate) {
        return stop(Wording.quote(source.file().shown()) + " " + predicate);
    }

    private static String delimiter(Source.Csv csv) {
        return csv.file().delimiter().isEmpty() ? "\u001f" : csv.file().delimiter();
    }

    private static String columns(List<String> cells) {
        return cells.stream().collect(Collectors.joining(" STRING, ", " (", " STRING, malformed STRING)"));
    }

    private static String options(Source.Csv csv) {
        String quote = text(String.valueOf(csv.quote()));
        return ", sep " + text(delimiter(csv).replace("\\", "\\\\")) + ", quote " + quote + ", escape " + quote
                + ",\n  multiLine true, lineSep '\\n', mode 'PERMISSIVE', columnNameOfCorruptRecord 'malformed', unescapedQuoteHandling 'RAISE_ERROR'";
    }

    /** The records that are not blank lines, with more columns after their cells. */
    private static String records(String file, List<String> cells, String more) {
        // Left to find the line end by itself, Spark would respell those within cells too.
        String last = cells.get(cells.size() - 1);
        StringJoiner columns = new StringJoiner(", ");
        for (String cell : cells) {
            String value = cell.equals(last) ? "regexp_replace(" + cell + ", " + text("\\r\\z") + ", '')" : cell;
            value = cell.equals("c0") ? "trim(LEADING " + text("\ufeff") + " FROM " + value + ")" : value;
            columns.add("coalesce(" + value + ", '') AS " + cell);
        }
        return "SELECT " + columns + ", malformed, " + more + "\n  FROM " + file + " WHERE NOT (c0 <=> '\\r' AND "
                + (cells.size() == 1 ? "true" : "malformed IS NOT NULL") + ")";
    }

    /** The end of a CASE that is true of a sound record, and stops the script at any other. */
    private String isSound(Source.Csv csv, List<String> cells, UnaryOperator<String> fail) {
        // An open quote in the last column takes all later lines for its text.
        String swallowed =
                "\\n(?:[^\\n]*" + Pattern.quote(delimiter(csv)) + "){" + (cells.size() - 1) + "}[^\\n]*\\n\\z";
        return "\n  WHEN malformed IS NOT NULL OR rlike(" + cells.get(cells.size() - 1) + ", " + text(swallowed)
                + ") THEN "
                + fail.apply("has a row with another number of cells, or an open quote.")
                + "\n  WHEN contains(concat(" + String.join(", ", cells) + "), " + text("\ufffd") + ") THEN "
                + fail.apply("is not UTF-8.")
                // A run takes such a cell as quoted.
                + "\n  WHEN rlike(concat_ws(chr(31), '', " + String.join(", ", cells) + "), "
                + text("\\x1f +" + Pattern.quote(String.valueOf(csv.quote()))) + ") THEN "
                + fail.apply("has a space before a quote.") + "\n  ELSE true END";
    }

    private String csv(Source.Csv csv, List<String> cells) {
        String file = open(csv, columns(cells), "csv", options(csv));
        int above = csv.above().size();
        if (cells.size() == 1) {
            script.add(
                    step,
                    "In a lone column an empty line is an empty cell, which Spark would skip.",
                    "SELECT " + fail(csv, "has an empty line, which Spark cannot read as a row.")
                            + "\nFROM (SELECT count_if(value = '') AS found FROM " + open(csv, "", "text", "")
                            + ")\nWHERE found > " + (csv.skip() - above));
        }
        String place = "monotonically_increasing_id()" + (above == 0 ? "" : " - " + above) + " AS place";
        return "SELECT * FROM (" + records(file, cells, place) + ")\nWHERE CASE WHEN place < 0 THEN false"
                + isSound(csv, cells, predicate -> fail(csv, predicate));
    }

    /** A view of all the files in a pattern's folder itself. */
    private String openFolder(Source.FileSet pattern, String columns, int width, String format, String options) {
        pattern.files().forEach(SparkSources::requireVisible);
        new SparkHiddenFiles(script, step).guard(pattern.prefix(), pattern.glob(), List.of());
        String folder = name("_folder");
        String root = pattern.prefix().isEmpty() ? "./" : pattern.prefix();
        createView(folder + columns + "\nUSING " + format + " OPTIONS (path " + path(root) + options + ")");
        script.add(
                step,
                "Spark would make a column of a subfolder such as day=1, and read only that folder.",
                "SELECT " + stop(Wording.quote(root) + " has a subfolder with = in its name. Move it away.")
                        + "\nFROM (SELECT first(cells) AS cells FROM (SELECT struct(*) AS cells FROM " + folder
                        + " LIMIT 0))\nWHERE size(split(typeof(cells), ',')) > " + width);
        return folder;
    }

    private void requireFiles(String rows) {
        script.add(
                step,
                "SELECT " + stop("No file matches.") + "\nFROM (SELECT count(*) AS found FROM (SELECT 1 FROM " + rows
                        + " LIMIT 1)) WHERE found = 0",
                false,
                null);
    }

    private String takes(Source.FileSet pattern, String name) {
        Column file = Column.root("name", Type.TEXT);
        return new ExprPrinter(script.dialect(), Map.of(file, name))
                .bare(pattern.takes().apply(file));
    }

    private UnaryOperator<String> failIn(String name) {
        return predicate -> "raise_error(" + text(ExportPrinter.inStep(step, "")) + " || " + name + " || "
                + text(" " + predicate) + ")";
    }

    /** The files must have more than one column. */
    private String csvFiles(Source.FileSet pattern, Source.Csv form, List<String> columns) {
        List<String> cells = columns.subList(0, columns.size() - 1);
        String name = columns.get(cells.size());
        String named = records(
                openFolder(pattern, columns(cells), cells.size() + 1, "csv", options(form)),
                cells,
                FILE_NAME + " AS " + name + ", " + PLACE);
        UnaryOperator<String> fail = failIn(name);
        String inFile = " OVER (PARTITION BY " + name + ")";
        int above = form.above().size();
        String titles = "\n  WHEN line < " + above + " THEN if(count_of_lines > " + above + ", false, "
                + fail.apply(ExportPrinter.ONLY_TITLES) + ")";
        return "SELECT * FROM (SELECT *, place - min(place)" + inFile + " AS line, count(*)" + inFile
                + " AS count_of_lines FROM (" + named + "))\nWHERE CASE WHEN NOT (" + takes(pattern, name)
                + ") THEN false"
                + (above == 0 ? "" : titles) + isSound(form, cells, fail);
    }

    private static String textOptions(Source.JsonRecords records) {
        return records.array() ? ", wholetext true" : "";
    }

    private String json(Source.JsonRecords records) {
        return json(
                records, open(records, "", "text", textOptions(records)), "", predicate -> fail(records, predicate));
    }

    private String jsonFiles(Source.FileSet pattern, Source.JsonRecords form) {
        String folder = openFolder(pattern, "", 1, "text", textOptions(form));
        String taken = name("_texts");
        createView(taken + " AS\nSELECT * FROM (SELECT value, " + FILE_NAME + " AS c1 FROM " + folder + ")\nWHERE "
                + takes(pattern, "c1") + " AND value <> ''");
        requireFiles(taken);
        return json(form, taken, "c1, ", failIn("c1"));
    }

    /** @param more further columns of the texts, each with a comma after it */
    private String json(Source.JsonRecords records, String texts, String more, UnaryOperator<String> fail) {
        SparkJson json = new SparkJson(new SparkCode(new ExprPrinter(script.dialect(), Map.of())));
        String parsed = "coalesce(CASE\n  WHEN contains(value, " + text("\ufffd") + ") THEN "
                + fail.apply("is not UTF-8.") + "\n  ELSE " + json.parse("value") + " END,\n  "
                + fail.apply(records.array() ? "is not well formed." : "does not have one record to a line.") + ")";
        return records.array()
                ? "SELECT c0, " + more + "bigint(place) AS place FROM (SELECT " + more + parsed + " AS value FROM "
                        + texts + ")\nLATERAL VIEW posexplode(coalesce(" + json.items("value") + ", "
                        + fail.apply("holds no array.") + ")) AS place, c0"
                : "SELECT " + parsed + " AS c0, " + more + PLACE + " FROM " + texts + " WHERE rlike(value, "
                        + text("\\S") + ")";
    }

    private String parquet(Source.Parquet parquet) {
        String file = open(parquet, "", "parquet", "");
        List<String> cells = new ArrayList<>();
        List<String> kinds = new ArrayList<>();
        for (Source.Parquet.Stored column : parquet.columns()) {
            String name = script.parquetName(column.name());
            cells.add("CAST(" + (column.engineType().equals("FLOAT") ? "string(" + name + ")" : name) + " AS "
                    + SparkCode.type(column.type()) + ") AS c" + cells.size());
            kinds.add("rlike(typeof(" + name + "), " + text("^(?:" + kind(column) + ")$") + ")");
        }
        String names =
                parquet.columns().stream().map(column -> text(column.name())).collect(Collectors.joining(", "));
        script.add(
                step,
                "A cast to today's types could round.",
                "SELECT raise_error("
                        + text(ExportPrinter.changedColumns(step, parquet.file().shown())) + ")\nFROM (SELECT * FROM "
                        + file
                        + " LIMIT 1)\nWHERE NOT (json_object_keys(to_json(struct(*), map('ignoreNullFields', 'false'))) = array("
                        + names + ")\n  AND " + String.join("\n  AND ", kinds) + ")");
        return "SELECT " + String.join(", ", cells) + ", " + PLACE + " FROM " + file;
    }

    private static String kind(Source.Parquet.Stored column) {
        return switch (column.type().kind()) {
            case JSON, LIST -> throw SparkLimitation.NESTED_PARQUET.refusal();
            case INTEGER -> "(?:tiny|small|big)?int";
            case DECIMAL -> "decimal.[0-9]+," + column.type().scale() + ".";
            case FLOAT -> column.engineType().toLowerCase(Locale.ROOT);
            case TIMESTAMP -> "timestamp.*";
            case BOOLEAN, DATE -> column.type().label();
            case NONE, TEXT -> {
                if (!column.engineType().equals("VARCHAR")) {
                    throw SparkLimitation.PARQUET_TYPE.refusal();
                }
                yield "string";
            }
        };
    }

    /** Spark gives whole addresses. Where the folder's own ends is found from the files that are known. */
    private String listing(Source.Listing listing) {
        new SparkHiddenFiles(script, step).guard(listing.prefix(), listing.glob(), listing.known());
        String folder = name("_folder");
        String root = listing.prefix().isEmpty() ? "./" : listing.prefix();
        createView(folder + "\nUSING binaryFile OPTIONS (path " + path(root) + ", recursiveFileLookup true)");
        String known = listing.known().stream().map(SparkCode::text).collect(Collectors.joining(", "));
        return "SELECT substr(path, 1 + min(array_min(transform(array(" + known
                + "),\n  known -> if(endswith(path, '/' || known), length(path) - length(known), NULL)))) OVER ()) AS c0, 0L AS place FROM "
                + folder;
    }
}
