package dev.pintail.step.io;

import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.FileFormat;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.project.Json;
import dev.pintail.step.InputTables;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepType;
import dev.pintail.step.io.remote.RemoteInput;
import dev.pintail.step.io.remote.RemoteOptions;
import dev.pintail.step.io.table.FileTables;
import dev.pintail.step.io.table.ScriptInputChecks;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Options;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One of a project's streams: a series of files from one origin, each of which is an extract. */
public final class Streams {
    /** The metadata that names a row's stream. */
    public static final String NAME_KEY = "stream";

    static final Option<String> ORDER = Option.of(
                    "order",
                    "Order extracts by",
                    ChoiceType.of(Extract.SCHEDULED, Extract.CREATED),
                    "scheduled is the date in an extract's name or its .meta.json; created is when its file was written.")
            .orElse(Extract.SCHEDULED);

    private static final Option<DataFile> PATH = Option.of(
            "path",
            "Files",
            new FileType(FileType.Role.INPUT, FileFormat.allExtensions()),
            "A pattern such as google/*.csv, or a folder.");
    private static final Option<Map<String, @Nullable Object>> TAGS =
            Option.optional("tags", "Tags", new Tags(), "Every extract has them, beside its own.");
    private static final Option<Map<String, Expr>> META = Option.optional(
            "meta", "Metadata", new MapType<>(OptionType.TEXT, OptionType.CONSTANT), "Values for meta['key'].");
    private static final GroupType ONE =
            GroupType.of(ReadOptions.after(PATH, RemoteOptions.CONNECTION, TAGS, META, ORDER));

    public static final Option<Map<String, Options>> SETTING = Option.optional(
            "streams",
            "Streams",
            new MapType<>(OptionType.TEXT, ONE),
            "Series of files from one origin. Each file is an extract.");

    private final String name;
    private final Options options;
    private final FileTables files;
    private final LoweringContext step;
    private final List<FileTables.Part> parts = new ArrayList<>();

    private @Nullable RemoteInput remote;

    /** @param own stored options of the step that take the place of the stream's */
    Streams(LoweringContext step, String name, Map<String, @Nullable Object> own, boolean strict) {
        Map<String, @Nullable Object> all = Json.members(step.settings().get(SETTING.name()));
        if (!all.containsKey(name)) {
            throw Diagnostic.invalid("There is no stream " + Wording.quote(name) + ".")
                    .withHint(NameSuggestions.hint(name, all.keySet()))
                    .error();
        }
        Map<String, @Nullable Object> stored = Json.members(all.get(name));
        stored.putAll(own);
        this.name = name;
        this.options = step.options(ONE.options(), stored, SETTING.name() + "." + name);
        this.files = new FileTables(
                step,
                options,
                strict,
                found -> found.withFixes(
                        fix -> own.containsKey(fix.option()) || fix.option().equals(StepType.ERRORS.name())
                                ? fix
                                : fix.inSetting(List.of(SETTING.name(), name))));
        this.step = step;
    }

    /** The rows of a stream's latest extract. */
    public static Table latest(LoweringContext step, String name) {
        return step.resolving(
                "stream " + name,
                () -> InputTables.of(step.probe())
                        .tables(
                                step,
                                Map.of(NAME_KEY, name),
                                () -> List.of(new Streams(step, name, Map.of(), true).latest()))
                        .get(0));
    }

    Table latest() {
        Table table = read(
                fetched(newestFirst(extracts(), Optional.empty()).subList(0, 1)).get(0));
        trace(table);
        return table;
    }

    List<Extract> extracts() {
        options.find(META);
        Map<String, @Nullable Object> meta = Json.members(options.stored(META));
        meta.replaceAll((key, value) -> step.parameters().value(value));
        meta.put(NAME_KEY, name);
        Map<String, @Nullable Object> tags = options.find(TAGS).orElse(Map.of());
        if (!RemoteOptions.isRemote(options, PATH)) {
            return ScriptInputChecks.files(step, options.get(PATH)).stream()
                    .map(file -> Extract.of(file, tags, meta))
                    .toList();
        }
        RemoteInput input = new RemoteInput(step, options, options.get(PATH), true);
        remote = input;
        Map<String, DataFile> sidecars = input.fetchSidecars();
        return input.files().stream()
                .map(file -> Extract.of(
                        input.copy(file), file.modified(), Optional.ofNullable(sidecars.get(file.shown())), tags, meta))
                .toList();
    }

    /** Downloads the extracts that are to be read, if the stream is remote. */
    List<Extract> fetched(List<Extract> extracts) {
        if (remote != null) {
            remote.fetch(extracts.stream().map(Extract::file).toList());
        }
        return extracts;
    }

    /** Of two that are equally new, the one whose name comes last. */
    List<Extract> newestFirst(List<Extract> extracts, Optional<String> order) {
        String key = order.orElseGet(() -> options.get(ORDER));
        return extracts.stream()
                .sorted(Comparator.<Extract, Instant>comparing(extract -> extract.time(key))
                        .thenComparing(extract -> extract.file().shown())
                        .reversed())
                .toList();
    }

    Table read(Extract extract) {
        return files.finish(files.described(compare(extract), extract.meta()));
    }

    /** Counts an extract that another step reads among those that are to have the same columns. */
    void compareIfReadable(Extract extract) {
        try {
            compare(extract);
        } catch (DiagnosticException needsOwnOptions) {
            // That step has options of its own for it, and has judged it by them.
        }
    }

    private FileTables.Part compare(Extract extract) {
        FileTables.Part part =
                files.read(List.of(FileContent.of(extract.file()))).get(0);
        parts.add(part);
        return part;
    }

    /** Says which of a table's columns come from the extracts, and which of those an extract lacks. */
    void trace(Table table) {
        files.trace(table, parts);
    }
}
