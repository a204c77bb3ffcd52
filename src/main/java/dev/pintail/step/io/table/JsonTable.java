package dev.pintail.step.io.table;

import dev.pintail.connector.file.FileContent;
import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.json.JsonLayout;
import dev.pintail.format.json.JsonLayout.Shape;
import dev.pintail.format.json.JsonValidator;
import dev.pintail.plan.NameMatching;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Source;
import dev.pintail.plan.Source.JsonRecords;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Plans the reading of JSON files, from their first records or from all. */
final class JsonTable {
    private JsonTable() {}

    static FileTables.Part read(LoweringContext step, FileContent content, ReadSettings readSettings) {
        Probe probe = step.probe();
        List<Object> key = key(content, readSettings);
        JsonLayout layout = probe.guesses(content.size())
                ? probe.remember(
                        List.of("start", key),
                        JsonLayout.class,
                        () -> new JsonLayout(content, readSettings, Probe.SAMPLE_ROWS))
                : whole(probe, key, content, readSettings).get();
        boolean partial = layout.isPartial() && !layout.isClean();
        SourceFile source = source(content, readSettings, layout);
        if (layout.isClean()
                && form(layout) == JsonRecords.Form.LINES
                && !layout.keys().isEmpty()
                && !probe.isForExport()) {
            return JsonLinesTable.read(step, content, source, layout);
        }
        Source rows = layout.isClean()
                ? new JsonRecords(source, form(layout))
                : new Source.Supplied(
                        source.key(),
                        "the records of " + Wording.quote(content.shown())
                                + ", which are not at the top of a plain UTF-8 file",
                        receiver -> layout.texts(text -> receiver.accept(new Object[] {text})),
                        Optional.of(source),
                        partial);
        Supplier<Optional<Receipt>> check = () -> Optional.of(layout.receipt());
        if (layout.isPartial()) {
            Supplier<JsonLayout> whole = whole(probe, key, content, readSettings);
            check = () -> partial ? Optional.empty() : confirmed(layout, whole);
        }
        return new FileTables.Part(
                JsonColumns.of(step, rows, source, layout),
                new FileRead(source, layout.isPartial(), check),
                List.of(),
                List.of());
    }

    /** For a script, all the files of a pattern in one scan. Empty unless that gives what stacking their tables does. */
    static Optional<FileTables.Part> pattern(
            LoweringContext step, List<FileContent> contents, ReadSettings readSettings, FilePattern.Search search) {
        List<JsonLayout> layouts = new ArrayList<>();
        List<FileTables.Member> members = new ArrayList<>();
        for (FileContent content : contents) {
            JsonLayout layout = whole(step.probe(), key(content, readSettings), content, readSettings)
                    .get();
            layouts.add(layout);
            FileRead read =
                    new FileRead(source(content, readSettings, layout), false, () -> Optional.of(layout.receipt()));
            members.add(new FileTables.Member(read, List.of(), List.of(), FileLayout.NONE));
        }
        JsonRecords.Form form = form(layouts.get(0));
        Map<String, Set<Shape>> keys = JsonColumns.keys(layouts);
        boolean alike = layouts.stream()
                .allMatch(layout -> layout.isClean()
                        && form(layout) == form
                        && types(layout).stream()
                                .allMatch(own -> widensTo(
                                        own.getValue(), JsonColumns.type(keys.getOrDefault(own.getKey(), Set.of())))));
        // A stack would join keys that differ only by case or spaces.
        if (!alike
                || keys.containsKey("")
                || keys.keySet().stream().map(NameMatching::key).distinct().count() < keys.size()) {
            return Optional.empty();
        }
        List<SourceFile> files =
                members.stream().map(member -> member.read().file()).toList();
        Table records = ScriptInputChecks.rowsOfPattern(
                step, new JsonRecords(files.get(0), form), List.of(JsonColumns.recordField()), files, search);
        return Optional.of(new FileTables.Part(JsonColumns.of(step, records, layouts), members, Exprs.NONE));
    }

    private static boolean widensTo(Type own, Type common) {
        return own.equals(common) || own.equals(Type.NONE) || (own.equals(Type.INTEGER) && common.equals(Type.FLOAT));
    }

    private static List<Object> key(FileContent content, ReadSettings readSettings) {
        return List.of(content, content.file().stamp(), readSettings);
    }

    private static SourceFile source(FileContent content, ReadSettings readSettings, JsonLayout layout) {
        boolean partial = layout.isPartial() && !layout.isClean();
        return FileTables.source(
                content, List.of(readSettings, layout.isClean(), partial, form(layout)), "", List.of(), layout::lines);
    }

    /**
     * Starts the one pass that checks and counts all records, and gives a way to wait for it. DuckDB's reader is more
     * lenient, so a file that is planned from its start gets this pass too, beside the run.
     */
    private static Supplier<JsonLayout> whole(
            Probe probe, List<Object> key, FileContent content, ReadSettings readSettings) {
        JsonValidator pass = probe.remember(
                List.of("pass", key), JsonValidator.class, () -> new JsonValidator(content, readSettings));
        return () -> probe.remember(key, JsonLayout.class, pass::await);
    }

    /** Empty if the rest is not like the start. The plan from all records then says what is wrong, if anything. */
    private static Optional<Receipt> confirmed(JsonLayout start, Supplier<JsonLayout> whole) {
        try {
            JsonLayout all = whole.get();
            boolean alike = start.hasFormOf(all) && types(start).equals(types(all));
            return alike ? Optional.of(all.receipt()) : Optional.empty();
        } catch (DiagnosticException damaged) {
            return Optional.empty();
        }
    }

    private static List<Map.Entry<String, Type>> types(JsonLayout layout) {
        return layout.keys().entrySet().stream()
                .map(key -> Map.entry(key.getKey(), JsonColumns.type(key.getValue())))
                .toList();
    }

    /** Only a guess says lines, so that a run which meets another form goes on with the reader that takes any. */
    private static JsonRecords.Form form(JsonLayout layout) {
        if (layout.isArray()) {
            return JsonRecords.Form.ARRAY;
        }
        return layout.isPartial() && layout.isLineByLine() ? JsonRecords.Form.LINES : JsonRecords.Form.SERIES;
    }

    /** The first records of more that are yet to come. No run ends on them. */
    static Table start(LoweringContext step, FileContent content) {
        JsonLayout layout = step.probe()
                .remember(
                        List.of("first", content),
                        JsonLayout.class,
                        () -> new JsonLayout(content, ReadSettings.DEFAULT, Probe.SAMPLE_ROWS));
        SourceFile source = FileTables.source(content, "first", "", List.of(), layout::lines);
        Source rows = new Source.Supplied(
                source.key(),
                "the first records of " + Wording.quote(content.shown()),
                receiver -> layout.texts(text -> receiver.accept(new Object[] {text})),
                Optional.of(source),
                true);
        return JsonColumns.of(step, rows, source, layout);
    }
}
