package dev.pintail.step.io.table;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.RawLines;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.layout.TableLayout;
import dev.pintail.format.workbook.SheetFile;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    private GridTable() {}

    static SheetFile detect(Probe probe, FileContent content, ReadSettings readSettings) {
        return probe.remember(
                List.of(content, content.file().stamp(), readSettings),
                SheetFile.class,
                () -> SheetFile.detect(content, readSettings));
    }

    static FileTables.Part sheet(LoweringContext step, FileContent content, ReadSettings readSettings) {
        SheetFile file = detect(step.probe(), content, readSettings);
        SourceFile.Lines lines = new SheetLines(file);
        SourceFile source = FileTables.source(
                        content, readSettings, "", file.table().names(), lines)
                .onSheet(file.sheet());
        Source rows = new Source.Supplied(
                source.key(),
                "the rows of the workbook " + Wording.quote(content.shown()),
                receiver -> file.rows((line, cells) -> {
                    receiver.accept(cells);
                    return true;
                }),
                Optional.of(source),
                false);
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
