package dev.pintail.format.layout;

import dev.pintail.format.RawRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Per-column statistics of the data rows read so far. The first rows serve as a sample. */
@SuppressWarnings("EnumOrdinal") // Arrays, since this runs for every cell.
public final class ColumnStatistics {
    static final int SAMPLE_ROWS = 100;

    private final List<Counts> columns = new ArrayList<>();
    private long rows;
    private long sampled;
    private long loneCells;
    private long lastSampledLine;

    private static final class Counts {
        final long[] shapes = new long[CellShape.values().length];
        final Map<Class<?>, long[]> classes = new HashMap<>();
        boolean used;

        /** Caches the latest entry of the map, which most cells need again. */
        Class<?> latestClass = Void.class;

        long[] latestCount = new long[1];
    }

    private Counts column(int index) {
        while (columns.size() <= index) {
            columns.add(new Counts());
        }
        return columns.get(index);
    }

    /** A copy with the same sample and a row count of zero. */
    ColumnStatistics withoutRows() {
        ColumnStatistics copy = new ColumnStatistics();
        copy.sampled = sampled;
        copy.loneCells = loneCells;
        for (int i = 0; i < columns.size(); i++) {
            System.arraycopy(columns.get(i).shapes, 0, copy.column(i).shapes, 0, CellShape.values().length);
            copy.column(i).used = columns.get(i).used;
        }
        return copy;
    }

    boolean hasSample() {
        return sampled >= SAMPLE_ROWS;
    }

    void add(RawRecord row) {
        lastSampledLine = !hasSample() ? row.line() : lastSampledLine;
        update(row, 1);
    }

    /** Counts rows after the sample that hold only text, all of it in columns that are {@link #isUsed}. */
    void addPlain(int count) {
        rows += count;
    }

    void remove(RawRecord row) {
        update(row, -1);
    }

    private void update(RawRecord row, int sign) {
        boolean inSample = row.line() <= lastSampledLine;
        rows += sign;
        sampled += inSample ? sign : 0;
        loneCells += inSample && row.filled() == 1 ? sign : 0;
        for (int i = 0; i < row.size(); i++) {
            Counts column = column(i);
            if (inSample) {
                column.shapes[row.shape(i).ordinal()] += sign;
            }
            column.used = column.used || row.isFilled(i);
            Object value = row.values().get(i);
            if (value != null) {
                if (value.getClass() != column.latestClass) {
                    column.latestClass = value.getClass();
                    column.latestCount = column.classes.computeIfAbsent(value.getClass(), unused -> new long[1]);
                }
                column.latestCount[0] += sign;
            }
        }
    }

    /** Whether nearly every row has something in the column. */
    boolean isFilled(int index) {
        return column(index).shapes[CellShape.EMPTY.ordinal()] <= 1 + sampled / 10;
    }

    /** The number of sampled cells in the column that have this shape. */
    long count(int index, CellShape shape) {
        return column(index).shapes[shape.ordinal()];
    }

    /** Whether some row of the sample has just one cell filled. */
    boolean hasLoneCells() {
        return loneCells > 0;
    }

    long lastSampledLine() {
        return lastSampledLine;
    }

    long rows() {
        return rows;
    }

    int width() {
        return columns.size();
    }

    public boolean isUsed(int index) {
        return index < columns.size() && columns.get(index).used;
    }

    Set<Class<?>> classes(int index) {
        Set<Class<?>> present = new HashSet<>();
        for (Map.Entry<Class<?>, long[]> count : column(index).classes.entrySet()) {
            if (count.getValue()[0] > 0) {
                present.add(count.getKey());
            }
        }
        return present;
    }

    /** What most of the column's cells are, not counting empty ones. */
    public CellShape shape(int index) {
        if (index >= columns.size()) {
            return CellShape.EMPTY;
        }
        long[] shapes = columns.get(index).shapes;
        CellShape most = CellShape.EMPTY;
        for (CellShape shape : List.of(CellShape.TEXT, CellShape.DATE, CellShape.NUMBER)) {
            most = shapes[shape.ordinal()] > (most == CellShape.EMPTY ? 0 : shapes[most.ordinal()]) ? shape : most;
        }
        return most;
    }

    /** Whether the column holds mostly numbers or dates. */
    boolean isTyped(int index) {
        return shape(index) == CellShape.NUMBER || shape(index) == CellShape.DATE;
    }

    /** The indexes of the columns that are {@link #isTyped}, among the first {@code width}. */
    public List<Integer> typedColumns(int width) {
        return IntStream.range(0, width).filter(this::isTyped).boxed().toList();
    }

    boolean hasNumbers() {
        return IntStream.range(0, width()).anyMatch(index -> shape(index) == CellShape.NUMBER);
    }
}
