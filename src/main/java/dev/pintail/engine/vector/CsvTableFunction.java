package dev.pintail.engine.vector;

import dev.pintail.format.csv.CsvChunk;
import dev.pintail.format.csv.CsvScan;
import dev.pintail.format.csv.TextTable;
import dev.pintail.format.memory.Memory;
import dev.pintail.plan.expr.Type;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunctionState;
import org.jspecify.annotations.Nullable;

/** A table function that hands a scan's cells to DuckDB without copying. Rows carry their index in the file. */
final class CsvTableFunction implements DuckDBTableFunctionState {
    /** A column after the file's own, which is worked out from earlier ones. */
    record Derived(VectorFunction kernel, long constant, List<Integer> operands) {}

    private final CsvScan scan;
    private final int width;
    /** The number of the table's own columns: its cells and, for several files, the file and row numbers. */
    private final int own;

    private final List<Derived> derived;
    private final int[] wanted;

    /** The wanted columns, and those that they are worked out from. */
    private final BitSet needed = new BitSet();

    private final @Nullable CsvSink sink;
    private final @Nullable ReadAhead ahead;
    private final DoubleConsumer progress;

    /** @param wanted the columns of the query; the one after all others is the row's index */
    CsvTableFunction(
            @Nullable CsvScan shared,
            TextTable table,
            List<Derived> derived,
            int[] wanted,
            @Nullable CsvSink sink,
            boolean inOrder,
            DoubleConsumer progress) {

        this.width = table.width();
        this.own = types(table).size();
        this.derived = derived;
        this.wanted = wanted;
        this.sink = sink;
        this.progress = progress;
        Arrays.stream(wanted).forEach(needed::set);
        if (needed.cardinality() != wanted.length) {
            throw new IllegalStateException("the engine asks for a column twice");
        }
        for (int i = derived.size() - 1; i >= 0; i--) {
            if (needed.get(own + i)) {
                derived.get(i).operands.forEach(needed::set);
            }
        }
        this.scan = shared == null ? table.open(needed::get) : shared;
        this.ahead = inOrder && sink == null && CsvScan.Settings.current().threads() > 1 ? new ReadAhead(scan) : null;
    }

    /** Of the columns that come from the table itself. */
    static List<Type> types(TextTable table) {
        List<Type> types = new ArrayList<>(Collections.nCopies(table.width(), Type.TEXT));
        types.addAll(Collections.nCopies(table.hasSeveralFiles() ? 2 : 0, Type.INTEGER));
        return types;
    }

    /** One thread's position in the scan. */
    static final class Worker {
        /** The memory of the columns that the query has no vector for. */
        private final Map<Integer, ByteBuffer> spare = new HashMap<>();

        private CsvScan.Cursor cursor = new CsvScan.Cursor();
        private long[] cells = new long[0];
        private boolean begun;
        private int done;
    }

    /** Returns the number of rows, which is 0 at the end. DuckDB is done with a worker's last rows when it asks for more. */
    int fill(Worker worker, DuckDBDataChunkWriter batch) throws IOException {
        while (!worker.begun || worker.done == worker.cursor.chunk().rows()) {
            if (!advance(worker)) {
                return 0;
            }
        }
        CsvChunk chunk = worker.cursor.chunk();
        int capacity = (int) batch.capacity();
        int count = Math.min(chunk.rows() - worker.done, capacity);
        worker.cells = worker.cells.length < count ? new long[capacity] : worker.cells;
        Vector[] vectors = new Vector[own + derived.size() + 1];
        for (int i = 0; i < wanted.length; i++) {
            vectors[wanted[i]] = Vector.of(batch.vector(i));
        }
        for (int column = needed.nextSetBit(0); column >= 0; column = needed.nextSetBit(column + 1)) {
            if (vectors[column] == null) {
                vectors[column] =
                        Vector.in(worker.spare.computeIfAbsent(column, unused -> Vector.allocate(capacity)), capacity);
            }
            Vector vector = vectors[column];
            if (column < width) {
                boolean missing = chunk.locate(column, worker.done, count, worker.cells);
                refer(vector, chunk.address(), worker.cells, count);
                for (int row = 0; missing && row < count; row++) {
                    if (worker.cells[row] == CsvChunk.MISSING) {
                        vector.setNull(row);
                    }
                }
            } else if (column == width && own > width) {
                number(vector, chunk.file(), 0, count);
            } else if (column < own) {
                number(vector, chunk.firstRowInFile() + worker.done, 1, count);
            } else if (column < own + derived.size()) {
                derive(derived.get(column - own), vectors, vector, count);
            } else {
                number(vector, chunk.firstRow() + worker.done, 1, count);
            }
        }
        worker.done += count;
        worker.cursor.countReceived(count);
        return count;
    }

    private boolean advance(Worker worker) throws IOException {
        CsvChunk chunk = worker.cursor.chunk();
        if (worker.begun && sink != null) {
            sink.end(chunk);
        }
        if (ahead == null) {
            worker.begun = scan.next(worker.cursor);
        } else {
            CsvScan.Cursor next = ahead.next(worker.cursor);
            worker.begun = next != null;
            worker.cursor = next == null ? worker.cursor : next;
        }
        if (worker.begun) {
            worker.done = 0;
            progress.accept(scan.progress());
            if (sink != null) {
                sink.begin(chunk);
            }
        }
        return worker.begun;
    }

    private static void derive(Derived column, Vector[] all, Vector result, int count) {
        Vector[] operands = new Vector[column.operands.size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = all[column.operands.get(i)];
        }
        column.kernel.apply(column.constant, operands, result, count);
    }

    private static void number(Vector vector, long first, int step, int count) {
        long data = vector.data();
        long next = first;
        for (int row = 0; row < count; row++, next += step) {
            Memory.putLong(data + (long) row * Long.BYTES, next);
        }
    }

    private static void refer(Vector vector, long bytes, long[] cells, int count) {
        long text = vector.data();
        for (int row = 0; row < count; row++, text += Vector.TEXT) {
            Vector.refer(text, bytes + CsvChunk.start(cells[row]), CsvChunk.length(cells[row]));
        }
    }

    @Override
    public void close() {
        scan.close();
        if (ahead != null) {
            ahead.close();
        }
    }
}
