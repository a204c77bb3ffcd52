package dev.pintail.format;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A rectangle of a sheet. Columns count from 0 and rows from 1; both ends are included. */
record CellRange(int left, long top, int right, long bottom) {
    static final CellRange ALL = new CellRange(0, 1, Integer.MAX_VALUE - 1, Long.MAX_VALUE);

    private static final Pattern FORM = Pattern.compile("([A-Z]{1,3})(\\d{0,7})(?::([A-Z]{1,3})(\\d{0,7}))?");

    static CellRange parse(String text) {
        Matcher parts = FORM.matcher(text.replace("$", "").strip().toUpperCase(Locale.ROOT));
        if (parts.matches()) {
            boolean open = parts.group(3) == null;
            CellRange range = new CellRange(
                    column(parts.group(1)),
                    parts.group(2).isEmpty() ? 1 : Long.parseLong(parts.group(2)),
                    open ? ALL.right : column(parts.group(3)),
                    open || parts.group(4).isEmpty() ? ALL.bottom : Long.parseLong(parts.group(4)));
            if (range.left <= range.right && range.top <= range.bottom) {
                return range;
            }
        }
        throw Diagnostic.invalid(Words.quote(text) + " is no range of cells.")
                .withHint("Write it as B3:F20, B3:F or B3.")
                .inOption("range")
                .error();
    }

    private static int column(String letters) {
        return letters.chars().reduce(0, (number, letter) -> number * 26 + letter - 'A' + 1) - 1;
    }
}
