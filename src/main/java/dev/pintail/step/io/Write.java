package dev.pintail.step.io;

import static dev.pintail.diagnostic.Wording.quote;
import static dev.pintail.step.StepCategory.IN_AND_OUT;
import static dev.pintail.step.option.OptionType.CHARACTER;
import static dev.pintail.step.option.OptionType.COLUMNS;
import static dev.pintail.step.option.OptionType.COUNT;
import static dev.pintail.step.option.OptionType.TEXT;

import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.saved.SavedConnection;
import dev.pintail.diagnostic.Severity;
import dev.pintail.format.FileFormat;
import dev.pintail.format.encoding.Encoding;
import dev.pintail.plan.Field;
import dev.pintail.plan.FormulaGuard;
import dev.pintail.plan.Output;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.Example;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.io.remote.RemoteAccess;
import dev.pintail.step.io.remote.RemoteOptions;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.Option;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

public final class Write {
    private static final Option<DataFile> PATH = Option.of(
            "path",
            "File",
            new FileType(FileType.Role.OUTPUT, FileFormat.writtenExtensions()),
            "The file to write: relative to the project, or at s3:// or sftp://.");

    private static final Option<Character> DELIMITER = ReadOptions.only(
            ReadOptions.DELIMITED,
            Option.of("delimiter", "Delimiter", CHARACTER, "Between cells: a comma, or in a .tsv file a tab."));
    private static final Option<String> ENCODING = ReadOptions.only(
            ReadOptions.DELIMITED,
            Option.of(
                            "encoding",
                            "Encoding",
                            TEXT,
                            "Such as windows-1252 or utf-16. utf-8-sig starts with the mark by which Excel knows UTF-8.")
                    .orElse("utf-8"));
    private static final Option<String> FORMULAS = ReadOptions.only(
            ReadOptions.DELIMITED,
            Option.of(
                            "formulas",
                            "Text like a formula",
                            ChoiceType.of("escape", "keep"),
                            "escape puts ' before delimited text that a spreadsheet would run.")
                    .orElse("escape"));
    private static final Option<Boolean> NEST = ReadOptions.only(
            EnumSet.of(FileFormat.JSON, FileFormat.NDJSON),
            Option.flag("nest", "Nest dotted names", "In JSON, writes the columns a.b and a.c as one object a."));
    private static final Option<List<Field>> PARTITION = Option.optional(
            "partition_by",
            "A file for each value of",
            COLUMNS,
            "The values go into the files' names, as in report-DE.csv.");
    private static final Option<Long> BATCH =
            Option.optional("batch_rows", "Rows to a file", COUNT, "The files are numbered, as in report-0001.csv.");
    private static final Option<String> LAYOUT = Option.of(
                    "layout",
                    "Layout of the parts",
                    ChoiceType.of("flat", "hive"),
                    "hive makes a folder for each value, as in country=DE/report.parquet.")
            .orElse("flat");
    private static final Option<String> EXISTING = Option.of(
                    "existing",
                    "Parts of earlier runs",
                    ChoiceType.of(Output.Parts.Existing.values()),
                    "replace removes the parts that this run does not write, and keep leaves them. merge updates the rows that have the same keys and adds the others. ask stops if it matters.")
            .orElse("ask");
    private static final Option<List<Field>> KEYS = Option.optional(
                    "keys", "Keys", COLUMNS, "The columns that identify a row among all the parts.")
            .onlyWith(EXISTING, "merge");
    private static final Option<Boolean> ALLOW_EMPTY = Option.flag(
                    "allow_empty", "May remove all rows", "For replace: lets an input with no rows remove every part.")
            .onlyWith(EXISTING, "replace");

    public static final StepType TYPE = StepType.named("write", "Write a file", IN_AND_OUT, "mdi2f-file-export-outline")
            .help("""
                    Writes delimited text, JSON, Parquet or an xlsx workbook, by the file's extension, and passes its
                    input on. The file is put in place only when the whole run has succeeded.""")
            .caption("Write {path}")
            .aliases(
                    "report",
                    "format",
                    "total row",
                    "csv",
                    "json",
                    "excel",
                    "xlsx",
                    "parquet",
                    "export",
                    "save",
                    "output",
                    "upload")
            .traits(StepTrait.WRITES_FILES)
            .options(
                    PATH,
                    RemoteOptions.CONNECTION,
                    SheetOptions.SHEET,
                    SheetOptions.TOTAL_ROW,
                    SheetOptions.TOTALS,
                    SheetOptions.FORMATS,
                    SheetOptions.TABLE,
                    NEST,
                    DELIMITER,
                    ENCODING,
                    FORMULAS,
                    PARTITION,
                    BATCH,
                    LAYOUT,
                    EXISTING,
                    KEYS,
                    ALLOW_EMPTY,
                    OnlyNew.NEW_ROWS_ONLY)
            .example(Example.of("""
                            {"path": "out/report.csv"}""", """
                            Campaign, Clicks
                            "Shoes, red", 3
                            "=1+1", null
                            """, """
                            Campaign, Clicks
                            "Shoes, red", 3
                            "=1+1", null
                            """).writing("out/report.csv", """
                            Campaign,Clicks
                            "Shoes, red",3
                            '=1+1,
                            """))
            .lower(Write::lower);

    private Write() {}

    private static Table lower(LoweringContext step) {
        DataFile file = step.get(PATH);
        FileFormat format = step.about(PATH, () -> FileFormat.toWrite(file.shown()));
        boolean json = format == FileFormat.JSON || format == FileFormat.NDJSON;
        if (step.get(NEST) && !json) {
            throw step.refuse(NEST, "Only JSON can hold objects.", "Write to a .json or .ndjson file.");
        } else if (!format.isDelimited() && !charset(step).equals(StandardCharsets.UTF_8)) {
            throw step.refuse(ENCODING, "Only delimited text has a choice of encodings.", null);
        } else if (step.find(BATCH).equals(Optional.of(0L))) {
            throw step.refuse(BATCH, "It must be at least 1.", null);
        } else if (!format.isText() && step.input().schema().fields().isEmpty()) {
            throw step.refuse(PATH, "There is no column to write.", null);
        }
        Table table = switch (format) {
            case CSV, TSV -> step.get(FORMULAS).equals("keep") ? step.input() : withoutFormulas(step);
            case JSON, NDJSON ->
                step.get(NEST)
                        ? step.about(NEST, () -> Nesting.of(fitForJson(step), step.failures()))
                        : fitForJson(step);
            case PARQUET -> withDistinctNames(step);
            case WORKBOOK -> withNestedAsText(step.input());
            default -> throw new IllegalArgumentException(format + " is only read");
        };
        Block block = new Block();
        List<Field> keys = step.find(PARTITION).orElse(List.of()).stream()
                .map(key -> new Field(
                        "\0" + key.name(), block.define(key.name(), Exprs.coalesce(Exprs.asText(key.column()), ""))))
                .toList();
        List<SortKey> order =
                keys.stream().map(key -> SortKey.ascending(key.column())).toList();
        Table sorted = table.compute(block).put(keys).sortBy(order);
        step.write(new Output(
                sorted,
                format(step, format),
                file.path(),
                file.shown(),
                parts(step, format, countForScript(step, sorted, keys)),
                connection(step)));
        return step.input();
    }

    /** Empty for a local file. Only a run contacts the server, so a preview needs no consent. */
    private static Optional<SavedConnection> connection(LoweringContext step) {
        if (!RemoteOptions.isRemote(step.options(), PATH)) {
            return Optional.empty();
        }
        for (Option<?> split : List.of(PARTITION, BATCH)) {
            if (step.find(split).filter(value -> !value.equals(List.of())).isPresent()) {
                throw step.refuse(
                        split,
                        "Files on a server cannot be written in parts, since an earlier run's parts could not be replaced together.",
                        "Write one file there, or write the parts to a folder on this computer.");
            }
        }
        Optional<String> name = step.find(RemoteOptions.CONNECTION);
        if (name.isEmpty()) {
            throw step.refuse(
                    RemoteOptions.CONNECTION,
                    "Writing to a server needs a saved connection.",
                    "Add one under Project > Connections, and set 'connection' to its name.");
        }
        return RemoteAccess.connection(step.get(PATH).shown(), name, step.parameters());
    }

    private static long countForScript(LoweringContext step, Table rows, List<Field> keys) {
        if (keys.isEmpty() || !step.probe().isForExport()) {
            return 0;
        }
        AggregateCall count = AggregateCall.of("files", AggregateCall.AggregateFunction.COUNT);
        Table files = rows.aggregate(keys, List.of(), true).aggregate(List.of(), List.of(count), true);
        return step.probe().facts(files, List.of(count.column())).get(0).whole(count.column());
    }

    private static Output.Parts parts(LoweringContext step, FileFormat format, long today) {
        String stored = String.valueOf(step.options().stored(PATH));
        Output.Parts parts = new Output.Parts(
                keys(step, PARTITION),
                step.find(BATCH).orElse(0L),
                step.get(LAYOUT).equals("hive"),
                step.options().get(EXISTING, Output.Parts.Existing.class),
                keys(step, KEYS),
                stored.contains("${") ? stored.replaceAll("\\$\\{[^}]*}", "*") : "",
                step.get(ALLOW_EMPTY),
                today);
        if (parts.hive() && parts.keys().isEmpty()) {
            throw step.refuse(LAYOUT, "There is no column to name the folders after.", "Set 'partition_by'.");
        } else if (parts.merges() && format == FileFormat.WORKBOOK) {
            throw step.refuse(
                    EXISTING,
                    "Rows cannot be merged into a workbook.",
                    "Merge into CSV, JSON or Parquet, and write the workbook from that.");
        } else if (parts.merges() && parts.mergeKeys().isEmpty()) {
            throw step.refuse(KEYS, "A merge needs the columns that identify a row.", null);
        } else if (!parts.merges() && !parts.mergeKeys().isEmpty()) {
            throw step.refuse(KEYS, "Only a merge uses keys.", "Set 'existing' to merge, or remove them.");
        } else if (parts.existing() == Output.Parts.Existing.KEEP && !parts.isSplit()) {
            throw step.refuse(
                    EXISTING,
                    "One file has no other parts to keep.",
                    "Set 'partition_by', or set 'existing' to merge.");
        }
        return parts;
    }

    private static List<Output.Parts.Key> keys(LoweringContext step, Option<List<Field>> option) {
        return step.find(option).orElse(List.of()).stream()
                .map(field -> new Output.Parts.Key(field.name(), field.type()))
                .toList();
    }

    private static Output.Format format(LoweringContext step, FileFormat format) {
        char delimiter = step.find(DELIMITER).orElse(format == FileFormat.TSV ? '\t' : ',');
        if (delimiter == '"') {
            throw step.refuse(DELIMITER, "The quote cannot be a delimiter too.", null);
        } else if (!step.get(SheetOptions.SHEET).matches("(?!')[^\\\\/?*:\\[\\]\\p{Cntrl}]{1,31}(?<!')")) {
            throw step.refuse(
                    SheetOptions.SHEET, "A sheet's name has 1 to 31 characters, and none of \\ / ? * : [ ].", null);
        }
        return switch (format) {
            case CSV, TSV ->
                new Output.Csv(delimiter, charset(step), step.get(ENCODING).matches("(?i)utf[-_]?8[-_](sig|bom)"));
            case JSON, NDJSON -> new Output.JsonRecords(format == FileFormat.JSON);
            case PARQUET -> new Output.Parquet();
            case WORKBOOK -> SheetOptions.sheet(step);
            default -> throw new IllegalArgumentException(format + " is only read");
        };
    }

    private static Charset charset(LoweringContext step) {
        Charset charset = step.about(ENCODING, () -> Encoding.named(step.get(ENCODING)));
        if (!charset.canEncode()) {
            throw step.refuse(ENCODING, charset + " can only be read.", null);
        }
        // Excel takes UTF-16 only in this byte order.
        return charset.equals(StandardCharsets.UTF_16) ? Charset.forName("x-UTF-16LE-BOM") : charset;
    }

    private static Table withDistinctNames(LoweringContext step) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : step.input().schema().names()) {
            if (!seen.add(name) || name.isEmpty() || name.contains("\0")) {
                throw step.refuse(
                        PATH,
                        "Parquet cannot take the column " + quote(name) + ": names must differ by more than case.",
                        "Rename it first.");
            }
        }
        return step.input();
    }

    private static Table withNestedAsText(Table table) {
        Block block = new Block();
        List<Field> texts = table.schema().fields().stream()
                .filter(field -> field.type().is(Type.Kind.JSON))
                .map(field -> new Field(field.name(), block.define(field.name(), Exprs.asText(field.column()))))
                .toList();
        return table.compute(block).put(texts);
    }

    private static Table withoutFormulas(LoweringContext step) {
        FormulaGuard guard = new FormulaGuard(step.input(), !step.probe().isForExport());
        String fate = "had text that a spreadsheet would run as a formula, and got a leading '";
        return guard.reason()
                .map(reason -> step.failures().count(guard.table(), reason, fate, Severity.NOTE))
                .orElse(guard.table());
    }

    private static Table fitForJson(LoweringContext step) {
        RowBuilder row = step.row();
        for (Field field : step.input().schema().fields()) {
            if (field.type().is(Type.Kind.FLOAT)) {
                String holds = "Column " + quote(field.name()) + " holds ";
                Expr reason = Exprs.concat(holds, Exprs.shown(field.column()), ", which JSON cannot");
                row.failIf(Exprs.not(Op.IS_FINITE.of(field.column())), reason);
                row.set(field.name(), field.column());
            } else if (field.type().is(Type.Kind.TIMESTAMP)) {
                row.set(field.name(), Op.REPLACE.of(Exprs.asText(field.column()), " ", "T"));
            }
        }
        return row.finish();
    }
}
