package dev.pintail.engine.vector;

import dev.pintail.diagnostic.Futures;
import dev.pintail.engine.WorkerThreads;
import dev.pintail.format.csv.CsvScan;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Has another thread read and split a scan's next chunk, while the one thread that keeps the rows' order works on the last. */
final class ReadAhead implements AutoCloseable {
    /** A query that wants only the first rows has ended before so many chunks. */
    private static final int CHUNKS_BEFORE = 4;

    private final CsvScan scan;
    private CsvScan.Cursor spare = new CsvScan.Cursor();
    private @Nullable ExecutorService reader;
    private @Nullable CompletableFuture<Boolean> filling;
    private long chunks;

    ReadAhead(CsvScan scan) {
        this.scan = scan;
    }

    /** The cursor that holds the next chunk, or null at the end. The given one is filled again. */
    CsvScan.@Nullable Cursor next(CsvScan.Cursor used) {
        CsvScan.Cursor full = used;
        if (filling == null) {
            if (!scan.next(used)) {
                return null;
            }
        } else if (Futures.await(filling)) {
            full = spare;
            spare = used;
        } else {
            // The scan ends once it has every cursor back.
            filling = null;
            return next(used);
        }
        if (++chunks >= CHUNKS_BEFORE) {
            CsvScan.Cursor empty = spare;
            reader = reader == null ? Executors.newSingleThreadExecutor(WorkerThreads.named("read")) : reader;
            filling = CompletableFuture.supplyAsync(() -> scan.next(empty), reader);
        }
        return full;
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.shutdown();
        }
    }
}
