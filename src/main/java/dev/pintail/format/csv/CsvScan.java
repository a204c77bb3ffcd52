package dev.pintail.format.csv;

import dev.pintail.diagnostic.DiagnosticException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One pass over some CSV files, shared among threads chunk by chunk. They tokenize in parallel, and take turns for whatever
 * depends on earlier lines.
 */
public final class CsvScan implements AutoCloseable {
    /** The settings by which tests cut small files into many chunks, and read them on many threads. */
    public record Settings(int chunkBytes, int threads) {
        private static final int USUAL_CHUNK = 1 << 20;
        private static volatile Settings current =
                new Settings(USUAL_CHUNK, Runtime.getRuntime().availableProcessors());

        /** The size of a file that would have as many chunks by default. */
        public long asUsual(long bytes) {
            return bytes * (USUAL_CHUNK / chunkBytes);
        }

        public static Settings current() {
            return current;
        }

        public static void use(Settings settings) {
            current = settings;
        }
    }

    private static final int ROWS_A_BATCH = 2048;
    /** A batch has a fixed cost for each column, so a wide file needs larger chunks to fill its batches. */
    private static final int CELLS_A_CHUNK = 256;

    private static final int MOST_GROWTH = 32;

    /** What is done with one file's chunks, in their order. */
    interface FilePass {
        ChunkInput input();

        /** Leaves in the chunk just the rows that are to be used. */
        void select(CsvChunk chunk);

        RuntimeException unreadable(IOException e);
    }

    /** Is notified when a scan ends or fails. */
    interface Listener {
        /** @param received the rows that the cursors have counted */
        default void ended(long received) {}

        default void failed(DiagnosticException problem) {}
    }

    /** One thread's state in the scan. */
    public static final class Cursor {
        private final CsvInput.Buffer buffer = new CsvInput.Buffer();
        private boolean holding;
        private boolean startsFile;
        private int received;

        /** Counts rows of the chunk that the engine has been given. */
        public void countReceived(int rows) {
            received += rows;
        }

        public CsvChunk chunk() {
            return buffer.chunk;
        }
    }

    private final int files;
    private final IntFunction<FilePass> passes;
    private final long size;
    private final int largest;
    private final Listener listener;

    private final Object reading = new Object();
    private @Nullable FilePass open;
    private int nextFile;
    private long chunks;
    private boolean closedEarly;
    private int chunksInUse;
    private long received;

    /** The next chunk's size in bytes, chosen so that its last batch of rows is nearly full. */
    private volatile int wanted;

    private volatile double progress;
    private volatile @Nullable RuntimeException failure;
    private long turn;
    private long bytes;
    private long rows;
    private long rowsInFile;

    /** @param size of all the files */
    CsvScan(int files, IntFunction<FilePass> passes, long size, int width) {
        this(files, passes, size, width, new Listener() {});
    }

    CsvScan(int files, IntFunction<FilePass> passes, long size, int width, Listener listener) {
        this.listener = listener;
        this.files = files;
        this.passes = passes;
        this.size = size;
        this.largest = Settings.current().chunkBytes() * Math.min(MOST_GROWTH, 1 + width / CELLS_A_CHUNK);
        this.wanted = largest;
    }

    /** The share of the files that has been read. */
    public double progress() {
        return progress;
    }

    /**
     * Fills the cursor's chunk with the next rows, of which there may be none. False once all files have ended.
     *
     * @throws DiagnosticException on every thread, once one has met a fault
     */
    public boolean next(Cursor cursor) {
        try {
            FilePass pass = read(cursor);
            if (pass != null) {
                pass.input().guess(cursor.buffer);
                CsvChunk chunk = cursor.chunk();
                Runnable select = () -> select(pass, cursor.buffer);
                // A whole file rests on no other chunk, so only its rows' numbers must wait.
                inTurn(chunk, cursor.startsFile && chunk.endsFile ? doneNow(select) : select);
            }
            return pass != null;
        } catch (RuntimeException e) {
            throw fail(e);
        } catch (Error e) {
            fail(new IllegalStateException(e));
            throw e;
        }
    }

    private @Nullable FilePass read(Cursor cursor) {
        CsvInput.Buffer buffer = cursor.buffer;
        synchronized (reading) {
            throwIfFailed();
            received += cursor.received;
            cursor.received = 0;
            chunksInUse -= cursor.holding ? 1 : 0;
            cursor.holding = open != null || nextFile < files;
            if (!cursor.holding) {
                if (chunksInUse == 0 && !closedEarly) {
                    listener.ended(received);
                }
                return null;
            }
            chunksInUse++;
            cursor.startsFile = open == null;
            FilePass pass = open == null ? passes.apply(nextFile++) : open;
            open = pass;
            pass.input().read(buffer, wanted);
            buffer.chunk.number = chunks++;
            buffer.chunk.file = nextFile - 1;
            if (buffer.chunk.endsFile) {
                open = null;
                pass.input().close();
            }
            return pass;
        }
    }

    private void throwIfFailed() {
        RuntimeException met = failure;
        if (met != null) {
            throw met;
        }
    }

    /** Returns the first failure. */
    private synchronized RuntimeException fail(RuntimeException e) {
        RuntimeException first = failure == null ? e : failure;
        failure = first;
        if (first instanceof DiagnosticException problem) {
            listener.failed(problem);
        }
        notifyAll();
        return first;
    }

    private static void select(FilePass pass, CsvInput.Buffer buffer) {
        try {
            pass.input().settle(buffer);
        } catch (IOException e) {
            throw pass.unreadable(e);
        }
        pass.select(buffer.chunk);
    }

    /** Runs the work now but defers its failure, so that the earliest file's error is the one reported. */
    private static Runnable doneNow(Runnable work) {
        try {
            work.run();
            return () -> {};
        } catch (DiagnosticException e) {
            return () -> {
                throw e;
            };
        }
    }

    private synchronized void inTurn(CsvChunk chunk, Runnable work) {
        try {
            while (failure == null && turn != chunk.number) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        throwIfFailed();
        work.run();
        chunk.firstRow = rows;
        chunk.firstRowInFile = rowsInFile;
        rows += chunk.rows();
        rowsInFile = chunk.endsFile ? 0 : rowsInFile + chunk.rows();
        bytes += chunk.length;
        long batch = Math.max(1, bytes * ROWS_A_BATCH / Math.max(1, rows));
        wanted = batch < largest ? (int) (largest / batch * batch * 99 / 100) : largest;
        progress = Math.min(1, (double) bytes / (double) size);
        turn++;
        notifyAll();
    }

    /** Runs all chunks through their passes and discards the rows. Larger inputs use more threads. */
    void drain() {
        Runnable work = () -> {
            Cursor cursor = new Cursor();
            boolean more = true;
            while (more) {
                more = next(cursor);
            }
        };
        List<CompletableFuture<Void>> others = new ArrayList<>();
        try {
            for (long i = 1; i < Math.min(Settings.current().threads(), size / largest / 2); i++) {
                others.add(CompletableFuture.runAsync(work, task -> {
                    Thread thread = new Thread(task, "pintail-scan");
                    thread.setDaemon(true);
                    thread.start();
                }));
            }
            work.run();
            others.forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            throwIfFailed();
            throw e;
        } finally {
            close();
        }
    }

    /** Ends the scan. Threads that ask for more get no further chunks. */
    @Override
    public void close() {
        synchronized (reading) {
            closedEarly |= open != null || nextFile < files;
            nextFile = files;
            if (open != null) {
                open.input().close();
                open = null;
            }
        }
    }
}
