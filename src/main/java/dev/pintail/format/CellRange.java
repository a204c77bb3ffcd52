package dev.pintail.format;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A rectangle of a sheet. Columns count from 0 and rows from 1; both ends are included. */
public record CellRange(int left, long top, int right, long bottom) {
    public static final CellRange ALL = new CellRange(0, 1, Integer.MAX_VALUE - 1, Long.MAX_VALUE);

    private static final Pattern FORM = Pattern.compile("([A-Z]{1,3})(\\d{0,7})(?::([A-Z]{1,3})(\\d{0,7}))?");

    /** Parses the value of the option 'range'. */
    public static CellRange parse(String text) {
        return find(text)
                .orElseThrow(() -> Diagnostic.invalid(Wording.quote(text) + " is no range of cells.")
                        .withHint("Write it as B3:F20, B3:F or B3.")
                        .inOption("range")
                        .error());
    }

    public static Optional<CellRange> find(String text) {
        Matcher parts = FORM.matcher(text.replace("$", "").strip().toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            return Optional.empty();
        }
        boolean open = parts.group(3) == null;
        int left = column(parts.group(1));
        long top = parts.group(2).isEmpty() ? 1 : Long.parseLong(parts.group(2));
        int right = open ? ALL.right : column(parts.group(3));
        long bottom = open || parts.group(4).isEmpty() ? ALL.bottom : Long.parseLong(parts.group(4));
        return left <= right && top <= bottom ? Optional.of(new CellRange(left, top, right, bottom)) : Optional.empty();
    }

    /** The column in which an address such as B3 lies; -1 if it has no letters. */
    public static int column(String address) {
        int number = 0;
        for (int i = 0; i < Math.min(address.length(), 4) && address.charAt(i) >= 'A'; i++) {
            number = number * 26 + Character.toUpperCase(address.charAt(i)) - 'A' + 1;
        }
        return number - 1;
    }

    public static String address(int column, long row) {
        return letters(column) + row;
    }

    public static String letters(int column) {
        return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }

    /** As {@link #parse} takes it, for a range that has a last column. */
    public String text() {
        return address(left, top) + ":" + (bottom == ALL.bottom ? letters(right) : address(right, bottom));
    }

    public boolean overlaps(CellRange other) {
        return sharesColumns(other) && top <= other.bottom && other.top <= bottom;
    }

    public boolean sharesColumns(CellRange other) {
        return left <= other.right && other.left <= right;
    }

    public boolean contains(int column, long row) {
        return column >= left && column <= right && row >= top && row <= bottom;
    }

    public CellRange withBottom(long newBottom) {
        return new CellRange(left, top, right, newBottom);
    }
}
