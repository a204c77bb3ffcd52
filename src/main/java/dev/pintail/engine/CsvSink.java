package dev.pintail.engine;

import dev.pintail.format.CsvChunk;
import dev.pintail.sql.Script;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of a {@link Feed} in their order, though threads bring them in any. DuckDB's own writer keeps the
 * order of a function's rows only by running the whole query on one thread.
 */
final class CsvSink implements AutoCloseable {
    /** With so many chunks waiting for an earlier one, a thread pauses. Not for good, since the query may have failed. */
    private static final int MOST_WAITING = 16;

    private static final int MOST_PAUSES = 4;
    private static final int PAUSE_MILLIS = 50;

    private final FileChannel file;
    private final Script.Sink target;
    private final List<Share> open = new ArrayList<>();
    private final Map<Long, CsvLines> waiting = new HashMap<>();
    private final Deque<CsvLines> spare = new ArrayDeque<>();
    private long written;
    private long rows;

    /** What has come of a chunk's rows so far. */
    private static final class Share {
        final CsvChunk chunk;
        final long end;
        final CsvLines lines;
        long reached;

        Share(CsvChunk chunk, CsvLines lines) {
            this.chunk = chunk;
            this.reached = chunk.firstRow();
            this.end = chunk.firstRow() + chunk.rows();
            this.lines = lines;
        }
    }

    CsvSink(Script.Sink target) throws IOException {
        Path path = Files.writeString(Path.of(target.path()), target.header());
        this.file = FileChannel.open(path, StandardOpenOption.APPEND);
        this.target = target;
    }

    synchronized void begin(CsvChunk chunk) {
        open.add(new Share(chunk, spare.isEmpty() ? new CsvLines(target) : spare.pop()));
    }

    /** @param indexes each row's in its file */
    void add(Vector indexes, Vector[] columns, int count) {
        Share share = share(indexes.getLong(0), count);
        long reached = share.reached;
        boolean ordered = true;
        for (int row = 0; row < count; row++) {
            ordered &= reached <= indexes.getLong(row);
            reached = indexes.getLong(row);
        }
        if (!ordered || reached >= share.end) {
            throw new IllegalStateException("the engine has changed the order of rows");
        }
        share.reached = reached;
        share.lines.add(share.chunk, indexes, columns, count);
    }

    private synchronized Share share(long index, int count) {
        rows += count;
        for (Share share : open) {
            if (share.reached <= index && index < share.end) {
                return share;
            }
        }
        throw new IllegalStateException("the engine has held rows back");
    }

    /** For a chunk whose rows have all left the query. */
    void end(CsvChunk chunk) throws IOException {
        for (CsvLines lines = finish(chunk.number()); lines != null; lines = following(lines)) {
            for (ByteBuffer bytes = lines.drain(); bytes.hasRemaining(); ) {
                file.write(bytes);
            }
        }
    }

    /** Returns the lines whose turn it is, unless another thread is writing those. */
    private synchronized @Nullable CsvLines finish(long number) throws InterruptedIOException {
        Share share = open.stream()
                .filter(each -> each.chunk.number() == number)
                .findFirst()
                .orElseThrow();
        open.remove(share);
        waiting.put(number, share.lines);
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

    private synchronized @Nullable CsvLines following(CsvLines done) {
        spare.push(done);
        notifyAll();
        return waiting.remove(++written);
    }

    /** The number of rows, once the query has ended. */
    synchronized long rows() {
        if (!open.isEmpty() || !waiting.isEmpty()) {
            throw new IllegalStateException("the engine has not read to the end");
        }
        return rows;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
