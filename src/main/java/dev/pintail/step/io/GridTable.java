package dev.pintail.step.io;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Words;
import dev.pintail.format.Content;
import dev.pintail.format.DelimitedFile;
import dev.pintail.format.Reading;
import dev.pintail.format.SheetFile;
import dev.pintail.format.Skimming;
import dev.pintail.format.TableLayout;
import dev.pintail.plan.Column;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.step.Lowering;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Delimited text or a sheet as a table. DuckDB reads clean text by itself; anything else is streamed to it. */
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

    /** @param skimming if a skim has passed the whole file, or is yet to */
    private record Known(DelimitedFile file, Optional<Skimming> skimming) {}

    private GridTable() {}

    static FileTables.Part delimited(Lowering step, Content content, Reading reading) {
        Probe probe = step.probe();
        List<Object> key = List.of(content, content.file().stamp(), reading);
        boolean guessed = probe.guesses(content.size());
        Supplier<Skimming> start = () -> probe.remember(
                List.of("start", key, probe.isForExport()),
                Skimming.class,
                () -> new Skimming(
                        DelimitedFile.glance(content, reading),
                        () -> probe.isForExport() ? Optional.empty() : Optional.of(probe.temporaryFile())));
        Known known = guessed
                ? new Known(start.get().file(), Optional.of(start.get()).filter(Skimming::isNeeded))
                : skimmed(content, start, probe)
                        .orElseGet(() -> new Known(
                                probe.remember(key, DelimitedFile.class, () -> DelimitedFile.survey(content, reading)),
                                Optional.empty()));
        DelimitedFile file = known.file;
        TableLayout layout = file.table();
        boolean partial = guessed && layout.isPartial();
        Supplier<Optional<Receipt>> receipt = partial ? start.get()::receipt : () -> Optional.of(layout.receipt());
        Optional<Path> stored =
                file.clean() ? Optional.of(content.file().path()) : known.skimming.flatMap(Skimming::copy);
        SourceFile source = FileTables.source(
                content,
                List.of(reading, stored.isPresent(), partial && stored.isEmpty(), layout.names()),
                file.dialect().hasOneColumn()
                        ? ""
                        : String.valueOf(file.dialect().delimiter()),
                receiver -> lines(file, receipt.get(), receiver));
        Source rows;
        if (stored.isPresent()) {
            rows = new Source.Csv(
                    source,
                    stored.get(),
                    reading.quote(),
                    Math.toIntExact(layout.above()),
                    layout.header(),
                    probe.isForExport() ? file.linesAbove() : List.of());
        } else if (content.size() > Probe.SMALL_BYTES && file.hasCleanRows() && !probe.isForExport()) {
            // Much quicker than handing the engine cell after cell.
            Path copy = probe.remember(List.of("rows", key), Path.class, () -> file.copyRows(probe.temporaryFile()));
            rows = new Source.Csv(source, copy, reading.quote(), 0, List.of(), List.of());
        } else {
            rows = supplied(
                    source,
                    "the rows of " + Words.quote(content.shown())
                            + ", which is not plain UTF-8 text with a header and rows of one length",
                    partial,
                    file::rows);
        }
        Supplier<Table> scanned = () -> scan(step, rows, source, layout, column -> Type.TEXT);
        Table table = scanned.get();
        return new FileTables.Part(
                probe.isForExport() && file.clean() ? LaterData.guarded(step, table, file, scanned) : table,
                new FileRead(source, partial, receipt, known.skimming),
                layout.titles(),
                layout.receipt().warnings());
    }

    /** Where the receipt shows a row on every line below the header, the file need not be read again. */
    private static void lines(DelimitedFile file, Optional<Receipt> receipt, LongPredicate receiver) {
        long header = file.table().headerEnd();
        Optional<Long> rows = receipt.filter(all -> file.regular()
                        && all.lines().values().stream()
                                        .mapToLong(Long::longValue)
                                        .sum()
                                == header + all.rows())
                .map(Receipt::rows);
        if (rows.isPresent()) {
            for (long row = 1; row <= rows.get() && receiver.test(header + row); ) {
                row++;
            }
        } else {
            file.rows((line, cells) -> receiver.test(line));
        }
    }

    /** A large file, if a skim passes all of it. */
    private static Optional<Known> skimmed(Content content, Supplier<Skimming> start, Probe probe) {
        try {
            return Optional.of(start)
                    .filter(unused -> content.size() > Probe.SMALL_BYTES)
                    .map(Supplier::get)
                    .filter(Skimming::isNeeded)
                    .flatMap(skimming -> probe.remember(skimming, Verdict.class, () -> new Verdict(skimming.receipt()))
                            .receipt
                            .map(whole -> new Known(skimming.file().with(whole), Optional.of(skimming))));
        } catch (DiagnosticException unsettled) {
            // The rest of the file may settle it, as it does the number of tables.
            return Optional.empty();
        }
    }

    private record Verdict(Optional<Receipt> receipt) {}

    static FileTables.Part sheet(Lowering step, Content content, Reading reading) {
        SheetFile file = step.probe()
                .remember(
                        List.of(content, content.file().stamp(), reading),
                        SheetFile.class,
                        () -> SheetFile.survey(content, reading));
        SourceFile source =
                FileTables.source(content, reading, "", receiver -> file.rows((line, cells) -> receiver.test(line)));
        Source rows = supplied(source, "the rows of the workbook " + Words.quote(content.shown()), false, file::rows);
        Table table =
                scan(step, rows, source, file.table(), column -> TYPES.getOrDefault(file.classOf(column), Type.JSON));
        return FileTables.Part.of(
                table, source, file.table().titles(), file.table().receipt());
    }

    private static Source supplied(
            SourceFile source, String what, boolean partial, Consumer<TableLayout.Receiver> rows) {
        return new Source.Supplied(
                source.key(),
                what,
                receiver -> {
                    long[] left = {partial ? Probe.SAMPLE_ROWS : Long.MAX_VALUE};
                    rows.accept((line, cells) -> {
                        receiver.accept(cells);
                        return --left[0] > 0;
                    });
                },
                Optional.of(source),
                partial);
    }

    private static Table scan(
            Lowering step, Source rows, SourceFile source, TableLayout layout, IntFunction<Type> type) {
        List<Field> fields = IntStream.range(0, layout.names().size())
                .mapToObj(i -> new Field(
                        layout.names().get(i), Column.root(layout.names().get(i), type.apply(i))))
                .toList();
        return Table.scan(step.id(), rows, fields, List.of(source))
                .withFields(fields.subList(layout.from(), layout.to()));
    }
}
