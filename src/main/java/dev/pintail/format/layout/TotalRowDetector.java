package dev.pintail.format.layout;

import static dev.pintail.format.layout.CellShape.DATE;

import dev.pintail.format.RawRecord;
import dev.pintail.format.layout.TotalLabels.Total;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides whether a suspect row is a total, a footer or data. It sets a row aside only on evidence. */
final class TotalRowDetector {
    enum Verdict {
        DATA,
        TOTAL,
        FOOTER,
        DOUBT
    }

    /** Such as 9 Nov 2025 or March 3, 2026. */
    private static final String DATE_IN_WORDS =
            "(?:\\d{1,2}\\p{L}{0,2}[ .-]+\\p{L}{3,}|\\p{L}{3,}[ .]+\\d{1,2}\\p{L}{0,2})[ .,-]+\\d{2,4}";

    private final ColumnStatistics statistics;
    private final ColumnSums sums;
    private final AmountColumns columns;
    private final int width;

    /** Each row's label is asked for several times in turn. */
    private @Nullable RawRecord latestLabelled;

    private Total latestLabel = Total.NONE;
    /** The latest row of data. */
    private @Nullable RawRecord above;

    TotalRowDetector(ColumnStatistics statistics, ColumnSums sums, AmountColumns columns, int width) {
        this.statistics = statistics;
        this.sums = sums;
        this.columns = columns;
        this.width = width;
    }

    void follow(RawRecord row) {
        above = row;
    }

    /** Whether the row's id or date differs from those of the rows that it adds up. */
    private boolean isApartFromItsGroup(RawRecord row) {
        if (!columns.hasOwnKey(row)) {
            return false;
        }
        return above == null
                || !columns.hasKeysOf(row, above)
                || !sums.fitGroup(row).isMost();
    }

    /** Google Analytics labels its total in a cell beyond the last column. */
    Total label(RawRecord row) {
        if (!isLatest(row)) {
            latestLabel = findLabel(row);
            latestLabelled = row;
        }
        return latestLabel;
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the cells would cost as much as the label.
    private boolean isLatest(RawRecord row) {
        return row == latestLabelled;
    }

    private Total findLabel(RawRecord row) {
        Total beyond =
                row.size() > width ? TotalLabels.total(row.text(row.reach() - 1).strip()) : Total.NONE;
        if (beyond == Total.QUALIFIED) {
            return beyond;
        }
        Total label = TotalLabels.total(row);
        return label == Total.NONE && isTotalBesideDate(row) ? Total.PARTIAL : label;
    }

    /** Whether this is a dated total, such as Splitwise's "Total balance", which has fewer cells than an expense. */
    private boolean isTotalBesideDate(RawRecord row) {
        String second = row.text(row.lead() + 1).strip();
        return TotalLabels.total(second) == Total.PARTIAL
                && TotalLabels.startsAsTotal(second)
                && CellShape.of(row.label()) == DATE
                && above != null
                && row.filled() < above.filled();
    }

    /** Whether the row may be a total or footer, so that its role depends on what follows. */
    boolean isSuspect(RawRecord row, boolean setOff) {
        return width > 1
                && (setOff
                        || row.size() != width
                        || label(row) != Total.NONE
                        || lacksItsName(row)
                        || row.filled() == 1
                        || row.text(0).endsWith(":")
                        || (statistics.shape(0) == DATE && isOutOfPlace(row)));
    }

    /** Whether the row leaves empty the first cell, or the first text cell, that other rows fill. */
    boolean lacksItsName(RawRecord row) {
        int first = 0;
        while (first < width - 1 && statistics.rows() > 0 && !statistics.isUsed(first)) {
            first++;
        }
        int named = first;
        while (named < width && statistics.shape(named) != CellShape.TEXT) {
            named++;
        }
        return (row.isEmpty(first) && statistics.isFilled(first))
                || (named < width && row.isEmpty(named) && statistics.isFilled(named));
    }

    private static long texts(RawRecord row) {
        return row.count(CellShape.TEXT);
    }

    /**
     * Judges a row below all the data.
     *
     * @param setOff whether a blank line, a total or a footer stands above it
     */
    Verdict last(RawRecord row, boolean setOff) {
        Verdict verdict = lastByLabelAndSums(row, setOff);
        return verdict != Verdict.DATA && label(row) != Total.QUALIFIED && isKeyedRow(row) ? Verdict.DOUBT : verdict;
    }

    /** Whether the row has both a key and an amount. A remark may have a date or a number, but not both. */
    private boolean isKeyedRow(RawRecord row) {
        return row.hasNumbers() && row.filled() > 1 && isApartFromItsGroup(row);
    }

    private Verdict lastByLabelAndSums(RawRecord row, boolean setOff) {
        Total label = label(row);
        SumMatch fit = sums.fit(row);
        boolean figures = row.hasNumbers();
        if ((TotalLabels.isRemark(row.label()) && (setOff || row.filled() == 1 || row.size() != width))
                || (TotalLabels.isBalance(row) && (setOff || isOutOfPlace(row) || lacksItsName(row)))) {
            return Verdict.FOOTER;
        } else if (label == Total.QUALIFIED && (figures || row.filled() == 1)) {
            return Verdict.TOTAL;
        } else if (label == Total.PLAIN && statistics.rows() == 0 && figures && isBare(row) && fit.numbers() == 0) {
            // The zeros of a report that has no rows.
            return Verdict.TOTAL;
        } else if (label == Total.PLAIN && statistics.hasNumbers()) {
            // A firm named Total has a row like any other.
            boolean likeOthers = fit.numbers() > 0 && row.filled() == width && sums.isBelowHalfTheSums(row);
            return (isBare(row) && !likeOthers) || fit.matches() > 0 || setOff ? Verdict.TOTAL : Verdict.DOUBT;
        } else if (label == Total.PARTIAL && fit.matches() > 0 && statistics.rows() > 1) {
            return fit.matches() > 1 || setOff || isOutOfPlace(row) || (fit.isAll() && startsAsTotal(row))
                    ? Verdict.TOTAL
                    : Verdict.DOUBT;
        } else if (label == Total.PARTIAL && figures) {
            if (sums.fitGroup(row).isAll() || (isBare(row) && isAmongDates(row))) {
                return Verdict.TOTAL;
            } else if (setOff || isOutOfPlace(row) || startsAsTotal(row) || isTotalBesideDate(row)) {
                return Verdict.DOUBT;
            }
        }
        Verdict unnamed = unnamed(row, fit, statistics.rows());
        if (unnamed != Verdict.DATA) {
            return unnamed;
        } else if (statistics.rows() > 1 && fit.isAll() && isOutOfPlace(row)) {
            return Verdict.TOTAL;
        } else if (isFooter(row, setOff)) {
            return Verdict.FOOTER;
        }
        boolean undated = (isBare(row) && isAmongDates(row) && row.filled() < width)
                || (statistics.rows() > 2 && statistics.shape(0) == DATE && lacksItsDate(row) && !row.isFilled(0));
        return figures && undated ? Verdict.DOUBT : Verdict.DATA;
    }

    /** Whether the row has words in the column where every other row has a date. */
    private boolean isAmongDates(RawRecord row) {
        return statistics.shape(row.lead()) == DATE
                && statistics.rows() > 1
                && statistics.count(row.lead(), CellShape.TEXT) <= ownShare(row)
                && row.label().chars().noneMatch(Character::isDigit);
    }

    /** Whether the row holds only its label and numbers. */
    private boolean isBare(RawRecord row) {
        return texts(row) == 1 && row.count(DATE) == 0;
    }

    private boolean startsAsTotal(RawRecord row) {
        return isBare(row) && !columns.isKeyed(row) && TotalLabels.startsAsTotal(row.label());
    }

    /** Judges the first row, where Meta and YouTube put their total. The row has already been added to the sums. */
    Verdict first(RawRecord row) {
        if (statistics.rows() < 2) {
            return Verdict.DATA;
        }
        SumMatch fit = sums.fitOthers(row);
        if ((isAmongDates(row) || (lacksItsName(row) && !columns.isKeyed(row)))
                && row.hasNumbers()
                && TotalLabels.isBalance(row)) {
            return Verdict.FOOTER;
        } else if (statistics.rows() > 3 && lacksUsualCells(row) && sums.holdsSumOfAnotherColumn(row)) {
            // Amazon's settlement reports have a column for it.
            return columns.hasOwnKey(row) ? Verdict.DOUBT : Verdict.TOTAL;
        } else if (label(row) != Total.PLAIN || !statistics.hasNumbers()) {
            return unnamed(row, fit, statistics.rows() - 1);
        }
        boolean othersBlank = IntStream.range(0, width)
                .anyMatch(column -> statistics.shape(column) == CellShape.TEXT
                        && row.isEmpty(column)
                        && statistics.isFilled(column));
        if (fit.matches() > 1 || (texts(row) == 1 && (othersBlank || fit.matches() > 0))) {
            return columns.hasOwnKey(row) ? Verdict.DOUBT : Verdict.TOTAL;
        }
        return Verdict.DATA;
    }

    private boolean lacksUsualCells(RawRecord row) {
        int lacking = 0;
        for (int column = 0; column < width; column++) {
            lacking += statistics.isFilled(column) && row.isEmpty(column) ? 1 : 0;
        }
        return lacking > 2;
    }

    /** Judges a row with data above and below it. */
    Verdict between(RawRecord row) {
        Total label = label(row);
        if (label == Total.NONE || !row.hasNumbers()) {
            return Verdict.DATA;
        }
        SumMatch group = sums.fitGroup(row);
        boolean addsUp = group.isAll() || group.matches() > 1 || sums.fit(row).matches() > 1;
        if (label == Total.QUALIFIED) {
            return addsUp || statistics.rows() == 0 ? Verdict.TOTAL : Verdict.DOUBT;
        } else if (addsUp && (texts(row) == 1 || (texts(row) == 2 && label == Total.PARTIAL))) {
            return isApartFromItsGroup(row) ? Verdict.DOUBT : Verdict.TOTAL;
        }
        return Verdict.DATA;
    }

    /** Whether the label alone puts the row in doubt, though its amounts match no sums. */
    boolean claimsToBeTotal(RawRecord row) {
        return label(row) != Total.NONE
                && row.hasNumbers()
                && switch (label(row)) {
                    case PLAIN -> isBare(row) && !columns.hasOwnKey(row);
                    case PARTIAL -> startsAsTotal(row);
                    default -> false;
                };
    }

    /** Whether any of its cells calls the row a total. */
    boolean isLabelled(RawRecord row) {
        return label(row) != Total.NONE
                || TotalLabels.isSummary(row.label())
                || row.texts().stream()
                        .anyMatch(text -> TotalLabels.total(text.strip()).compareTo(Total.PLAIN) >= 0);
    }

    /** Judges a row that has been found to hold the sums of others. */
    Verdict ofSums(RawRecord row) {
        return isLabelled(row) && !columns.hasOwnKey(row) ? Verdict.TOTAL : Verdict.DOUBT;
    }

    private Verdict unnamed(RawRecord row, SumMatch fit, long others) {
        if (!lacksItsName(row) || columns.hasOwnKey(row)) {
            return Verdict.DATA;
        } else if (fit.matches() == 0) {
            return others > 2 && hasOnlyFigures(row) ? Verdict.DOUBT : Verdict.DATA;
        } else if (fit.matches() > 1 && (others > 1 || texts(row) == 0)) {
            return Verdict.TOTAL;
        } else if (texts(row) > 0 || others == 1) {
            return others > 2 && fit.isAll() && lacksItsDate(row) ? Verdict.DOUBT : Verdict.DATA;
        }
        boolean named = IntStream.range(0, width).anyMatch(this::holdsNamesOrDates);
        return named && fit.isMost() ? Verdict.TOTAL : Verdict.DOUBT;
    }

    private boolean holdsNamesOrDates(int column) {
        return statistics.shape(column) == CellShape.TEXT || statistics.shape(column) == DATE;
    }

    /** Whether the row has only numbers, though every other row has several names or dates. */
    private boolean hasOnlyFigures(RawRecord row) {
        boolean onlyNumbers = row.hasNumbers() && texts(row) == 0 && row.count(CellShape.DATE) == 0;
        IntStream naming = IntStream.range(0, width)
                .filter(this::holdsNamesOrDates)
                .filter(column -> statistics.count(column, CellShape.EMPTY) <= ownShare(row));
        return onlyNumbers && !columns.isKeyed(row) && naming.count() > 1;
    }

    /** Whether the row has no date, though every other row has one. */
    boolean lacksItsDate(RawRecord row) {
        return row.count(DATE) == 0
                && IntStream.range(0, width)
                        .anyMatch(column -> statistics.shape(column) == DATE
                                && statistics.count(column, CellShape.EMPTY) <= ownShare(row));
    }

    /** The row's own contribution to the sample's counts: 1 if it is in the sample, else 0. */
    private int ownShare(RawRecord row) {
        return row.line() <= statistics.lastSampledLine() ? 1 : 0;
    }

    /** The latest row of data. */
    @Nullable
    RawRecord latest() {
        return above;
    }

    /** Whether the row has text where the other rows have numbers or dates. */
    private boolean isOutOfPlace(RawRecord row) {
        return row.hasTextLabel()
                && statistics.isTyped(row.lead())
                && !(statistics.shape(row.lead()) == DATE && row.label().matches(DATE_IN_WORDS));
    }

    /** Whether the row has too few cells for data, so that among footers it counts as one. */
    boolean isSlight(RawRecord row) {
        return row.filled() == 1 || (row.size() < width && row.filled() * 3 <= width * 2);
    }

    private boolean isFooter(RawRecord row, boolean setOff) {
        int words = row.label().split("\\s+", -1).length;
        boolean lone = row.filled() == 1;
        boolean narrow = row.size() < width;
        if (setOff) {
            return ((narrow || row.filled() * 2 <= width || row.filled() <= 2)
                            && (isOutOfPlace(row) || row.label().endsWith(":")))
                    || (lone && (words > 2 || (narrow && row.label().contains(":"))) && row.hasTextLabel());
        }
        boolean remark = row.label().contains(": ")
                && statistics.hasNumbers()
                && !statistics.hasLoneCells()
                && statistics.rows() > 2;
        // Where other rows have just this cell too, a few words in it are a bad value.
        boolean likeOthers = statistics.hasLoneCells() && !narrow && words <= 3;
        return lone
                && ((isOutOfPlace(row) && words > 1 && !likeOthers) || (narrow && words > 4) || (remark && words > 2));
    }
}
