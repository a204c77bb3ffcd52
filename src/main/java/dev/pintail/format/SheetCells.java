package dev.pintail.format;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;

/** Gives a workbook's cells the values that a spreadsheet shows: dates as dates, and ids without ".0". */
final class SheetCells {
    private static final Pattern ERROR = Pattern.compile("#(N/A|[A-Z_/0]+[!?])");
    private static final Pattern ESCAPE = Pattern.compile("_x([0-9A-Fa-f]{4})_");

    /** What in a number format is shown as it stands, or sets a colour or a locale. */
    private static final Pattern LITERAL =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+\\])[^\\]]*\\]|general|am/pm");

    private static final long MILLIS_A_DAY = 86_400_000;
    private static final double FIRST_DAY = -693_593;
    private static final double LAST_DAY = 2_958_465;

    private final boolean from1904;
    private final Map<String, Shown> formats = new HashMap<>();

    private enum Shown {
        NUMBER,
        /** With leading zeros, as a postcode. */
        PADDED,
        DATE,
        TIME
    }

    SheetCells(boolean from1904) {
        this.from1904 = from1904;
    }

    /** An error such as #DIV/0!, or a formula that was saved without its result. */
    static boolean hasNoValue(Cell cell) {
        return cell.getType() == CellType.ERROR
                || (cell.getType() == CellType.FORMULA
                        && (cell.getValue() == null
                                || (cell.getValue() instanceof String text
                                        && ERROR.matcher(text).matches())));
    }

    /** A String, Boolean, Long, Double, LocalDate or LocalDateTime. */
    @Nullable
    Object value(Cell cell) {
        Object value = cell.getValue();
        if (value instanceof String text && text.startsWith(StrictWorkbook.DATE_MARK)) {
            return isoMoment(text.substring(1));
        } else if (value instanceof String text) {
            return text.isEmpty()
                    ? null
                    : !text.contains("_x")
                            ? text
                            : ESCAPE.matcher(text)
                                    .replaceAll(found -> Matcher.quoteReplacement(
                                            Character.toString(Integer.parseInt(found.group(1), 16))));
        }
        if (!(value instanceof BigDecimal stored)) {
            return value;
        }
        double number = stored.doubleValue();
        boolean whole = number == Math.rint(number) && Math.abs(number) < 9e18;
        String format = Objects.requireNonNullElse(cell.getDataFormatString(), "");
        Shown shown = shown(Objects.requireNonNullElse(cell.getDataFormatId(), 0), format);
        if (shown == Shown.PADDED && whole && number >= 0) {
            return String.format(Locale.ROOT, "%0" + format.length() + "d", stored.longValue());
        } else if ((shown == Shown.DATE || shown == Shown.TIME)
                && number >= (shown == Shown.DATE ? FIRST_DAY : 0)
                && number < LAST_DAY + 1) {
            return moment(number, shown == Shown.TIME || (number >= 0 && number < 1 && !from1904));
        }
        return whole ? (Object) stored.setScale(0, RoundingMode.HALF_EVEN).longValue() : (Object) number;
    }

    private Shown shown(int id, String format) {
        if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47)) {
            return Shown.TIME;
        } else if ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)) {
            return Shown.DATE;
        }
        return formats.computeIfAbsent(format, unused -> {
            String codes = LITERAL.matcher(format.toLowerCase(Locale.ROOT)).replaceAll("");
            return format.matches("00+")
                    ? Shown.PADDED
                    : codes.matches(".*([dy]|mmm).*")
                            ? Shown.DATE
                            : codes.matches(".*[hms].*") ? Shown.TIME : Shown.NUMBER;
        });
    }

    private Object moment(double days, boolean timeOnly) {
        long millis = Math.round(days * MILLIS_A_DAY);
        // A time's format may also hide the day, and no duration is as long as the years since 1900.
        if (timeOnly && days < 10_000) {
            Duration time = Duration.ofMillis(millis);
            return String.format(
                            Locale.ROOT, "%02d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart())
                    + (time.toMillisPart() == 0 ? "" : String.format(Locale.ROOT, ".%03d", time.toMillisPart()));
        }
        // Excel counts a 29 February 1900, which there was not.
        LocalDate start = from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days > 0 && days < 61 ? 31 : 30);
        LocalDateTime moment = start.atStartOfDay().plus(millis, ChronoUnit.MILLIS);
        return millis % MILLIS_A_DAY == 0 ? moment.toLocalDate() : moment;
    }

    /** A time or a duration stays text. */
    private static Object isoMoment(String text) {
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
        } else if (value instanceof LocalDateTime moment) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment).replace('T', ' ');
        }
        return value == null ? "" : value.toString();
    }
}
