package dev.pintail.engine.vector;

import dev.pintail.engine.RowCounters;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.WorkerThreads;
import dev.pintail.engine.output.BlockFileWriter;
import dev.pintail.format.csv.CsvChunk;
import dev.pintail.format.csv.CsvScan;
import dev.pintail.sql.RunScript;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of a {@link CsvTableFunction} in their order, though threads bring them in any. DuckDB's own writer keeps the
 * order of a function's rows only by running the whole query on one thread.
 */
final class CsvSink implements AutoCloseable {
    /** A thread pauses when this many chunks wait for an earlier one. The pause is limited, as the query may have failed. */
    private static final int MOST_WAITING = 16;

    private static final int MOST_PAUSES = 4;
    private static final int PAUSE_MILLIS = 50;

    private final BlockFileWriter file;
    private final BlockFileWriter.Block between;
    private final RunScript.Sink target;
    private final List<OpenChunk> open = new ArrayList<>();
    private final Map<Long, Finished> waiting = new HashMap<>();
    private final Deque<CsvLineEncoder> spare = new ArrayDeque<>();
    private final LongAdder escapedRows;
    private final @Nullable KeptLines kept;
    private long written;
    private long rows;
    /** Read and set by the thread whose turn it is. */
    private boolean begun;

    private record Finished(CsvLineEncoder lines, BlockFileWriter.Block block) {}

    /** A chunk whose rows are still arriving, with the lines encoded so far. */
    private static final class OpenChunk {
        final CsvChunk chunk;
        final long end;
        final CsvLineEncoder lines;
        long reached;

        OpenChunk(CsvChunk chunk, CsvLineEncoder lines) {
            this.chunk = chunk;
            this.reached = chunk.firstRow();
            this.end = chunk.firstRow() + chunk.rows();
            this.lines = lines;
        }
    }

    CsvSink(RunScript.Sink target, RowCounters counters) throws IOException {
        this.escapedRows = target.formulaCounter().isPresent()
                ? counters.get(target.formulaCounter().getAsLong())
                : new LongAdder();
        this.file = new BlockFileWriter(Path.of(target.path()), target.gzip());
        this.between = file.prepare(target.framing().between());
        this.target = target;
        this.kept = target.sorted() ? new KeptLines() : null;
    }

    void start() throws IOException {
        file.start();
        file.append(file.prepare(target.framing().header()));
    }

    synchronized void begin(CsvChunk chunk) {
        open.add(new OpenChunk(chunk, encoder()));
    }

    private synchronized CsvLineEncoder encoder() {
        return spare.isEmpty() ? new CsvLineEncoder(target, escapedRows) : spare.pop();
    }

    private synchronized void release(CsvLineEncoder drained) {
        spare.push(drained);
    }

    /**
     * @param indexes each row's in its file
     * @param places takes each line's among the {@link KeptLines}, if the output is sorted
     */
    void add(Vector indexes, Vector[] columns, Vector places, int count) {
        OpenChunk pending = pending(indexes.getLong(0), count);
        long reached = pending.reached;
        boolean ordered = true;
        for (int row = 0; row < count; row++) {
            ordered &= reached <= indexes.getLong(row);
            reached = indexes.getLong(row);
        }
        if (!ordered || reached >= pending.end) {
            throw new IllegalStateException("the engine has changed the order of rows");
        }
        pending.reached = reached;
        CsvLineEncoder lines = pending.lines;
        lines.add(pending.chunk, indexes, columns, count);
        for (int row = 0; kept != null && row < count; row++) {
            places.setLong(row, KeptLines.place(pending.chunk.number(), lines.startOf(row), lines.startOf(row + 1)));
        }
    }

    private synchronized OpenChunk pending(long index, int count) {
        rows += count;
        for (OpenChunk pending : open) {
            if (pending.reached <= index && index < pending.end) {
                return pending;
            }
        }
        throw new IllegalStateException("the engine has held rows back");
    }

    /** For a chunk whose rows have all left the query. */
    void end(CsvChunk chunk) throws IOException {
        CsvLineEncoder lines = close(chunk.number());
        if (kept == null) {
            write(chunk.number(), lines);
        } else {
            kept.add(chunk.number(), lines.drainWhole());
            release(lines);
        }
    }

    /** Writes the kept lines in the order of their places, once the query has ended. */
    void writeSorted(List<long[]> places, TaskMonitor monitor) throws IOException {
        AtomicInteger taken = new AtomicInteger();
        try {
            WorkerThreads.onEach("write", CsvScan.Settings.current().threads(), () -> {
                try {
                    for (int batch; (batch = taken.getAndIncrement()) < places.size(); ) {
                        monitor.stopIfCancelled();
                        CsvLineEncoder lines = encoder();
                        Objects.requireNonNull(kept).copy(places.get(batch), lines);
                        write(batch, lines);
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                } finally {
                    taken.set(places.size());
                }
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Has the lines written after those of all lower numbers. */
    private void write(long number, CsvLineEncoder lines) throws IOException {
        Finished own = new Finished(lines, file.prepare(lines.drain()));
        for (Finished next = queue(number, own); next != null; next = following(next.lines)) {
            if (next.block.bytes().hasRemaining()) {
                if (begun) {
                    file.append(between);
                }
                file.append(next.block);
                begun = true;
            }
        }
    }

    private synchronized CsvLineEncoder close(long number) {
        OpenChunk pending = open.stream()
                .filter(each -> each.chunk.number() == number)
                .findFirst()
                .orElseThrow();
        open.remove(pending);
        return pending.lines;
    }

    /** Queues a chunk's lines, and returns those that are next in order unless another thread is already writing. */
    private synchronized @Nullable Finished queue(long number, Finished lines) throws InterruptedIOException {
        waiting.put(number, lines);
        try {
            for (int pauses = 0;
                    pauses < MOST_PAUSES && waiting.size() > MOST_WAITING && !waiting.containsKey(written);
                    pauses++) {
                wait(PAUSE_MILLIS);
            }
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
        return waiting.remove(written);
    }

    private synchronized @Nullable Finished following(CsvLineEncoder done) {
        spare.push(done);
        notifyAll();
        return waiting.remove(++written);
    }

    /** Ends the file once the query has, and returns the number of rows. */
    synchronized long finish() throws IOException {
        if (!open.isEmpty() || !waiting.isEmpty()) {
            throw new IllegalStateException("the engine has not read to the end");
        }
        file.append(file.prepare(
                (begun ? target.framing().afterLast() : "") + target.framing().footer()));
        file.finish();
        return rows;
    }

    @Override
    public void close() throws IOException {
        if (kept != null) {
            kept.close();
        }
        file.close();
    }
}
