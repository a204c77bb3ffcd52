package dev.pintail.format.layout;

import java.util.Set;

/** What a cell looks like. It only helps to tell headers and totals from data; no value is converted by it. */
public enum CellShape {
    EMPTY,
    NUMBER,
    DATE,
    TEXT;

    private static final Set<String> PLACEHOLDERS =
            Set.of("", "-", "--", "–", "—", "n/a", "N/A", "NA", "null", "NULL", "NaN", ":", ".", "..", "...", "…");

    private static final int CODE_LENGTH = 3;

    public static boolean isEmpty(String text) {
        return text.isEmpty() || (text.length() <= 5 ? PLACEHOLDERS.contains(text.strip()) : text.isBlank());
    }

    private static boolean startsWithLetter(String text) {
        int lower = text.charAt(0) | ' ';
        return lower >= 'a' && lower <= 'z';
    }

    public static CellShape of(String text) {
        if (isEmpty(text)) {
            return EMPTY;
        }
        String figure = withoutCurrencyCode(text);
        return !startsWithLetter(figure) && !(Double.isNaN(amount(figure, '.')) && Double.isNaN(amount(figure, ',')))
                ? NUMBER
                : ofOtherThanNumber(text);
    }

    /** Removes the currency code from text such as "EUR 12.50" or "12,50 EUR". */
    private static String withoutCurrencyCode(String text) {
        int last = text.length() - CODE_LENGTH;
        if (last < 2 || (text.indexOf('.') < 0 && text.indexOf(',') < 0)) {
            return text;
        } else if (isCode(text, 0) && text.charAt(CODE_LENGTH) == ' ') {
            return text.substring(CODE_LENGTH + 1);
        }
        return isCode(text, last) && text.charAt(last - 1) == ' ' ? text.substring(0, last - 1) : text;
    }

    private static boolean isCode(String text, int from) {
        for (int i = from; i < from + CODE_LENGTH; i++) {
            if (text.charAt(i) < 'A' || text.charAt(i) > 'Z') {
                return false;
            }
        }
        return true;
    }

    private static CellShape ofOtherThanNumber(String text) {
        if (startsWithLetter(text)) {
            return TEXT;
        }
        String plain = text.strip();
        for (int i = 0; i < plain.length(); i++) {
            char c = plain.charAt(i);
            if ((c < '0' || c > '9') && (i == 0 || "-./: TZ+".indexOf(c) < 0)) {
                return TEXT;
            }
        }
        return DATE;
    }

    /** The number, roughly, as written with this decimal mark; NaN if it is none. */
    static double amount(String text, char decimal) {
        double digits = 0;
        double scale = 0;
        int group = -1;
        boolean started = false;
        boolean ended = false;
        boolean negative = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9' && !ended) {
                digits = digits * 10 + (c - '0');
                scale *= 10;
                group += group < 0 ? 0 : 1;
                started = true;
                continue;
            } else if ((group >= 0 && group != 3) || (ended && c >= '0' && c <= '9')) {
                return Double.NaN;
            }
            group = -1;
            boolean beforeDigit = i + 1 < text.length() && Character.isDigit(text.charAt(i + 1));
            if (c == decimal && scale == 0 && !ended) {
                scale = 1;
            } else if (started && beforeDigit && scale == 0 && ".,'’ \u00a0\u202f".indexOf(c) >= 0) {
                group = 0;
            } else if ("-−(+)% \u00a0\u202f".indexOf(c) >= 0 || Character.getType(c) == Character.CURRENCY_SYMBOL) {
                negative |= c == '-' || c == '−' || c == '(';
                ended = started;
            } else {
                return Double.NaN;
            }
        }
        return !started || (group >= 0 && group != 3) ? Double.NaN : (negative ? -digits : digits) / Math.max(1, scale);
    }
}
