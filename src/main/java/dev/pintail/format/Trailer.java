package dev.pintail.format;

import java.util.stream.IntStream;

/** Judges the rows that may be no data: totals and footers. It sets one aside only on evidence. */
final class Trailer {
    enum Verdict {
        DATA,
        TOTAL,
        FOOTER,
        DOUBT
    }

    private final Tally tally;
    private final int width;

    Trailer(Tally tally, int width) {
        this.tally = tally;
        this.width = width;
    }

    /** Google Analytics labels its total in a cell beyond the last column. */
    Labels.Total label(Cells row) {
        Labels.Total beyond =
                row.size() > width ? Labels.total(row.text(row.reach() - 1).strip()) : Labels.Total.NONE;
        return beyond == Labels.Total.QUALIFIED ? beyond : Labels.total(row);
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
        Labels.Total label = label(row);
        Tally.Match match = tally.match(row);
        boolean figures = hasFigures(row);
        if ((Labels.isRemark(row.label()) && (setOff || row.filled() == 1 || row.size() != width))
                || (Labels.isBalance(row) && (setOff || isOutOfPlace(row)))) {
            return Verdict.FOOTER;
        } else if (label == Labels.Total.QUALIFIED && (figures || row.filled() == 1)) {
            return Verdict.TOTAL;
        } else if (label == Labels.Total.PLAIN && tally.hasNumbers()) {
            boolean bare = texts(row) == 1 && row.count(Look.DATE) == 0;
            return bare || match.matches() > 0 || setOff ? Verdict.TOTAL : Verdict.DOUBT;
        } else if (label == Labels.Total.PARTIAL && match.matches() > 0 && tally.rows() > 1) {
            return match.matches() > 1 || setOff || isOutOfPlace(row) ? Verdict.TOTAL : Verdict.DOUBT;
        } else if (label == Labels.Total.PARTIAL && figures && (setOff || isOutOfPlace(row))) {
            return Verdict.DOUBT;
        }
        Verdict unnamed = unnamed(row, match, tally.rows());
        if (unnamed == Verdict.DATA && tally.rows() > 1 && match.isAll() && isOutOfPlace(row)) {
            return Verdict.TOTAL;
        }
        return unnamed == Verdict.DATA && isFooter(row, setOff) ? Verdict.FOOTER : unnamed;
    }

    /** For the first row, where Meta and YouTube put their total. It has been added. */
    Verdict first(Cells row) {
        Tally.Match match = tally.matchOthers(row);
        if (label(row) != Labels.Total.PLAIN || !tally.hasNumbers() || tally.rows() < 2) {
            return tally.rows() < 2 ? Verdict.DATA : unnamed(row, match, tally.rows() - 1);
        }
        boolean othersBlank = IntStream.range(0, width)
                .anyMatch(column ->
                        tally.look(column) == Look.TEXT && Look.isEmpty(row.text(column)) && tally.isFilled(column));
        return match.matches() > 1 || (texts(row) == 1 && (othersBlank || match.matches() > 0))
                ? Verdict.TOTAL
                : texts(row) == 1 ? Verdict.DOUBT : Verdict.DATA;
    }

    /** For a row with data above and below it. Only a subtotal is in doubt. */
    Verdict between(Cells row) {
        Labels.Total label = label(row);
        if (label == Labels.Total.NONE) {
            return Verdict.DATA;
        }
        boolean sums = tally.matchGroup(row).isAll()
                || tally.matchGroup(row).matches() > 1
                || tally.match(row).matches() > 1;
        return label == Labels.Total.QUALIFIED
                ? (!hasFigures(row) ? Verdict.DATA : tally.rows() == 0 ? Verdict.TOTAL : Verdict.DOUBT)
                : sums && texts(row) == 1 ? Verdict.DOUBT : Verdict.DATA;
    }

    /** For a last row that looks like any other, and has been added: a total under a label that is not known. */
    boolean repeatsTheSums(Cells row) {
        Tally.Match match = tally.matchOthers(row);
        return tally.rows() > 3 && match.isAll() && match.matches() > 1 && texts(row) == 1;
    }

    private Verdict unnamed(Cells row, Tally.Match match, long others) {
        if (!lacksItsName(row) || match.matches() == 0) {
            return Verdict.DATA;
        } else if (match.matches() > 1 && (others > 1 || texts(row) == 0)) {
            return Verdict.TOTAL;
        } else if (texts(row) > 0 || others == 1) {
            return Verdict.DATA;
        }
        boolean named = IntStream.range(0, width)
                .anyMatch(column -> tally.look(column) == Look.TEXT || tally.look(column) == Look.DATE);
        return named && match.matches() * 2 >= match.numbers() ? Verdict.TOTAL : Verdict.DOUBT;
    }

    /** Text where the other rows have numbers or dates. */
    private boolean isOutOfPlace(Cells row) {
        Look usual = tally.look(row.lead());
        return Look.of(row.label()) == Look.TEXT && (usual == Look.NUMBER || usual == Look.DATE);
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
        return lone && ((isOutOfPlace(row) && words > 1) || (narrow && words > 4));
    }
}
