package dev.pintail.format;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Judges the rows that may be no data: totals and footers. It sets one aside only on evidence. */
final class Trailer {
    enum Verdict {
        DATA,
        TOTAL,
        FOOTER,
        DOUBT
    }

    private final Tally tally;
    private final Sums sums;
    private final AmountColumns columns;
    private final int width;
    /** The latest row of data. */
    private @Nullable Cells above;

    Trailer(Tally tally, Sums sums, AmountColumns columns, int width) {
        this.tally = tally;
        this.sums = sums;
        this.columns = columns;
        this.width = width;
    }

    void follow(Cells row) {
        above = row;
    }

    /** Whether it has an id or a date other than that of the rows which it sums up. */
    private boolean isApartFromItsGroup(Cells row) {
        return columns.hasOwnKey(row)
                && !(above != null
                        && columns.hasKeysOf(row, above)
                        && sums.fitGroup(row).isMost());
    }

    /** Google Analytics labels its total in a cell beyond the last column. */
    Labels.Total label(Cells row) {
        Labels.Total beyond =
                row.size() > width ? Labels.total(row.text(row.reach() - 1).strip()) : Labels.Total.NONE;
        if (beyond == Labels.Total.QUALIFIED) {
            return beyond;
        }
        Labels.Total label = Labels.total(row);
        return label == Labels.Total.NONE && isTotalBesideDate(row) ? Labels.Total.PARTIAL : label;
    }

    /** Such as Splitwise's "Total balance", which has the day of the export and fewer cells than an expense. */
    private boolean isTotalBesideDate(Cells row) {
        String second = row.text(row.lead() + 1).strip();
        return Labels.total(second) == Labels.Total.PARTIAL
                && Labels.startsAsTotal(second)
                && Look.of(row.label()) == Look.DATE
                && above != null
                && row.filled() < above.filled();
    }

    /** Whether the row's fate depends on what follows it. */
    boolean isSuspect(Cells row, boolean setOff) {
        return width > 1
                && (setOff
                        || row.size() != width
                        || label(row) != Labels.Total.NONE
                        || lacksItsName(row)
                        || row.filled() == 1
                        || row.text(0).endsWith(":")
                        || (tally.look(0) == Look.DATE && isOutOfPlace(row)));
    }

    /** Empty where the other rows are not: in the first cell, or the first that holds text. */
    boolean lacksItsName(Cells row) {
        int first = 0;
        while (first < width - 1 && tally.rows() > 0 && !tally.isUsed(first)) {
            first++;
        }
        int named = first;
        while (named < width && tally.look(named) != Look.TEXT) {
            named++;
        }
        return (Look.isEmpty(row.text(first)) && tally.isFilled(first))
                || (named < width && Look.isEmpty(row.text(named)) && tally.isFilled(named));
    }

    private static boolean hasFigures(Cells row) {
        return row.count(Look.NUMBER) > 0;
    }

    private static long texts(Cells row) {
        return row.count(Look.TEXT);
    }

    /**
     * For a row below all the data.
     *
     * @param setOff whether a blank line, a total or a footer stands above it
     */
    Verdict last(Cells row, boolean setOff) {
        Verdict verdict = lastByLabelAndSums(row, setOff);
        return verdict != Verdict.DATA && label(row) != Labels.Total.QUALIFIED && isKeyedRow(row)
                ? Verdict.DOUBT
                : verdict;
    }

    /** A remark may have a date or a number in it too, but has no amount beside that. */
    private boolean isKeyedRow(Cells row) {
        return hasFigures(row) && row.filled() > 1 && isApartFromItsGroup(row);
    }

    private Verdict lastByLabelAndSums(Cells row, boolean setOff) {
        Labels.Total label = label(row);
        SumFit fit = sums.fit(row);
        boolean figures = hasFigures(row);
        if ((Labels.isRemark(row.label()) && (setOff || row.filled() == 1 || row.size() != width))
                || (Labels.isBalance(row) && (setOff || isOutOfPlace(row) || lacksItsName(row)))) {
            return Verdict.FOOTER;
        } else if (label == Labels.Total.QUALIFIED && (figures || row.filled() == 1)) {
            return Verdict.TOTAL;
        } else if (label == Labels.Total.PLAIN && tally.rows() == 0 && figures && isBare(row) && fit.numbers() == 0) {
            // The zeros of a report that has no rows.
            return Verdict.TOTAL;
        } else if (label == Labels.Total.PLAIN && tally.hasNumbers()) {
            // A firm named Total has a row like any other.
            boolean likeOthers = fit.numbers() > 0 && row.filled() == width && sums.isBelowHalfTheSums(row);
            return (isBare(row) && !likeOthers) || fit.matches() > 0 || setOff ? Verdict.TOTAL : Verdict.DOUBT;
        } else if (label == Labels.Total.PARTIAL && fit.matches() > 0 && tally.rows() > 1) {
            return fit.matches() > 1 || setOff || isOutOfPlace(row) || (fit.isAll() && startsAsTotal(row))
                    ? Verdict.TOTAL
                    : Verdict.DOUBT;
        } else if (label == Labels.Total.PARTIAL
                && figures
                && sums.fitGroup(row).isAll()) {
            return Verdict.TOTAL;
        } else if (label == Labels.Total.PARTIAL && figures && isBare(row) && isAmongDates(row)) {
            return Verdict.TOTAL;
        } else if (label == Labels.Total.PARTIAL
                && figures
                && (setOff || isOutOfPlace(row) || startsAsTotal(row) || isTotalBesideDate(row))) {
            return Verdict.DOUBT;
        }
        Verdict unnamed = unnamed(row, fit, tally.rows());
        if (unnamed == Verdict.DATA && tally.rows() > 1 && fit.isAll() && isOutOfPlace(row)) {
            return Verdict.TOTAL;
        }
        if (unnamed != Verdict.DATA) {
            return unnamed;
        } else if (isFooter(row, setOff)) {
            return Verdict.FOOTER;
        }
        boolean undated = (isBare(row) && isAmongDates(row) && row.filled() < width)
                || (tally.rows() > 2
                        && tally.look(0) == Look.DATE
                        && lacksItsDate(row)
                        && row.text(0).isBlank());
        return figures && undated ? Verdict.DOUBT : Verdict.DATA;
    }

    /** Words where every other row has its date. */
    private boolean isAmongDates(Cells row) {
        return tally.look(row.lead()) == Look.DATE
                && tally.rows() > 1
                && tally.count(row.lead(), Look.TEXT) <= ownShare(row)
                && row.label().chars().noneMatch(Character::isDigit);
    }

    /** Whether its label is all that it has beside numbers. */
    private boolean isBare(Cells row) {
        return texts(row) == 1 && row.count(Look.DATE) == 0;
    }

    private boolean startsAsTotal(Cells row) {
        return isBare(row) && !columns.isKeyed(row) && Labels.startsAsTotal(row.label());
    }

    /** For the first row, where Meta and YouTube put their total. It has been added. */
    Verdict first(Cells row) {
        if (tally.rows() < 2) {
            return Verdict.DATA;
        }
        SumFit fit = sums.fitOthers(row);
        if ((isAmongDates(row) || (lacksItsName(row) && !columns.isKeyed(row)))
                && hasFigures(row)
                && Labels.isBalance(row)) {
            return Verdict.FOOTER;
        } else if (tally.rows() > 3 && lacksUsualCells(row) && sums.holdsSumOfAnotherColumn(row)) {
            // Amazon's settlement reports have a column for it.
            return columns.hasOwnKey(row) ? Verdict.DOUBT : Verdict.TOTAL;
        } else if (label(row) != Labels.Total.PLAIN || !tally.hasNumbers()) {
            return unnamed(row, fit, tally.rows() - 1);
        }
        boolean othersBlank = IntStream.range(0, width)
                .anyMatch(column ->
                        tally.look(column) == Look.TEXT && Look.isEmpty(row.text(column)) && tally.isFilled(column));
        if (fit.matches() > 1 || (texts(row) == 1 && (othersBlank || fit.matches() > 0))) {
            return columns.hasOwnKey(row) ? Verdict.DOUBT : Verdict.TOTAL;
        }
        return Verdict.DATA;
    }

    private boolean lacksUsualCells(Cells row) {
        int lacking = 0;
        for (int column = 0; column < width; column++) {
            lacking += tally.isFilled(column) && Look.isEmpty(row.text(column)) ? 1 : 0;
        }
        return lacking > 2;
    }

    /** For a row with data above and below it. */
    Verdict between(Cells row) {
        Labels.Total label = label(row);
        if (label == Labels.Total.NONE || !hasFigures(row)) {
            return Verdict.DATA;
        }
        SumFit group = sums.fitGroup(row);
        boolean addsUp = group.isAll() || group.matches() > 1 || sums.fit(row).matches() > 1;
        if (label == Labels.Total.QUALIFIED) {
            return addsUp || tally.rows() == 0 ? Verdict.TOTAL : Verdict.DOUBT;
        } else if (addsUp && (texts(row) == 1 || (texts(row) == 2 && label == Labels.Total.PARTIAL))) {
            return isApartFromItsGroup(row) ? Verdict.DOUBT : Verdict.TOTAL;
        }
        return Verdict.DATA;
    }

    /** Whether a row that is not found to hold sums is in doubt by its label alone. */
    boolean claimsToBeTotal(Cells row) {
        return hasFigures(row)
                && switch (label(row)) {
                    case PLAIN -> isBare(row) && !columns.hasOwnKey(row);
                    case PARTIAL -> startsAsTotal(row);
                    default -> false;
                };
    }

    /** Whether any of its cells calls the row a total. */
    boolean isLabelled(Cells row) {
        return label(row) != Labels.Total.NONE
                || Labels.isSummary(row.label())
                || row.texts().stream()
                        .anyMatch(text -> Labels.total(text.strip()).compareTo(Labels.Total.PLAIN) >= 0);
    }

    /** For a row that has been found to hold the sums of others. */
    Verdict ofSums(Cells row) {
        return isLabelled(row) && !columns.hasOwnKey(row) ? Verdict.TOTAL : Verdict.DOUBT;
    }

    private Verdict unnamed(Cells row, SumFit fit, long others) {
        if (!lacksItsName(row) || columns.hasOwnKey(row)) {
            return Verdict.DATA;
        } else if (fit.matches() == 0) {
            return others > 2 && hasOnlyFigures(row) ? Verdict.DOUBT : Verdict.DATA;
        } else if (fit.matches() > 1 && (others > 1 || texts(row) == 0)) {
            return Verdict.TOTAL;
        } else if (texts(row) > 0 || others == 1) {
            return others > 2 && fit.isAll() && lacksItsDate(row) ? Verdict.DOUBT : Verdict.DATA;
        }
        boolean named = IntStream.range(0, width)
                .anyMatch(column -> tally.look(column) == Look.TEXT || tally.look(column) == Look.DATE);
        return named && fit.isMost() ? Verdict.TOTAL : Verdict.DOUBT;
    }

    /** Where every other row has several names or dates. */
    private boolean hasOnlyFigures(Cells row) {
        return hasFigures(row)
                && row.count(Look.NUMBER) == row.size() - row.count(Look.EMPTY)
                && !columns.isKeyed(row)
                && IntStream.range(0, width)
                                .filter(column -> tally.look(column) == Look.TEXT || tally.look(column) == Look.DATE)
                                .filter(column -> tally.count(column, Look.EMPTY) <= ownShare(row))
                                .count()
                        > 1;
    }

    /** Where every other row has one. */
    boolean lacksItsDate(Cells row) {
        return row.count(Look.DATE) == 0
                && IntStream.range(0, width)
                        .anyMatch(column ->
                                tally.look(column) == Look.DATE && tally.count(column, Look.EMPTY) <= ownShare(row));
    }

    /** 1 if the row is part of the sample itself. */
    private int ownShare(Cells row) {
        return row.line() <= tally.lastSampledLine() ? 1 : 0;
    }

    /** The latest row of data. */
    @Nullable
    Cells latest() {
        return above;
    }

    /** Text where the other rows have numbers or dates. */
    private boolean isOutOfPlace(Cells row) {
        return Look.of(row.label()) == Look.TEXT && tally.isTyped(row.lead());
    }

    /** Too thin for a row, so that among footers it is one of them. */
    boolean isSlight(Cells row) {
        return row.filled() == 1 || (row.size() < width && row.filled() * 3 <= width * 2);
    }

    private boolean isFooter(Cells row, boolean setOff) {
        int words = row.label().split("\\s+", -1).length;
        boolean lone = row.filled() == 1;
        boolean narrow = row.size() < width;
        if (setOff) {
            return ((narrow || row.filled() * 2 <= width || row.filled() <= 2)
                            && (isOutOfPlace(row) || row.label().endsWith(":")))
                    || (lone
                            && (words > 2 || (narrow && row.label().contains(":")))
                            && Look.of(row.label()) == Look.TEXT);
        }
        boolean remark = row.label().contains(": ") && tally.hasNumbers() && !tally.hasLoneCells() && tally.rows() > 2;
        return lone && ((isOutOfPlace(row) && words > 1) || (narrow && words > 4) || (remark && words > 2));
    }
}
