package dev.pintail.step.io;

import dev.pintail.connector.Connectors;
import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.format.FileFormat;
import dev.pintail.plan.Table;
import dev.pintail.step.Example;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.io.remote.RemoteInput;
import dev.pintail.step.io.remote.RemoteOptions;
import dev.pintail.step.io.table.FileTables;
import dev.pintail.step.io.table.ScriptInputChecks;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.Options;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class Read {
    private static final Option<DataFile> PATH = Option.optional(
                    "path",
                    "File",
                    new FileType(FileType.Role.INPUT, FileFormat.allExtensions()),
                    "A file, a folder, or a pattern such as exports/*.csv: relative to the project, or at s3:// or sftp://.")
            .shownFirst();
    private static final Option<String> STREAM = Option.optional(
            "stream", "Stream", IoOptionTypes.STREAM, "In place of a path: a stream, whose latest extract is read.");
    private static final Option<String> ORDER = new Option<>(
            Streams.ORDER.name(),
            Streams.ORDER.label(),
            Streams.ORDER.type(),
            Streams.ORDER.help(),
            false,
            null,
            false,
            stored -> stored.containsKey(STREAM.name()));

    public static final StepType TYPE = StepType.named(
                    "read", "Read a file", StepCategory.IN_AND_OUT, "mdi2f-file-import-outline")
            .help("""
                    Reads delimited or fixed-width text, a workbook, JSON, XML, Parquet or the tables of a web page. Titles, total rows
                    and footers are set aside, and a receipt accounts for every line. Cells of delimited text stay text
                    until a step converts them; other formats keep their types. Several files are stacked by column name.""")
            .caption(stored -> stored.containsKey("stream") ? "Read the stream {stream}" : "Read {path}")
            .aliases(
                    "import",
                    "excel",
                    "csv",
                    "xlsx",
                    "json",
                    "parquet",
                    "xml",
                    "html",
                    "xls",
                    "ods",
                    "fixed width",
                    "folder",
                    "load",
                    "input",
                    "source",
                    "open",
                    "get data",
                    "combine files",
                    "from folder",
                    "s3",
                    "sftp")
            .source()
            .traits(StepTrait.READS_FILES, StepTrait.FAILS_WITHOUT_REJECTS)
            .detects(ReadOptions.DETECTED)
            .options(ReadOptions.after(
                    PATH,
                    RemoteOptions.CONNECTION,
                    STREAM,
                    ORDER,
                    OnlyNew.ENABLED,
                    OnlyNew.CHANGED_FILES,
                    OnlyNew.MISSING_FILES,
                    OnlyNew.ANY_PARAMETERS))
            .example(Example.of("""
                            {"path": "shops.csv"}""", "", """
                            Zip, Visits
                            "01067", "12"
                            "80331", ""
                            """).withFile("shops.csv", """
                            Zip;Visits
                            01067;12
                            80331;
                            """))
            .example(Example.of("""
                            {"path": "orders.json"}""", "", """
                            Order, Total, Coupon
                            7, 20.0, null
                            8, 4.5, "SPRING"
                            """).withFile("orders.json", """
                            [{"Order": 7, "Total": 20},
                             {"Order": 8, "Total": 4.5, "Coupon": "SPRING"}]
                            """))
            .lower(Read::lower);

    private Read() {}

    /** The files of its path; none for a stream. */
    public static List<FileContent> contents(Options options) {
        return options.find(PATH).stream()
                .flatMap(path -> Connectors.list(path).stream())
                .map(FileContent::of)
                .toList();
    }

    private static void requireOnlyNewPossible(LoweringContext step) {
        if (step.find(STREAM).isPresent()) {
            throw step.refuse(
                    OnlyNew.ENABLED,
                    "A stream gives its latest extract, whether or not that is new.",
                    "Set 'path' in place of 'stream'.");
        } else if (step.planning().projects().size() > 1) {
            throw step.refuse(
                    OnlyNew.ENABLED,
                    "A called project does not remember its files.",
                    "Read them in the calling project, and wire them to the call.");
        } else if (step.probe().isForExport()) {
            throw Diagnostic.invalid("A SQL script cannot remember which files it has read.")
                    .withHint("Export a bundle, or run the project with 'pintail run'.")
                    .inOption(OnlyNew.ENABLED.name())
                    .because(Diagnostic.Cause.SCRIPT_LIMIT)
                    .error();
        }
    }

    private static Table lower(LoweringContext step) {
        if (step.get(OnlyNew.ENABLED)) {
            requireOnlyNewPossible(step);
        }
        if (step.find(PATH).isPresent() == step.find(STREAM).isPresent()) {
            throw step.find(PATH).isPresent()
                    ? step.refuse(STREAM, "It cannot be set together with 'path'.", null)
                    : Diagnostic.invalid("It is not set.")
                            .withHint("Set it to a path, or set 'stream'.")
                            .inOption(PATH.name())
                            .because(Diagnostic.Cause.NOT_SET)
                            .error();
        } else if (step.find(PATH).isPresent()) {
            FileTables files = FileTables.ofStep(step);
            if (step.get(OnlyNew.ENABLED)) {
                FileSelection selection = FileSelection.of(step.probe());
                if (selection.isActive()) {
                    return step.about(PATH, () -> selection.read(step, PATH, files));
                }
                step.report(Diagnostic.note(
                        "All files are read here. A run takes only those that are new or have changed."));
            }
            return step.about(PATH, () -> {
                List<DataFile> found = RemoteOptions.isRemote(step.options(), PATH)
                        ? new RemoteInput(step, step.options(), step.get(PATH), false).fetchAll()
                        : ScriptInputChecks.files(step, step.get(PATH));
                return files.stacked(found.stream().map(FileContent::of).toList());
            });
        }
        Map<String, @Nullable Object> own = new HashMap<>();
        Stream.of(ReadOptions.after(ORDER, RemoteOptions.CONNECTION))
                .filter(step.options()::has)
                .forEach(option -> own.put(option.name(), step.options().stored(option)));
        boolean strict = step.get(StepType.ERRORS).equals("strict");
        return step.about(STREAM, () -> new Streams(step, step.get(STREAM), own, strict).latest());
    }
}
