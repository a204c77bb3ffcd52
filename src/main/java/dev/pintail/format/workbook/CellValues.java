package dev.pintail.format.workbook;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives a workbook's cells the values that a spreadsheet shows: dates as dates, and ids without ".0". */
record CellValues(boolean from1904, List<NumberFormat> styles, List<String> codes) {
    private static final Pattern ERROR = Pattern.compile("#(N/A|[A-Z_/0]+[!?])");

    /** What in a number format is shown as it stands, or sets a colour or a locale. */
    private static final Pattern LITERAL =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+\\])[^\\]]*\\]|general|standard|am/pm");

    /** That of a code, such as 00000 or 000-00-0000. With fewer digits, what parts them may be a decimal mark. */
    private static final Pattern MASK = Pattern.compile("00+|(?=(?:[^0]*0){5})0+(?:[- ./]0+)+");

    private static final long MILLIS_A_DAY = 86_400_000;
    private static final double FIRST_DAY = -693_593;
    private static final double LAST_DAY = 2_958_465;

    /** A spreadsheet shows and compares no more digits; the rest is the residue of binary arithmetic. */
    private static final MathContext SIGNIFICANT = new MathContext(15, RoundingMode.HALF_UP);

    private static final NumberFormat GENERAL = new NumberFormat(Shown.NUMBER, List.of());

    enum Shown {
        NUMBER,
        /** With leading zeros, as a postcode. */
        PADDED,
        DATE,
        TIME
    }

    /** @param masks for a padded number: zeros for its digits, and what parts them. The first that has room is used. */
    record NumberFormat(Shown shown, List<String> masks) {}

    /**
     * @param ids of each cell style's number format
     * @param codes by id, of the formats that are not built in
     */
    static CellValues of(boolean from1904, List<Integer> ids, Map<Integer, String> codes) {
        Map<Integer, NumberFormat> byId = new HashMap<>();
        return new CellValues(
                from1904,
                ids.stream()
                        .map(id -> byId.computeIfAbsent(id, unused -> format(id, codes.getOrDefault(id, ""))))
                        .toList(),
                ids.stream()
                        .map(id -> codes.getOrDefault(id, SheetFormats.builtIn(id)))
                        .toList());
    }

    /** Empty for General. */
    String formatCode(int style) {
        String code = style >= 0 && style < codes.size() ? codes.get(style) : "";
        return code.equalsIgnoreCase(CellFormat.GENERAL) ? "" : code;
    }

    Object number(double stored, int style) {
        return number(com.fasterxml.jackson.core.io.NumberOutput.toString(stored, true), style);
    }

    /** Hours, minutes and seconds, as text. */
    static String clock(Duration time) {
        return String.format(Locale.ROOT, "%02d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart())
                + (time.toMillisPart() == 0 ? "" : String.format(Locale.ROOT, ".%03d", time.toMillisPart()));
    }

    static boolean isError(String text) {
        return text.startsWith("#") && ERROR.matcher(text).matches();
    }

    /** A Long, Double, LocalDate, LocalDateTime or String. What is stored as a number and is none stays text. */
    Object number(String text, int style) {
        NumberFormat format = style >= 0 && style < styles.size() ? styles.get(style) : GENERAL;
        if (format.shown == Shown.NUMBER && text.length() <= SIGNIFICANT.getPrecision() && isDigits(text)) {
            return Long.parseLong(text);
        }
        BigDecimal stored;
        try {
            stored = new BigDecimal(text);
        } catch (NumberFormatException e) {
            return text;
        }
        // A whole number that is written out is an id from a program other than a spreadsheet, and has no residue.
        if (stored.precision() > SIGNIFICANT.getPrecision() && (stored.scale() != 0 || text.contains("."))) {
            stored = stored.round(SIGNIFICANT);
        }
        double number = stored.doubleValue();
        boolean whole = number == Math.rint(number) && Math.abs(number) < 9e18;
        Shown shown = format.shown;
        long integer = whole && number != 0
                ? stored.setScale(0, RoundingMode.HALF_EVEN).longValue()
                : 0;
        if (shown == Shown.PADDED && whole && number >= 0) {
            return padded(Long.toString(integer), format.masks);
        } else if ((shown == Shown.DATE || shown == Shown.TIME)
                && number >= (shown == Shown.DATE ? FIRST_DAY : 0)
                && number < LAST_DAY + 1) {
            return moment(number, shown == Shown.TIME || (number >= 0 && number < 1 && !from1904));
        }
        return whole ? (Object) integer : (Object) number;
    }

    private static boolean isDigits(String text) {
        int at = 0;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at > 0 && at == text.length();
    }

    /** Digits fill the zeros from the right, and any that are left over go in front. */
    private static String padded(String digits, List<String> masks) {
        String mask = masks.stream()
                .filter(each -> each.chars().filter(c -> c == '0').count() >= digits.length())
                .findFirst()
                .orElse(masks.get(masks.size() - 1));
        StringBuilder text = new StringBuilder(mask);
        int left = digits.length();
        for (int at = mask.length() - 1; at >= 0 && left > 0; at--) {
            if (mask.charAt(at) == '0') {
                text.setCharAt(at, digits.charAt(--left));
            }
        }
        return digits.substring(0, left) + text;
    }

    /** @param code empty for a built-in format, which only its id tells */
    static NumberFormat format(int id, String code) {
        if (code.isEmpty()) {
            return new NumberFormat(builtIn(id), List.of());
        }
        // Excel's own format for ZIP codes is [<=99999]00000;00000-0000. A point that is not quoted is the decimal one.
        String[] sections = code.startsWith("[<=9") ? code.split(";", -1) : new String[] {code.replaceFirst(";@$", "")};
        List<String> masks = new ArrayList<>();
        for (String section : sections) {
            masks.add(section.replaceFirst("^\\[<=9+]", "").replace("0.", "#").replaceAll("[\\\\\"]", ""));
        }
        return masks.stream().allMatch(MASK.asMatchPredicate())
                ? new NumberFormat(Shown.PADDED, masks)
                : new NumberFormat(custom(code), List.of());
    }

    private static Shown builtIn(int id) {
        if ((id >= 18 && id <= 21) || id == 32 || id == 33 || (id >= 45 && id <= 47)) {
            return Shown.TIME;
        }
        return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? Shown.DATE : Shown.NUMBER;
    }

    private static Shown custom(String code) {
        String symbols = LITERAL.matcher(code.toLowerCase(Locale.ROOT))
                .replaceAll("")
                .replaceFirst("(?s);.*", "")
                .replaceAll("(?<=s\\]?)[.,]0+", "");
        if (symbols.matches("(?s).*[0#].*")) {
            // Its letters are a unit that lacks its quotes, as in 0.00 USD.
            return Shown.NUMBER;
        }
        if (symbols.matches("(?s).*([dy]|mmm).*")) {
            return Shown.DATE;
        }
        return symbols.matches("(?s).*[hms].*") ? Shown.TIME : Shown.NUMBER;
    }

    private Object moment(double days, boolean timeOnly) {
        long millis = Math.round(days * MILLIS_A_DAY);
        // A time's format may also hide the day, and no duration is as long as the years since 1900.
        if (timeOnly && days < 10_000) {
            return clock(Duration.ofMillis(millis));
        }
        // Excel counts a 29 February 1900, which there was not.
        LocalDate start = from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days > 0 && days < 61 ? 31 : 30);
        LocalDateTime moment = start.atStartOfDay().plus(millis, ChronoUnit.MILLIS);
        return millis % MILLIS_A_DAY == 0 ? moment.toLocalDate() : moment;
    }

    /** A time or a duration stays text. */
    static Object isoMoment(String text) {
        try {
            LocalDateTime moment = (text.contains("T")
                            ? LocalDateTime.parse(text, DateTimeFormatter.ISO_DATE_TIME)
                            : LocalDate.parse(text).atStartOfDay())
                    .plusNanos(500_000)
                    .truncatedTo(ChronoUnit.MILLIS);
            return moment.toLocalTime().equals(LocalTime.MIDNIGHT) ? moment.toLocalDate() : moment;
        } catch (DateTimeParseException noDay) {
            return text.replaceFirst("\\.0+$", "");
        }
    }

    static String text(@Nullable Object value) {
        if (value instanceof Double number) {
            // Infinity stands for a number that is too large for a cell, in a damaged workbook.
            return number.isInfinite()
                            || (Math.abs(number) >= 1e-3 && Math.abs(number) < 1e7 && number != Math.rint(number))
                    ? com.fasterxml.jackson.core.io.NumberOutput.toString(number, true)
                    : BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        } else if (value instanceof LocalDateTime moment && moment.getNano() == 0) {
            return moment.toLocalDate() + " " + moment.toLocalTime() + (moment.getSecond() == 0 ? ":00" : "");
        } else if (value instanceof LocalDateTime moment) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment).replace('T', ' ');
        }
        return value == null ? "" : value.toString();
    }
}
