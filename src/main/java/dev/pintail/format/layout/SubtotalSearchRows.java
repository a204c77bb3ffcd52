package dev.pintail.format.layout;

import dev.pintail.format.RawRecord;
import dev.pintail.format.csv.CsvChunk;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** The amounts and labels of the rows read so far, for a {@link SubtotalSearch}. */
final class SubtotalSearchRows {
    /** Further down only labelled rows keep their texts, so a question about another gives just its line. */
    private static final int MOST_WITH_TEXTS = 50_000;

    private final AmountColumns columns;
    private final Predicate<RawRecord> labelled;
    private final int width;
    private final Map<Integer, RawRecord> texts = new HashMap<>();
    private final BitSet keyedWithoutTexts = new BitSet();

    /** The amounts in row-major order. */
    private double[] amounts = {};

    /** The first and the last line of each row. */
    private long[] lines = {};

    private int count;

    /** @param labelled whether a row calls itself a total */
    SubtotalSearchRows(AmountColumns columns, Predicate<RawRecord> labelled) {
        this.columns = columns;
        this.labelled = labelled;
        this.width = columns.amounts.size();
    }

    int count() {
        return count;
    }

    /** Notes the texts of the row that is added next. */
    void describeNext(RawRecord row) {
        if (count < MOST_WITH_TEXTS || labelled.test(row)) {
            texts.put(count, row);
        } else {
            keyedWithoutTexts.set(count, columns.hasOwnKey(row));
        }
    }

    void add(double[] values, long line, long lastLine) {
        reserve(1);
        System.arraycopy(values, 0, amounts, count * width, width);
        lines[2 * count] = line;
        lines[2 * count++ + 1] = lastLine;
    }

    /** @param batch the amounts of these rows, column by column */
    void add(double[][] batch, CsvChunk chunk, int start, int rows) {
        reserve(rows);
        for (int column = 0; column < width; column++) {
            copyColumn(batch[column], column, rows);
        }
        for (int row = start; row < start + rows; row++) {
            lines[2 * count] = chunk.line(row);
            lines[2 * count++ + 1] = chunk.lastLine(row);
        }
    }

    private void copyColumn(double[] values, int column, int rows) {
        for (int row = 0; row < rows; row++) {
            amounts[(count + row) * width + column] = values[row];
        }
    }

    private void reserve(int rows) {
        if (lines.length < 2 * (count + rows)) {
            lines = Arrays.copyOf(lines, 4 * (count + rows));
            amounts = Arrays.copyOf(amounts, lines.length / 2 * width);
        }
    }

    /** Leaves the first row out of the search, if it is on this line. */
    void clearFirst(long line) {
        if (count > 0 && lines[0] == line) {
            Arrays.fill(amounts, 0, width, 0);
        }
    }

    /**
     * The indexes of the rows that hold sums.
     *
     * @param whole whether these rows are all of the table
     */
    BitSet search(boolean whole) {
        IntPredicate isLabelled = row -> hasTexts(row) && labelled.test(cells(row));
        IntPredicate isKeyed = row -> hasTexts(row) ? columns.hasOwnKey(cells(row)) : keyedWithoutTexts.get(row);
        return new SubtotalSearch(columns, amounts, count, whole, isLabelled, isKeyed).find();
    }

    boolean hasTexts(int row) {
        return texts.containsKey(row);
    }

    RawRecord cells(int row) {
        RawRecord known = texts.get(row);
        return known != null ? known : new RawRecord(lines[2 * row], lines[2 * row + 1], List.of("…"), List.of("…"));
    }

    double[] amounts(int row) {
        return Arrays.copyOfRange(amounts, row * width, (row + 1) * width);
    }
}
