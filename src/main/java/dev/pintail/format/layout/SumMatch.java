package dev.pintail.format.layout;

import dev.pintail.format.layout.AmountColumns.Amount;
import java.util.List;

/**
 * How a row's amounts compare with the sums of some other rows. Zeros prove nothing, and ratios do not count against it.
 *
 * @param numbers the amounts that count
 * @param matches those of them that are the sums
 */
record SumMatch(int numbers, int matches) {
    static final SumMatch NONE = new SumMatch(0, 0);

    /** A figure of at least this many units may have been rounded. A smaller one is taken as an exact count. */
    private static final int FEWEST_UNITS_ROUNDED = 2000;

    static SumMatch of(List<Amount> columns, double[] stated, double[] sums, long rows) {
        int numbers = 0;
        int matches = 0;
        for (int i = 0; i < stated.length; i++) {
            if (stated[i] != 0 && !Double.isNaN(sums[i])) {
                boolean match = isClose(columns.get(i), stated[i], sums[i], rows);
                matches += match ? 1 : 0;
                numbers += match || !columns.get(i).ratio() ? 1 : 0;
            }
        }
        return new SumMatch(numbers, matches);
    }

    static boolean isClose(Amount column, double stated, double sum, long rows) {
        double off = Math.abs(stated - sum) - Math.abs(sum) * 1e-10;
        // The first test spares nearly every call the roots.
        return off <= column.unit() * (double) (rows + 1) && off <= rounding(column, stated, rows);
    }

    /** How far a sum may be off if each row was rounded to its last digit. */
    static double rounding(Amount column, double stated, long rows) {
        boolean rounded = Math.abs(stated) >= FEWEST_UNITS_ROUNDED * column.unit() * Math.sqrt((double) rows / 2);
        return column.unit() * (rounded ? Math.sqrt((double) rows) : 0.25);
    }

    boolean isAll() {
        return matches > 0 && matches == numbers;
    }

    /** Whether most columns match. The others may be ratios whose names do not say so. */
    boolean isMost() {
        return matches > 2 || (matches > 0 && 2 * matches >= numbers);
    }
}
