package dev.pintail.step.io;

import dev.pintail.diagnostic.Words;
import dev.pintail.format.Content;
import dev.pintail.format.RawLines;
import dev.pintail.format.Reading;
import dev.pintail.format.SheetFile;
import dev.pintail.format.TableLayout;
import dev.pintail.plan.Column;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.step.Lowering;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cells of a sheet, or of other text that only Pintail can cut, as a table. */
final class GridTable {
    private static final Map<Class<?>, Type> TYPES = Map.of(
            Void.class,
            Type.NONE,
            Boolean.class,
            Type.BOOLEAN,
            Long.class,
            Type.INTEGER,
            Double.class,
            Type.FLOAT,
            String.class,
            Type.TEXT,
            LocalDate.class,
            Type.DATE,
            LocalDateTime.class,
            Type.TIMESTAMP);

    private static final int MOST_TITLES = 1000;

    private record Titles(List<String> lines) {}

    private GridTable() {}

    static SheetFile survey(Probe probe, Content content, Reading reading) {
        return probe.remember(
                List.of(content, content.file().stamp(), reading),
                SheetFile.class,
                () -> SheetFile.survey(content, reading));
    }

    static FileTables.Part sheet(Lowering step, Content content, Reading reading) {
        SheetFile file = survey(step.probe(), content, reading);
        SourceFile source = FileTables.source(
                        content,
                        reading,
                        "",
                        file.table().names(),
                        receiver -> file.rows((line, cells) -> receiver.test(line)))
                .onSheet(file.sheet());
        Source rows = supplied(source, "the rows of the workbook " + Words.quote(content.shown()), file::rows);
        Table table =
                scan(step, rows, source, file.table(), column -> TYPES.getOrDefault(file.classOf(column), Type.JSON));
        return FileTables.Part.of(
                table,
                source,
                titles(step.probe(), content, reading, file),
                file.table().receipt(),
                FileLayout.of(file, reading));
    }

    /** With the skipped rows, which a survey does not see: storing where the header was found must not lose them. */
    private static List<String> titles(Probe probe, Content content, Reading reading, SheetFile file) {
        long skip = reading.skip().orElse(0L);
        if (skip == 0 || reading.range().isPresent() || reading.tableName().isPresent()) {
            return file.table().titles();
        }
        Titles skipped = probe.remember(
                List.of("titles", content, content.file().stamp(), reading),
                Titles.class,
                () -> new Titles(RawLines.titles(content, reading, (int) Math.min(skip, MOST_TITLES))));
        return Stream.concat(skipped.lines.stream(), file.table().titles().stream())
                .toList();
    }

    private static Source supplied(SourceFile source, String what, Consumer<TableLayout.Receiver> rows) {
        return new Source.Supplied(
                source.key(),
                what,
                receiver -> rows.accept((line, cells) -> {
                    receiver.accept(cells);
                    return true;
                }),
                Optional.of(source),
                false);
    }

    static Table scan(Lowering step, Source rows, SourceFile source, TableLayout layout, IntFunction<Type> type) {
        List<Field> fields = IntStream.range(0, layout.names().size())
                .mapToObj(i -> new Field(
                        layout.names().get(i), Column.root(layout.names().get(i), type.apply(i))))
                .toList();
        return Table.scan(step.id(), rows, fields, List.of(source))
                .withFields(fields.subList(layout.from(), layout.to()));
    }
}
