package dev.pintail.format.layout;

import dev.pintail.format.layout.AmountColumns.Amount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds rows that equal the sum of the rows just above, just below, or of all others, where a coincidence is unlikely. */
final class SubtotalSearch {
    /** The highest accepted probability of a coincidence for a grand total, in several columns and (next) in one. */
    private static final double CHANCE_OF_ALL = 0.05;

    private static final double CHANCE_OF_ALL_IN_ONE = 0.01;
    /** The same limit for a subtotal, taken over all rows that could be one. */
    private static final double CHANCE_OF_PART = 1e-3;
    /** The same limit for further subtotals, once one is certain. */
    private static final double CHANCE_OF_FURTHER = 0.02;
    /** The factor by which the limit tightens for a row that has its own id or date. */
    private static final double FOR_KEYED = 1e-4;

    /** With amounts of both signs, a run ends once their absolute values exceed the sum by this factor. */
    private static final int MOST_TURNOVER = 50;

    private static final int MOST_LEVELS = 4;
    private static final int MOST_REGIONS = 30;
    private static final int[] NO_ROWS = {};

    private final List<Amount> columns;
    private final int width;
    private final int[] leading;
    /** The amounts in row-major order. */
    private final double[] values;

    private final int rows;
    private final boolean whole;
    private final IntPredicate labelled;
    private final IntPredicate keyed;
    private final BitSet found = new BitSet();
    private boolean unlabelledFound;

    /** @param whole whether these rows are all of the table */
    SubtotalSearch(
            AmountColumns columns,
            double[] values,
            int rows,
            boolean whole,
            IntPredicate labelled,
            IntPredicate keyed) {
        this.columns = columns.amounts;
        this.width = this.columns.size();
        this.leading = columns.outer;
        this.values = values;
        this.rows = rows;
        this.whole = whole;
        this.labelled = labelled;
        this.keyed = keyed;
    }

    /** The indexes of the rows that hold sums. Each is then left out, so that totals of subtotals are found too. */
    BitSet find() {
        int known = -1;
        for (int level = 0; level < MOST_LEVELS && found.cardinality() > known; level++) {
            known = found.cardinality();
            for (int lead : leading) {
                tryRuns(lead, -1);
                tryRuns(lead, 1);
                if (whole) {
                    tryAllOthers(lead);
                }
            }
        }
        return found;
    }

    private double value(int row, int column) {
        return values[row * width + column];
    }

    private void take(int row) {
        found.set(row);
        unlabelledFound |= !labelled.test(row);
    }

    private void tryAllOthers(int lead) {
        double total = 0;
        for (int row = 0; row < rows; row++) {
            total += found.get(row) ? 0 : value(row, lead);
        }
        int tries = 0;
        for (int row = 0; row < rows && tries < MOST_LEVELS; row++) {
            double stated = value(row, lead);
            if (stated != 0 && !found.get(row) && SumMatch.isClose(columns.get(lead), stated, total - stated, rows)) {
                tries++;
                int own = row;
                int[] others = IntStream.range(0, rows)
                        .filter(other -> other != own && !found.get(other))
                        .toArray();
                if (isSumOfAll(row, others)) {
                    take(row);
                    return;
                }
            }
        }
    }

    private boolean isSumOfAll(int row, int[] others) {
        Evidence evidence = evidence(row, others, true);
        if (others.length < 2 || !evidence.fit.isMost()) {
            return false;
        }
        boolean atAnEnd = row == 0 || row == rows - 1;
        // One row that is as large as many others together is rare in itself.
        double chance = evidence.chance * (atAnEnd ? 1 : rows) / Math.pow(2, Math.min(10, others.length - 2));
        if (keyed.test(row)) {
            return labelled.test(row) || (evidence.independent > 1 && chance < CHANCE_OF_ALL * FOR_KEYED);
        }
        return labelled.test(row)
                || chance < (evidence.fit.matches() > 1 ? CHANCE_OF_ALL : CHANCE_OF_ALL_IN_ONE)
                || (atAnEnd && others.length > 2 && evidence.fit.isAll() && evidence.fit.matches() > 1);
    }

    /** @param step 1 for the rows below each, -1 for those above */
    private void tryRuns(int lead, int step) {
        int row = nextCandidate(step < 0 ? 0 : rows - 1, lead, step);
        while (row >= 0 && row < rows) {
            judgeRun(row, run(row, row + step, lead, step), lead, step);
            row = nextCandidate(row - step, lead, step);
        }
    }

    /** The next row that has the sums of a run in most columns. This looks at every row, and so is kept small. */
    private int nextCandidate(int from, int lead, int step) {
        int row = from;
        for (; row >= 0 && row < rows; row -= step) {
            int end = endOfRun(row, row + step, lead, step);
            boolean hasRun = end != row + step && !found.get(row);
            if (hasRun && fit(row, row + step, end, step).isMost()) {
                break;
            }
        }
        return row;
    }

    private SumMatch fit(int row, int from, int end, int step) {
        double[] sums = new double[width];
        for (int member = from; member != end; member += step) {
            for (int column = 0; column < width && !found.get(member); column++) {
                sums[column] += value(member, column);
            }
        }
        return SumMatch.of(
                columns, Arrays.copyOfRange(values, row * width, (row + 1) * width), sums, Math.abs(end - from));
    }

    private void judgeRun(int row, int[] run, int lead, int step) {
        Evidence evidence = evidence(row, run, false);
        if (!evidence.fit.isMost()) {
            return;
        }
        // A nation is the sum of its regions, and again of the states below those.
        int[] again = step > 0 ? run(row, run[run.length - 1] + 1, lead, step) : NO_ROWS;
        Evidence second = evidence(row, again, false);
        boolean finer = run.length <= MOST_REGIONS && 2 * again.length >= 3 * run.length;
        boolean twice = finer && second.fit.isAll() && second.chance < CHANCE_OF_PART;
        double chance = evidence.chance * (twice ? second.chance : 1);
        double trials = row == 0 || (whole && row == rows - 1) ? 1 : 2.0 * rows;
        boolean sure = keyed.test(row)
                ? evidence.independent > 1 && chance * trials < CHANCE_OF_PART * FOR_KEYED
                : chance * trials < CHANCE_OF_PART;
        boolean further = unlabelledFound
                && evidence.fit.isAll()
                && chance < CHANCE_OF_FURTHER / (evidence.independent > 1 ? 1 : trials);
        if (sure || further || (labelled.test(row) && (evidence.fit.isAll() || evidence.fit.matches() > 1))) {
            take(row);
            if (twice) {
                Arrays.stream(run).forEach(this::take);
            }
        }
    }

    /** The consecutive rows, starting at {@code from}, that add up to the row's amount. Empty if they overshoot it. */
    private int[] run(int row, int from, int lead, int step) {
        int end = endOfRun(row, from, lead, step);
        return IntStream.iterate(from, member -> member != end, member -> member + step)
                .filter(member -> !found.get(member))
                .toArray();
    }

    /** The index just past the end of that run. */
    private int endOfRun(int row, int from, int lead, int step) {
        double stated = value(row, lead);
        double size = Math.abs(stated);
        double unit = columns.get(lead).unit();
        int limit = step > 0 ? rows : -1;
        double sum = 0;
        double turnover = 0;
        int parts = 0;
        for (int end = from; end != limit && Math.abs(sum) <= size; end += step) {
            double part = found.get(end) ? 0 : value(end, lead);
            turnover += Math.abs(part);
            if (Math.abs(part) >= size || turnover > MOST_TURNOVER * size) {
                break;
            }
            sum += part;
            parts += part == 0 ? 0 : 1;
            if (parts > 1
                    && Math.abs(stated - sum) <= unit * parts
                    && SumMatch.isClose(columns.get(lead), stated, sum, parts)) {
                return afterZeros(end + step, limit, lead, step);
            }
        }
        return from;
    }

    /** Extends a run over rows that are zero in this column, since they may count in others. */
    private int afterZeros(int from, int limit, int lead, int step) {
        int end = from;
        while (end != limit && value(end, lead) == 0) {
            end += step;
        }
        return end;
    }

    /** @param independent the matching columns that are not in proportion to each other */
    private record Evidence(SumMatch fit, int independent, double chance) {
        static final Evidence NONE = new Evidence(SumMatch.NONE, 0, 1);
    }

    /** @param fixed whether the members were not chosen so as to fit */
    private Evidence evidence(int row, int[] members, boolean fixed) {
        if (members.length == 0) {
            return Evidence.NONE;
        }
        double[] stated = Arrays.copyOfRange(values, row * width, (row + 1) * width);
        double[] sums = new double[width];
        for (int member : members) {
            for (int column = 0; column < width; column++) {
                sums[column] += value(member, column);
            }
        }
        SumMatch fit = SumMatch.of(columns, stated, sums, members.length);
        if (!fit.isMost()) {
            return Evidence.NONE;
        }
        List<Integer> independent = new ArrayList<>();
        double chance = 1;
        for (int column = 0; column < width; column++) {
            int own = column;
            if (stated[own] != 0
                    && SumMatch.isClose(columns.get(own), stated[own], sums[own], members.length)
                    && independent.stream().noneMatch(other -> areInProportion(other, own, stated, members))) {
                double odds = odds(own, stated[own], sums[own], members);
                chance *= Math.min(1, fixed || !independent.isEmpty() ? odds : odds * members.length);
                independent.add(own);
            }
        }
        return new Evidence(fit, independent.size(), chance);
    }

    /** The probability that a figure of this size equals the sum by chance. It is higher for round or repeated amounts. */
    private double odds(int column, double stated, double sum, int[] members) {
        Amount amount = columns.get(column);
        long grain = 0;
        int parts = 0;
        for (int member : members) {
            grain = gcd(grain, Math.round(Math.abs(value(member, column)) / amount.unit()));
            parts += value(member, column) == 0 ? 0 : 1;
        }
        double spread =
                Math.abs(stated - sum) > amount.unit() / 2 ? 2 * SumMatch.rounding(amount, stated, members.length) : 0;
        return parts < 2 ? 1 : ((double) Math.max(1, grain) * amount.unit() + spread) / Math.abs(stated);
    }

    static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }

    /** Whether two columns are proportional, as a price and its tax are, so that two matches count only once. */
    private boolean areInProportion(int a, int b, double[] stated, int[] members) {
        double factor = stated[b] / stated[a];
        double rounding = (columns.get(b).unit() + columns.get(a).unit() * Math.abs(factor)) / 2;
        for (int member : members) {
            double off = Math.abs(value(member, b) - value(member, a) * factor);
            if (off > Math.min(2 * rounding, Math.abs(value(member, b)) / 100)) {
                return false;
            }
        }
        return true;
    }
}
