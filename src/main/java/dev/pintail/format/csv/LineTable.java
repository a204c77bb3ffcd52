package dev.pintail.format.csv;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.format.encoding.Encoding;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A UTF-8 file in another format than delimited text, whose records do not span lines. Its chunks are split on all threads. The
 * scan fails if the file is not as its first records had suggested.
 */
public final class LineTable implements TextTable {
    /** Splits some whole lines into records. */
    public interface Splitter {
        /** @throws IOException if the lines are broken, or not of the expected form */
        void split(byte[] lines, IntPredicate wanted, Records records) throws IOException;
    }

    /** Takes the cells of a chunk's records. A cell that is not set is None. */
    public static final class Records {
        private final CsvChunk chunk;
        private final long[] cells;

        private Records(CsvChunk chunk, int width) {
            this.chunk = chunk;
            this.cells = new long[width];
            Arrays.fill(cells, CsvChunk.MISSING);
        }

        /** Sets a cell to some bytes of the lines. */
        public void set(int column, int from, int to) {
            cells[column] = CsvChunk.span(from, to);
        }

        public void set(int column, byte[] text) {
            cells[column] = chunk.store(text);
        }

        public void endRecord() {
            for (int column = 0; column < cells.length; column++) {
                chunk.addSpan(cells[column]);
                cells[column] = CsvChunk.MISSING;
            }
            chunk.addRecordOfSpans(cells.length, 0, 0);
        }
    }

    private static final int[] NO_MARKS = new int[2];

    private final FileContent content;
    private final int width;
    private final Splitter splitter;
    private volatile long rows = -1;
    private volatile @Nullable Diagnostic failure;

    public LineTable(FileContent content, int width, Splitter splitter) {
        this.content = content;
        this.width = width;
        this.splitter = splitter;
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public long size() {
        return content.size();
    }

    @Override
    public boolean isPacked() {
        return content.isPacked();
    }

    @Override
    public boolean hasSeveralFiles() {
        return false;
    }

    @Override
    public boolean isSpeltWith(char delimiter) {
        return false;
    }

    @Override
    public Optional<Diagnostic> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public CsvScan open(IntPredicate wanted) {
        return new CsvScan(1, unused -> new Pass(wanted), size(), width, new CsvScan.Listener() {
            @Override
            public void ended(long received) {
                Receipt.requireReceived(content.shown(), rows, received);
            }

            @Override
            public void failed(DiagnosticException problem) {
                failure = problem.diagnostics().get(0);
            }
        });
    }

    /** The number of records; empty if the file is not as expected. This takes a pass unless a scan has already read it. */
    public OptionalLong rows() {
        try {
            if (rows < 0 && failure == null) {
                new CsvScan(1, unused -> new Pass(column -> false), size(), width).drain();
            }
            return rows < 0 ? OptionalLong.empty() : OptionalLong.of(rows);
        } catch (DiagnosticException reportedByAnExactPlan) {
            return OptionalLong.empty();
        }
    }

    private final class Pass implements CsvScan.FilePass, ChunkInput {
        private final IntPredicate wanted;
        private final CsvInput lines =
                new CsvInput(content, CsvDialect.uncut(new Encoding(StandardCharsets.UTF_8, false)), 1, 0);
        private long seen;

        Pass(IntPredicate wanted) {
            this.wanted = wanted;
        }

        @Override
        public ChunkInput input() {
            return this;
        }

        @Override
        public void read(CsvInput.Buffer buffer, int bytes) {
            lines.read(buffer, bytes);
        }

        @Override
        public void guess(CsvInput.Buffer buffer) {
            CsvChunk chunk = buffer.chunk;
            chunk.clearRecords(NO_MARKS, (byte) 0, CsvChunk.NO_REGULAR_ROWS);
            try {
                if (buffer.unread == null) {
                    new Utf8Validator().check(chunk.address(), chunk.length);
                    splitter.split(chunk.copy(0, chunk.length), wanted, new Records(chunk, width));
                }
            } catch (IOException e) {
                buffer.unread = e;
            }
        }

        @Override
        public void settle(CsvInput.Buffer buffer) throws IOException {
            if (buffer.unread != null) {
                throw buffer.unread;
            }
        }

        @Override
        public void select(CsvChunk chunk) {
            seen += chunk.rows();
            if (chunk.endsFile) {
                rows = seen;
            }
        }

        @Override
        public RuntimeException unreadable(IOException e) {
            return content.failure("is not as its first lines had suggested.").error();
        }

        @Override
        public void close() {
            lines.close();
        }
    }
}
