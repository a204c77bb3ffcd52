package dev.pintail.step.io;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Words;
import dev.pintail.format.Content;
import dev.pintail.format.DelimitedFile;
import dev.pintail.format.Reading;
import dev.pintail.format.Skimming;
import dev.pintail.format.TableLayout;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.step.Lowering;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/** Delimited text as a table. DuckDB reads clean text by itself, or a clean copy; anything else is streamed to it. */
final class DelimitedTable {
    private final Content content;
    private final Reading reading;
    private final Probe probe;
    private final List<Object> key;

    /** @param skimming if a skim has passed the whole file, or is yet to */
    private record Known(DelimitedFile file, Optional<Skimming> skimming) {}

    private record Verdict(Optional<Receipt> receipt) {}

    private DelimitedTable(Content content, Reading reading, Probe probe) {
        this.content = content;
        this.reading = reading;
        this.probe = probe;
        this.key = List.of(content, content.file().stamp(), reading);
    }

    static FileTables.Part read(Lowering step, Content content, Reading reading) {
        return new DelimitedTable(content, reading, step.probe()).part(step);
    }

    private FileTables.Part part(Lowering step) {
        boolean guessed = probe.guesses(content.size());
        Known known = guessed
                ? new Known(start().file(), Optional.of(start()).filter(Skimming::isNeeded))
                : skimmed().orElseGet(this::surveyed);
        DelimitedFile file = known.file;
        TableLayout layout = file.table();
        boolean partial = guessed && layout.isPartial();
        Supplier<Optional<Receipt>> receipt = partial ? start()::receipt : () -> Optional.of(layout.receipt());
        Optional<Path> stored =
                file.clean() ? Optional.of(content.file().path()) : known.skimming.flatMap(Skimming::copy);
        SourceFile source = FileTables.source(
                content,
                List.of(reading, stored.isPresent(), partial && stored.isEmpty(), layout.names()),
                file.dialect().hasOneColumn()
                        ? ""
                        : String.valueOf(file.dialect().delimiter()),
                layout.names(),
                receiver -> lines(file, receipt.get(), receiver));
        Source rows = stored.map(path -> asItIs(file, source, path)).orElseGet(() -> cleaned(file, source, partial));
        Supplier<Table> scanned = () -> GridTable.scan(step, rows, source, layout, column -> Type.TEXT);
        Table table = scanned.get();
        return new FileTables.Part(
                probe.isForExport() && file.clean() ? LaterData.guarded(step, table, file, scanned) : table,
                new FileRead(source, partial, receipt, known.skimming),
                layout.titles(),
                layout.receipt().warnings());
    }

    private Skimming start() {
        return probe.remember(
                List.of("start", key, probe.isForExport()),
                Skimming.class,
                () -> new Skimming(
                        DelimitedFile.glance(content, reading),
                        () -> probe.isForExport() ? Optional.empty() : Optional.of(probe.temporaryFile())));
    }

    /** A large file, if a skim passes all of it. */
    private Optional<Known> skimmed() {
        try {
            return Optional.of(content)
                    .filter(large -> large.size() > Probe.SMALL_BYTES)
                    .map(large -> start())
                    .filter(Skimming::isNeeded)
                    .flatMap(skimming -> probe.remember(skimming, Verdict.class, () -> new Verdict(skimming.receipt()))
                            .receipt
                            .map(whole -> new Known(skimming.file().with(whole), Optional.of(skimming))));
        } catch (DiagnosticException unsettled) {
            // The rest of the file may settle it, as it does the number of tables.
            return Optional.empty();
        }
    }

    private Known surveyed() {
        return new Known(
                probe.remember(key, DelimitedFile.class, () -> DelimitedFile.survey(content, reading)),
                Optional.empty());
    }

    private Source asItIs(DelimitedFile file, SourceFile source, Path stored) {
        return new Source.Csv(
                source,
                stored,
                reading.quote(),
                Math.toIntExact(file.table().above()),
                file.table().header(),
                probe.isForExport() ? file.linesAbove() : List.of());
    }

    private Source cleaned(DelimitedFile file, SourceFile source, boolean partial) {
        if (content.size() > Probe.SMALL_BYTES && file.hasCleanRows() && !probe.isForExport()) {
            // Much quicker than handing the engine cell after cell.
            Path copy = probe.remember(List.of("rows", key), Path.class, () -> file.copyRows(probe.temporaryFile()));
            return new Source.Csv(source, copy, reading.quote(), 0, List.of(), List.of());
        }
        return GridTable.supplied(
                source,
                "the rows of " + Words.quote(content.shown())
                        + ", which is not plain UTF-8 text with a header and rows of one length",
                partial,
                file::rows);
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
}
