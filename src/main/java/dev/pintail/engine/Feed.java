package dev.pintail.engine;

import dev.pintail.format.Piece;
import dev.pintail.format.Skim;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunctionState;
import org.jspecify.annotations.Nullable;

/** Hands a skimmed file's cells to a query, on all threads and without copying them. Rows have their index, but no order. */
final class Feed implements DuckDBTableFunctionState {
    /** A column after the file's own, which is worked out from earlier ones. */
    record Derived(Kernel kernel, long constant, List<Integer> operands) {}

    private final Skim skim;
    private final int width;
    private final List<Derived> derived;
    private final int[] wanted;

    /** The wanted columns, and those that they are worked out from. */
    private final BitSet needed = new BitSet();

    private final @Nullable CsvSink sink;
    private final DoubleConsumer progress;

    /** @param wanted the columns of the query; the one after all others is the row's index */
    Feed(Skim skim, int width, List<Derived> derived, int[] wanted, @Nullable CsvSink sink, DoubleConsumer progress) {
        this.skim = skim;
        this.width = width;
        this.derived = derived;
        this.wanted = wanted;
        this.sink = sink;
        this.progress = progress;
        Arrays.stream(wanted).forEach(needed::set);
        if (needed.cardinality() != wanted.length) {
            throw new IllegalStateException("the engine asks for a column twice");
        }
        for (int i = derived.size() - 1; i >= 0; i--) {
            if (needed.get(width + i)) {
                derived.get(i).operands.forEach(needed::set);
            }
        }
    }

    /** What one thread is at. */
    static final class Lane {
        /** The memory of the columns that the query has no vector for. */
        private final Map<Integer, ByteBuffer> spare = new HashMap<>();

        private @Nullable Piece piece;
        private long[] cells = new long[0];
        private boolean begun;
        private int done;
    }

    /** Returns the number of rows, which is 0 at the end. DuckDB is done with a lane's last rows when it asks for more. */
    int fill(Lane lane, DuckDBDataChunkWriter chunk) throws Skim.Odd, IOException {
        Piece piece = lane.piece == null ? skim.newPiece() : lane.piece;
        lane.piece = piece;
        while (!lane.begun || lane.done == piece.rows()) {
            if (!advance(lane, piece)) {
                return 0;
            }
        }
        int capacity = (int) chunk.capacity();
        int count = Math.min(piece.rows() - lane.done, capacity);
        lane.cells = lane.cells.length < count ? new long[capacity] : lane.cells;
        Vector[] vectors = new Vector[width + derived.size() + 1];
        for (int i = 0; i < wanted.length; i++) {
            vectors[wanted[i]] = Vector.of(chunk.vector(i));
        }
        for (int column = needed.nextSetBit(0); column >= 0; column = needed.nextSetBit(column + 1)) {
            if (vectors[column] == null) {
                vectors[column] =
                        Vector.in(lane.spare.computeIfAbsent(column, unused -> Vector.allocate(capacity)), capacity);
            }
            if (column < width) {
                piece.locate(column, lane.done, count, lane.cells);
                refer(vectors[column], piece.address(), lane.cells, count);
            } else if (column < width + derived.size()) {
                derive(derived.get(column - width), vectors, vectors[column], count);
            } else {
                number(vectors[column], piece.firstRow() + lane.done, count);
            }
        }
        lane.done += count;
        return count;
    }

    private boolean advance(Lane lane, Piece piece) throws Skim.Odd, IOException {
        if (lane.begun && sink != null) {
            sink.end(piece);
        }
        lane.begun = skim.next(piece);
        if (lane.begun) {
            lane.done = 0;
            progress.accept(skim.progress());
            if (sink != null) {
                sink.begin(piece);
            }
        }
        return lane.begun;
    }

    private static void derive(Derived column, Vector[] all, Vector result, int count) {
        Vector[] operands = new Vector[column.operands.size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = all[column.operands.get(i)];
        }
        column.kernel.apply(column.constant, operands, result, count);
    }

    private static void number(Vector vector, long first, int count) {
        for (int row = 0; row < count; row++) {
            vector.setLong(row, first + row);
        }
    }

    private static void refer(Vector vector, long bytes, long[] cells, int count) {
        long text = vector.data();
        for (int row = 0; row < count; row++, text += Vector.TEXT) {
            Vector.refer(text, bytes + (int) cells[row], (int) (cells[row] >>> Integer.SIZE));
        }
    }

    @Override
    public void close() {
        skim.close();
    }
}
