package dev.pintail.step.io.table;

import dev.pintail.connector.file.FileContent;
import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.FileFormat;
import dev.pintail.format.RawLines;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.layout.TableLayout;
import dev.pintail.format.workbook.SheetFile;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.io.ReadOptions;
import dev.pintail.step.option.Options;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cells of a sheet or of delimited text as a table. */
final class GridTable {
    private static final Map<Class<?>, Type> TYPES = Map.ofEntries(
            Map.entry(Void.class, Type.NONE),
            Map.entry(Boolean.class, Type.BOOLEAN),
            Map.entry(Long.class, Type.INTEGER),
            Map.entry(Double.class, Type.FLOAT),
            Map.entry(String.class, Type.TEXT),
            Map.entry(LocalDate.class, Type.DATE),
            Map.entry(LocalDateTime.class, Type.TIMESTAMP));

    private static final int MOST_TITLES = 1000;

    private record Titles(List<String> lines) {}

    private record Start(Optional<SheetFile> file) {}

    private GridTable() {}

    static SheetFile detect(Probe probe, FileContent content, ReadSettings readSettings) {
        return probe.remember(
                key(content, readSettings), SheetFile.class, () -> SheetFile.detect(content, readSettings));
    }

    private static Object key(FileContent content, ReadSettings readSettings) {
        return List.of(content, content.file().stamp(), readSettings);
    }

    /** The first rows of a large sheet, for a preview that would otherwise wait until all have been parsed. */
    private static Optional<SheetFile> start(Probe probe, FileContent content, ReadSettings readSettings) {
        Object whole = key(content, readSettings);
        if (content.format() != FileFormat.WORKBOOK
                || content.size() <= Probe.SMALL_BYTES
                || !probe.isFirstLookBefore(whole)) {
            return Optional.empty();
        }
        return probe.remember(
                        List.of("start", whole),
                        Start.class,
                        () -> new Start(SheetFile.detectStart(content, readSettings, Probe.SAMPLE_ROWS + 1)))
                .file;
    }

    /** The sheet or the sheets that the options choose. Several win over one, which the designer may have stored. */
    static List<FileTables.Part> sheets(LoweringContext step, FileContent content, Options options, boolean strict) {
        ReadSettings settings = ReadOptions.readSettings(options, strict);
        List<String> wanted = options.find(ReadOptions.SHEETS).orElse(List.of());
        if (wanted.isEmpty() || content.format().isDelimited()) {
            return List.of(withName(sheet(step, content, settings), options.find(ReadOptions.SHEET_FIELD)));
        }
        List<FileTables.Part> parts = new ArrayList<>();
        for (String name : chosen(step, content, settings, wanted)) {
            ReadSettings own = settings.onSheet(name);
            FileTables.Part part = DiagnosticException.placing(
                    found -> found.withPrefix("On the sheet " + Wording.quote(name) + ": "),
                    () -> sheet(step, content, own));
            parts.add(withName(
                    part,
                    options.find(ReadOptions.SHEET_FIELD)
                            .or(() -> Optional.of(
                                    Wording.unused("Sheet", part.table().schema()::has)))));
        }
        return parts;
    }

    /** A pattern takes the visible sheets that have cells, in the workbook's order. */
    private static Set<String> chosen(
            LoweringContext step, FileContent content, ReadSettings settings, List<String> wanted) {
        SheetFile.Names names = step.probe()
                .remember(
                        List.of("sheets", content, content.file().stamp(), settings),
                        SheetFile.Names.class,
                        () -> SheetFile.names(content, settings));
        Set<String> chosen = new LinkedHashSet<>();
        for (String each : wanted) {
            List<String> found = names.all().contains(each)
                    ? List.of(each)
                    : names.filled().stream()
                            .filter(FilePattern.matcher(each.replace("*", "**")))
                            .toList();
            if (found.isEmpty()) {
                throw content.failure("has no sheet " + Wording.quote(each) + ".")
                        .withHint(NameSuggestions.hint(each, names.all()))
                        .inOption(ReadOptions.SHEETS.name())
                        .error();
            }
            chosen.addAll(found);
        }
        return chosen;
    }

    private static FileTables.Part withName(FileTables.Part part, Optional<String> column) {
        if (column.isEmpty()) {
            return part;
        }
        SourceFile file = part.members().get(0).read().file();
        if (part.table().schema().has(column.get())) {
            throw Diagnostic.invalid(
                            Wording.quote(file.shown()) + " has a column " + Wording.quote(column.get()) + " already.")
                    .inOption(ReadOptions.SHEET_FIELD.name())
                    .error();
        }
        Block block = new Block();
        Field name = new Field(column.get(), block.define(column.get(), Exprs.expr(file.sheet())));
        return new FileTables.Part(part.table().compute(block).put(List.of(name)), part.members(), part.index());
    }

    private static FileTables.Part sheet(LoweringContext step, FileContent content, ReadSettings readSettings) {
        Optional<SheetFile> start = start(step.probe(), content, readSettings);
        SheetFile file = start.orElseGet(() -> detect(step.probe(), content, readSettings));
        SourceFile.Lines lines = new SheetLines(file);
        SourceFile source = FileTables.source(
                        content,
                        start.isPresent() ? List.of("start", readSettings) : readSettings,
                        "",
                        file.table().names(),
                        lines)
                .onSheet(file.sheet());
        Source rows = new Source.Supplied(
                source.key(),
                "the rows of " + (content.format().isText() ? "" : "the workbook ") + Wording.quote(content.shown()),
                receiver -> file.rows((line, cells) -> {
                    receiver.accept(cells);
                    return true;
                }),
                Optional.of(source),
                start.isPresent());
        Table table =
                scan(step, rows, source, file.table(), column -> TYPES.getOrDefault(file.classOf(column), Type.JSON));
        List<String> titles = titles(step.probe(), content, readSettings, file);
        return FileTables.Part.of(table, source, titles, file.table().receipt(), FileLayout.of(file, readSettings));
    }

    /** With the skipped rows, which detection does not see: storing where the header was found must not lose them. */
    private static List<String> titles(Probe probe, FileContent content, ReadSettings readSettings, SheetFile file) {
        long skip = readSettings.skip().orElse(0L);
        if (skip == 0
                || readSettings.range().isPresent()
                || readSettings.tableName().isPresent()) {
            return file.table().titles();
        }
        Titles skipped = probe.remember(
                List.of("titles", content, content.file().stamp(), readSettings),
                Titles.class,
                () -> new Titles(RawLines.titles(content, readSettings, (int) Math.min(skip, MOST_TITLES))));
        return Stream.concat(skipped.lines.stream(), file.table().titles().stream())
                .toList();
    }

    static Table scan(
            LoweringContext step, Source rows, SourceFile source, TableLayout layout, IntFunction<Type> type) {
        List<Field> fields = IntStream.range(0, layout.names().size())
                .mapToObj(i -> new Field(
                        layout.names().get(i), Column.root(layout.names().get(i), type.apply(i))))
                .toList();
        return Table.scan(step.id(), rows, fields, List.of(source))
                .withFields(fields.subList(layout.from(), layout.to()));
    }
}
