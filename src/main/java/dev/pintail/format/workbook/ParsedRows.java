package dev.pintail.format.workbook;

import dev.pintail.diagnostic.Futures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A sheet's rows, which another thread parses once while any number of passes go through them. */
final class ParsedRows {
    private static final int BATCH = 512;

    /** Some rows, and the promise of those after them. The last batch has none. */
    private record Batch(List<SheetRows.Row> rows, CompletableFuture<Batch> next) {}

    private final CompletableFuture<Batch> first = new CompletableFuture<>();
    private volatile boolean stopped;

    ParsedRows(Supplier<Workbook> opener, Workbook.Sheet sheet, boolean zeroIsNoResult) {
        Thread parser = new Thread(() -> parse(opener, sheet, zeroIsNoResult), "pintail-sheet");
        parser.setDaemon(true);
        parser.start();
    }

    private void parse(Supplier<Workbook> opener, Workbook.Sheet sheet, boolean zeroIsNoResult) {
        CompletableFuture<Batch> pending = first;
        List<SheetRows.Row> batch = new ArrayList<>();
        try (Workbook workbook = opener.get();
                SheetRows rows = workbook.rows(sheet, zeroIsNoResult)) {
            for (SheetRows.Row row; (row = rows.next()) != null; ) {
                if (stopped) {
                    throw new IllegalStateException("a pass goes further than the first one did");
                }
                batch.add(row);
                if (batch.size() == BATCH) {
                    pending = publish(pending, batch);
                    batch = new ArrayList<>();
                }
            }
        } catch (RuntimeException | Error e) {
            // A pass meets the failure only if it needs the rows from there on.
            publish(pending, batch).completeExceptionally(e);
            return;
        }
        publish(pending, batch).complete(new Batch(List.of(), first));
    }

    private static CompletableFuture<Batch> publish(CompletableFuture<Batch> pending, List<SheetRows.Row> rows) {
        if (rows.isEmpty()) {
            return pending;
        }
        CompletableFuture<Batch> next = new CompletableFuture<>();
        pending.complete(new Batch(rows, next));
        return next;
    }

    /** Ends the parsing, once no pass needs further rows than the last one did. */
    void stop() {
        stopped = true;
    }

    /** Each row is a copy, which the pass may change. */
    SheetRows pass() {
        return new SheetRows() {
            private CompletableFuture<Batch> next = first;
            private Iterator<Row> rows = Collections.emptyIterator();

            @Override
            public @Nullable Row next() {
                if (!rows.hasNext()) {
                    Batch batch = Futures.await(next);
                    if (batch.rows.isEmpty()) {
                        return null;
                    }
                    rows = batch.rows.iterator();
                    next = batch.next;
                }
                Row row = rows.next();
                return new Row(row.number(), row.hidden(), new ArrayList<>(row.values()));
            }
        };
    }
}
