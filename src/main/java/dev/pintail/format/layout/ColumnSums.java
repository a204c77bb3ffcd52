package dev.pintail.format.layout;

import dev.pintail.diagnostic.Receipt;
import dev.pintail.format.RawRecord;
import dev.pintail.format.csv.CsvChunk;
import dev.pintail.format.layout.AmountColumns.Amount;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds up a table's data rows, and finds those among them that hold the sums of others. The first rows are searched for
 * every such row. Further down, a row is compared with all above it, and the largest with all below it and all others.
 */
public final class ColumnSums {
    public static final int SEARCHED_ROWS = 1000;

    static final int MOST_AMOUNTS_KEPT = 1 << 24;
    private static final int BATCH = 512;
    private static final int MOST_CANDIDATES = 100;
    /** The highest probability of a coincidence at which a sum beyond the searched rows counts as a total. */
    private static final double CHANCE = 1e-3;

    /** How much detail a pass keeps. A pass that meets a possible total and lacks the detail asks for a deeper one. */
    public enum Depth {
        /** Below the first rows, adds up only the leading columns. */
        LEADING_COLUMNS,
        ALL_COLUMNS,
        /** Also keeps the first rows' texts. */
        FIRST_ROWS,
        /** Searches all rows for subtotals, not just the first ones. */
        ALL_ROWS
    }

    /** A row that holds sums. Far down in a file, only its line numbers may be known. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Found(RawRecord row, double[] amounts, boolean ofAllOthers) {}

    private final AmountColumns columns;
    private final List<Amount> amounts;
    private final int[] leading;
    private final Depth depth;
    private final int width;

    /** The sum of each column, or NaN for a column that is no longer added up. */
    private final double[] sums;

    private double[] sumsAtMark;
    private long rows;
    private long rowsAtMark;
    private boolean tooShallow;

    private final SubtotalSearchRows kept;

    /** For each leading column, the row with the largest amount. */
    private final Peak[] peaks = {new Peak(), new Peak()};

    private final List<Found> farDown = new ArrayList<>();
    private final BitSet dropped = new BitSet();

    private final long[] spans = new long[BATCH];
    private final double[][] batch;

    private static final class Peak {
        double size;
        /** The column's sum with the rows that add up to it. */
        double target = Double.NaN;

        long index;
        double[] amounts = {};
        double[] sumsWithIt = {};

        @Nullable
        RawRecord row;

        void take(int lead, long rowsWithIt, double[] values, double[] sums, RawRecord texts) {
            size = Math.abs(values[lead]);
            target = sums[lead] + values[lead];
            index = rowsWithIt;
            amounts = values;
            sumsWithIt = sums;
            row = texts;
        }
    }

    /** @param labelled whether a row calls itself a total */
    ColumnSums(AmountColumns columns, Depth depth, Predicate<RawRecord> labelled) {
        this.kept = new SubtotalSearchRows(columns, labelled);
        this.columns = columns;
        this.amounts = columns.amounts;
        this.leading = columns.leading;
        this.depth = depth;
        this.width = amounts.size();
        this.sums = new double[width];
        this.sumsAtMark = new double[width];

        this.batch = new double[width][0];
    }

    /** Whether the verdicts need a pass of more depth. */
    boolean isTooShallow() {
        return tooShallow;
    }

    /** Whether the next row must come with its texts. */
    boolean needsTexts() {
        return depth.compareTo(Depth.FIRST_ROWS) >= 0 && isKeeping();
    }

    void add(RawRecord row) {
        double[] values = columns.of(row);
        if (isKeeping()) {
            kept.describeNext(row);
        }
        add(values, row.line(), row.lastLine(), () -> row);
    }

    private void add(double[] values, long line, long lastLine, Supplier<RawRecord> row) {
        dropOtherColumns();
        if (isKeeping()) {
            kept.add(values, line, lastLine);
        }
        for (int i = 0; i < leading.length && rows >= SEARCHED_ROWS; i++) {
            // A row that repeats one huge value above it is no sum, however little the others add.
            if (Math.abs(values[leading[i]]) > 1.01 * peaks[i].size
                    && isNear(leading[i], values[leading[i]], sums[leading[i]])
                    && isSum(values, sums, rows)
                    && !isRound(values, i)) {
                note(new Found(row.get(), values.clone(), false));
                break;
            }
        }
        for (int column = 0; column < width; column++) {
            sums[column] += values[column];
        }
        rows++;
        for (int i = 0; i < leading.length; i++) {
            follow(peaks[i], leading[i], values, row);
        }
    }

    /** Whether the row's only amount and the largest above it are both round, so that a match may be a coincidence. */
    private boolean isRound(double[] values, int lead) {
        double unit = amounts.get(leading[lead]).unit();
        long stated = Math.round(Math.abs(values[leading[lead]]) / unit);
        return SumMatch.of(amounts, values, sums, rows).matches() < 2
                && (double) SubtotalSearch.gcd(stated, Math.round(peaks[lead].size / unit)) > (double) stated / 100;
    }

    private void dropOtherColumns() {
        for (int column = 0; rows == SEARCHED_ROWS && depth == Depth.LEADING_COLUMNS && column < width; column++) {
            boolean leads = leading.length > 0 && (column == leading[0] || column == leading[leading.length - 1]);
            sums[column] = leads ? sums[column] : Double.NaN;
        }
    }

    private void follow(Peak peak, int lead, double[] values, Supplier<RawRecord> row) {
        if (Math.abs(values[lead]) > peak.size) {
            peak.take(lead, rows, values.clone(), sums.clone(), row.get());
        } else if (peak.row != null
                && rows - peak.index > SEARCHED_ROWS / 2
                && isNear(lead, peak.amounts[lead], sums[lead] - peak.sumsWithIt[lead])) {
            double[] below = less(sums, peak.sumsWithIt);
            // The run was chosen so as to fit one column, so another must fit too.
            SumMatch fit = SumMatch.of(amounts, peak.amounts, below, rows - peak.index);
            if (fit.matches() > 1 && isSum(peak.amounts, below, rows - peak.index)) {
                note(new Found(peak.row, peak.amounts, false));
            }
            tooShallow |= isPartial();
        }
    }

    private boolean isKeeping() {
        return rows < SEARCHED_ROWS || (depth == Depth.ALL_ROWS && rows * width < MOST_AMOUNTS_KEPT);
    }

    /** Adds rows of a chunk, without their texts. */
    void add(CsvChunk chunk, int from, int to) {
        for (int start = from, count; start < to; start += count) {
            count = Math.min(Math.min(BATCH, to - start), rows < SEARCHED_ROWS ? SEARCHED_ROWS - (int) rows : BATCH);
            dropOtherColumns();
            for (int column = 0; column < width; column++) {
                if (!Double.isNaN(sums[column])) {
                    batch[column] = batch[column].length == 0 ? new double[BATCH] : batch[column];
                    columns.read(column, chunk, start, count, spans, batch[column]);
                }
            }
            if (rows + count <= SEARCHED_ROWS) {
                addFirstRows(chunk, start, count);
            } else {
                addBatch(chunk, start, count);
            }
        }
    }

    /** Adds the batch column by column. The search will look at these rows, so only the largest is of interest here. */
    private void addFirstRows(CsvChunk chunk, int start, int count) {
        for (int i = 0; i < leading.length; i++) {
            int row = largest(batch[leading[i]], count);
            if (Math.abs(batch[leading[i]][row]) > peaks[i].size) {
                double[] sumsWithIt = new double[width];
                Arrays.setAll(sumsWithIt, column -> plus(sums[column], batch[column], 0, row + 1));
                peaks[i].take(leading[i], rows + row + 1, valuesOf(row), sumsWithIt, chunk.cells(start + row));
            }
        }
        for (int column = 0; column < width; column++) {
            sums[column] = plus(sums[column], batch[column], 0, count);
        }
        kept.add(batch, chunk, start, count);
        rows += count;
    }

    private static int largest(double[] values, int count) {
        int largest = 0;
        for (int row = 1; row < count; row++) {
            largest = Math.abs(values[row]) > Math.abs(values[largest]) ? row : largest;
        }
        return largest;
    }

    private double[] valuesOf(int row) {
        double[] values = new double[width];
        for (int column = 0; column < width; column++) {
            values[column] = Double.isNaN(sums[column]) ? 0 : batch[column][row];
        }
        return values;
    }

    /** Adds the batch column by column, except for rows that may be a sum or may complete one. */
    private void addBatch(CsvChunk chunk, int start, int count) {
        for (int from = 0; from < count; ) {
            int to = count;
            for (int i = 0; i < leading.length; i++) {
                int lead = leading[i];
                to = nextEvent(batch[lead], from, to, sums[lead], peaks[i], margin(lead, rows + count));
            }
            for (int column = 0; column < width; column++) {
                sums[column] = Double.isNaN(sums[column]) ? Double.NaN : plus(sums[column], batch[column], from, to);
            }
            rows += to - from;
            if (to < count) {
                int own = start + to;
                add(valuesOf(to), chunk.line(own), chunk.lastLine(own), () -> chunk.cells(own));
            }
            from = to + 1;
        }
    }

    private static int nextEvent(double[] values, int from, int to, double sumAbove, Peak peak, double margin) {
        double sum = sumAbove;
        double size = peak.size;
        double target = peak.target;
        for (int row = from; row < to; row++) {
            double value = values[row];
            if (Math.abs(value) > size || (Math.abs(value - sum) <= margin && value != 0)) {
                return row;
            }
            sum += value;
            if (Math.abs(sum - target) <= margin) {
                return row;
            }
        }
        return to;
    }

    private static double plus(double start, double[] values, int from, int to) {
        double sum = start;
        for (int row = from; row < to; row++) {
            sum += values[row];
        }
        return sum;
    }

    /** The rounding tolerance, which is never less than that of {@link SumMatch}. */
    private double margin(int column, long count) {
        return amounts.get(column).unit() * Math.sqrt((double) count) + Math.abs(sums[column]) * 1e-9;
    }

    private boolean isNear(int column, double stated, double sum) {
        return stated != 0 && SumMatch.isClose(amounts.get(column), stated, sum, rows);
    }

    private boolean isPartial() {
        return Arrays.stream(sums).anyMatch(Double::isNaN);
    }

    /** Where amounts of both signs cancel out, a running sum passes many values by chance. */
    private boolean isSum(double[] stated, double[] others, long count) {
        SumMatch fit = SumMatch.of(amounts, stated, others, count);
        double chance = 1;
        for (int column = 0; column < width; column++) {
            Amount amount = amounts.get(column);
            if (stated[column] != 0 && SumMatch.isClose(amount, stated[column], others[column], count)) {
                chance *= Math.min(
                        1, (amount.unit() + Math.abs(stated[column] - others[column])) / Math.abs(stated[column]));
            }
        }
        boolean large = Arrays.stream(leading)
                .anyMatch(lead -> isLargest(lead, stated) && isNear(lead, stated[lead], others[lead]));
        tooShallow |= isPartial() && large;
        return large && fit.isMost() && chance < CHANCE;
    }

    private boolean isLargest(int lead, double[] stated) {
        return Math.abs(stated[lead]) >= peaks[lead == leading[0] ? 0 : 1].size;
    }

    private void note(Found found) {
        if (farDown.size() < MOST_CANDIDATES
                && farDown.stream().noneMatch(known -> known.row.line() == found.row.line())) {
            farDown.add(found);
        }
    }

    private double[] less(double[] all, double[] part) {
        double[] rest = new double[width];
        Arrays.setAll(rest, column -> all[column] - part[column]);
        return rest;
    }

    /** Takes a row out of the sums and the search. */
    void remove(RawRecord row, double[] values) {
        System.arraycopy(less(sums, values), 0, sums, 0, width);
        kept.clearFirst(row.line());
        dropped.set(Math.toIntExact(row.line()));
    }

    /** Starts a new group of rows, as after a subtotal. */
    void mark() {
        rowsAtMark = rows;
        sumsAtMark = sums.clone();
    }

    /** Compares the row with the sums of all rows so far. */
    SumMatch fit(RawRecord row) {
        return fit(columns.of(row), sums, rows);
    }

    /** Compares the row with the sums of the rows since the last mark. */
    SumMatch fitGroup(RawRecord row) {
        return rows == rowsAtMark ? SumMatch.NONE : fit(columns.of(row), less(sums, sumsAtMark), rows - rowsAtMark);
    }

    /** Compares a row that has already been added with the sums of the other rows. */
    SumMatch fitOthers(RawRecord row) {
        double[] values = columns.of(row);
        return fit(values, less(sums, values), rows - 1);
    }

    private SumMatch fit(double[] stated, double[] others, long count) {
        SumMatch fit = SumMatch.of(amounts, stated, others, count);
        tooShallow |= fit.matches() > 0 && isPartial();
        return fit;
    }

    /** Whether an added row is at least as large as all the others together, in some column. */
    boolean isLargestByFar(RawRecord row) {
        double[] values = columns.of(row);
        return Arrays.stream(leading)
                .anyMatch(lead -> values[lead] != 0 && 2 * Math.abs(values[lead]) >= Math.abs(sums[lead]));
    }

    /** Whether an added row holds, in a column that only it fills, the sum of one or all of the columns it leaves empty. */
    boolean holdsSumOfAnotherColumn(RawRecord row) {
        double[] values = columns.of(row);
        tooShallow |= isPartial();
        double allMoney = IntStream.range(0, width)
                .filter(other -> values[other] == 0
                        && (amounts.get(other).unit() < 1 || amounts.get(other).empty()))
                .mapToDouble(other -> sums[other])
                .sum();
        return IntStream.range(0, width)
                .filter(own -> values[own] == sums[own]
                        && Math.abs(values[own]) * CHANCE > amounts.get(own).unit())
                .anyMatch(own -> SumMatch.isClose(amounts.get(own), values[own], allMoney, 1)
                        || IntStream.range(0, width)
                                .anyMatch(other -> values[other] == 0
                                        && SumMatch.isClose(amounts.get(other), values[own], sums[other], 1)));
    }

    /** Whether the first or last row matches the other rows' sums outside the leading columns. */
    boolean isSumOfOthersElsewhere(RawRecord row) {
        IntStream leads = Arrays.stream(leading).map(lead -> amounts.get(lead).column());
        if (rows <= SEARCHED_ROWS || !leads.allMatch(column -> row.isEmpty(column))) {
            return false;
        }
        tooShallow |= isPartial() && row.hasNumbers();
        return fitOthers(row).isAll();
    }

    /** Whether the row is too small to be the total, in every column. */
    boolean isBelowHalfTheSums(RawRecord row) {
        double[] values = columns.of(row);
        return IntStream.range(0, width)
                .allMatch(i -> values[i] == 0 || amounts.get(i).ratio() || Math.abs(values[i]) < Math.abs(sums[i]) / 2);
    }

    /** Whether every row has been searched, and not only the first. */
    boolean hasSearchedAll() {
        return kept.count() == rows;
    }

    /** The rows that hold sums, once all have been added. */
    List<Found> search() {
        List<Found> found = new ArrayList<>();
        kept.search(hasSearchedAll()).stream().forEach(row -> {
            tooShallow |= row < SEARCHED_ROWS && !kept.hasTexts(row);
            found.add(new Found(kept.cells(row), kept.amounts(row), false));
        });
        for (int i = 0; i < leading.length && rows > SEARCHED_ROWS; i++) {
            Peak peak = peaks[i];
            if (peak.row != null && isSum(peak.amounts, less(sums, peak.amounts), rows - 1)) {
                farDown.removeIf(known -> known.row.equals(peak.row));
                note(new Found(peak.row, peak.amounts, true));
            }
        }
        found.removeIf(near -> farDown.stream().anyMatch(far -> far.row.line() == near.row.line()));
        found.addAll(farDown);
        found.removeIf(each -> dropped.get(Math.toIntExact(each.row.line())));
        return found;
    }

    /** Pairs each figure of a total row with the computed sum. Ratios are left out, since they do not add up. */
    List<Receipt.Total> compare(RawRecord total, List<String> names) {
        tooShallow |= isPartial();
        List<Receipt.Total> figures = new ArrayList<>();
        double[] stated = columns.of(total);
        for (int i = 0; i < width; i++) {
            Amount amount = amounts.get(i);
            String text = total.text(amount.column()).strip();
            boolean addsUp = SumMatch.isClose(amount, stated[i], sums[i], rows);
            if (CellShape.of(text) == CellShape.NUMBER
                    && Double.isFinite(sums[i])
                    && amount.column() < names.size()
                    && (addsUp || !(amount.ratio() || (sums[i] == 0 && rows > 0)))) {
                BigDecimal rounded = BigDecimal.valueOf(sums[i]).round(new MathContext(13));
                String sum = rounded.stripTrailingZeros().toPlainString();
                String shown = amount.mark() == ',' ? sum.replace('.', ',') : sum;
                figures.add(new Receipt.Total(total.line(), names.get(amount.column()), text, shown, addsUp));
            }
        }
        return figures;
    }
}
