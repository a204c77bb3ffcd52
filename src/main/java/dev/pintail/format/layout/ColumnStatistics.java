package dev.pintail.format.layout;

import dev.pintail.format.RawRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** What the data rows so far hold in each column. The first of them tell what a column looks like. */
public final class ColumnStatistics {
    static final int SAMPLE_ROWS = 100;

    private final List<Figures> columns = new ArrayList<>();
    private long rows;
    private long sampled;
    private long loneCells;
    private long lastSampledLine;

    private static final class Figures {
        final long[] looks = new long[CellShape.values().length];
        final Map<Class<?>, long[]> classes = new HashMap<>();
        boolean used;

        /** Spares most cells the look into the map. */
        Class<?> latestClass = Void.class;

        long[] latestCount = new long[1];
    }

    private Figures column(int index) {
        while (columns.size() <= index) {
            columns.add(new Figures());
        }
        return columns.get(index);
    }

    /** A copy whose sample is this one's. */
    ColumnStatistics withoutRows() {
        ColumnStatistics copy = new ColumnStatistics();
        copy.sampled = sampled;
        copy.loneCells = loneCells;
        for (int i = 0; i < columns.size(); i++) {
            System.arraycopy(columns.get(i).looks, 0, copy.column(i).looks, 0, CellShape.values().length);
            copy.column(i).used = columns.get(i).used;
        }
        return copy;
    }

    boolean hasSample() {
        return sampled >= SAMPLE_ROWS;
    }

    void add(RawRecord row) {
        lastSampledLine = !hasSample() ? row.line() : lastSampledLine;
        tally(row, 1);
    }

    /** Rows below the sample that hold only text, and none in a column that is not yet {@link #isUsed}. */
    void addPlain(int count) {
        rows += count;
    }

    void remove(RawRecord row) {
        tally(row, -1);
    }

    @SuppressWarnings("EnumOrdinal") // An array, since this runs for every cell.
    private void tally(RawRecord row, int sign) {
        boolean inSample = row.line() <= lastSampledLine;
        rows += sign;
        sampled += inSample ? sign : 0;
        loneCells += inSample && row.filled() == 1 ? sign : 0;
        for (int i = 0; i < row.size(); i++) {
            Figures column = column(i);
            if (inSample) {
                column.looks[CellShape.of(row.text(i)).ordinal()] += sign;
            }
            column.used = column.used || !row.text(i).isBlank();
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
    @SuppressWarnings("EnumOrdinal")
    boolean isFilled(int index) {
        return column(index).looks[CellShape.EMPTY.ordinal()] <= 1 + sampled / 10;
    }

    /** Of the sample's cells in a column, those that look so. */
    @SuppressWarnings("EnumOrdinal")
    long count(int index, CellShape shape) {
        return column(index).looks[shape.ordinal()];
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
    @SuppressWarnings("EnumOrdinal")
    public CellShape shape(int index) {
        if (index >= columns.size()) {
            return CellShape.EMPTY;
        }
        long[] looks = columns.get(index).looks;
        CellShape most = CellShape.EMPTY;
        for (CellShape shape : List.of(CellShape.TEXT, CellShape.DATE, CellShape.NUMBER)) {
            most = looks[shape.ordinal()] > (most == CellShape.EMPTY ? 0 : looks[most.ordinal()]) ? shape : most;
        }
        return most;
    }

    /** Whether the column holds mostly numbers or dates. */
    public boolean isTyped(int index) {
        return shape(index) == CellShape.NUMBER || shape(index) == CellShape.DATE;
    }

    boolean hasNumbers() {
        return IntStream.range(0, width()).anyMatch(index -> shape(index) == CellShape.NUMBER);
    }
}
