package dev.pintail.engine.output.workbook;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes values as a sheet's cells. Text is always a text cell, so none of it can become a formula. */
final class CellWriter {
    private static final int LONGEST_TEXT = 32_767;
    private static final int EXACT_DIGITS = 15;
    private static final int LAST_YEAR = 9999;
    private static final double NANOS_A_DAY = 86_400e9;
    private static final String DATE = "yyyy-mm-dd";
    private static final String TIMESTAMP = "yyyy-mm-dd hh:mm:ss";

    /** What XML cannot hold, and what a spreadsheet would take for the escape of it. */
    private static final Pattern UNWRITABLE =
            Pattern.compile("[\\x00-\\x08\\x0b-\\x1f\\ufffe\\uffff]|_(?=x[0-9A-Fa-f]{4}_)");

    private final CellStyles styles;
    private final LocalDate dayZero;

    /** Before this, there is no number for a day, or spreadsheets disagree about it. */
    private final LocalDate firstDay;

    private final String prefix;
    private final StringBuilder cell = new StringBuilder();

    /** @param prefix of the sheet's elements */
    CellWriter(CellStyles styles, boolean from1904, String prefix) {
        this.styles = styles;
        this.dayZero = from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30);
        this.firstDay = from1904 ? dayZero : LocalDate.of(1900, 3, 1);
        this.prefix = prefix;
    }

    /**
     * @param style the column's
     * @param formatted whether that has the format which the step asks for
     */
    void write(Writer out, String letters, long row, int style, boolean formatted, @Nullable Object value)
            throws IOException {
        if (style == 0 && (value == null || value.equals(""))) {
            return;
        }
        cell.setLength(0);
        cell.append('<').append(prefix).append("c r=\"");
        cell.append(letters).append(row).append('"');
        if (value == null || value.equals("")) {
            style(style).append('>');
        } else if (value instanceof Boolean flag) {
            cell.append(" t=\"b\"");
            value(style, flag ? "1" : "0");
        } else if (value instanceof Number number && fitsACell(number)) {
            value(formatted ? style : styles.forValue(style, format(number), false), text(number));
        } else if (value instanceof LocalDate day && hasSerial(day)) {
            value(formatted ? style : styles.forValue(style, DATE, true), Long.toString(serial(day)));
        } else if (value instanceof LocalDateTime time && hasSerial(time.toLocalDate())) {
            double serial = serial(time.toLocalDate()) + time.toLocalTime().toNanoOfDay() / NANOS_A_DAY;
            value(formatted ? style : styles.forValue(style, TIMESTAMP, true), NumberOutput.toString(serial, true));
        } else {
            inline(style, text(value));
        }
        out.append(end("c"));
    }

    /** Whether the value becomes a text cell. */
    boolean isText(@Nullable Object value) {
        if (value instanceof Number number) {
            return !fitsACell(number);
        } else if (value instanceof LocalDate day) {
            return !hasSerial(day);
        } else if (value instanceof LocalDateTime time) {
            return !hasSerial(time.toLocalDate());
        }
        return value instanceof String text && !text.isEmpty();
    }

    private StringBuilder style(int style) {
        return style == 0 ? cell : cell.append(" s=\"").append(style).append('"');
    }

    private StringBuilder end(String element) {
        return cell.append("</").append(prefix).append(element).append('>');
    }

    private void value(int style, String text) {
        style(style).append("><").append(prefix).append("v>").append(text);
        end("v");
    }

    private void inline(int style, String text) {
        boolean spaced = text.charAt(0) <= ' ' || text.charAt(text.length() - 1) <= ' ' || text.indexOf('\n') >= 0;
        style(style).append(" t=\"inlineStr\"><").append(prefix).append("is><");
        cell.append(prefix).append(spaced ? "t xml:space=\"preserve\">" : "t>");
        cell.append(isPlain(text) ? text : XmlElement.escaped(escaped(text)));
        end("t");
        end("is");
    }

    private boolean hasSerial(LocalDate day) {
        return !day.isBefore(firstDay) && day.getYear() <= LAST_YEAR;
    }

    private long serial(LocalDate day) {
        return day.toEpochDay() - dayZero.toEpochDay();
    }

    static String text(Object value) {
        return value instanceof BigDecimal exact ? exact.toPlainString() : value.toString();
    }

    private static String format(Number number) {
        if (number instanceof BigDecimal exact && exact.scale() > 0) {
            return "0." + "0".repeat(Math.min(exact.scale(), EXACT_DIGITS));
        }
        return !(number instanceof Double) && Math.abs(number.doubleValue()) >= 1e11 ? "0" : "";
    }

    /** A spreadsheet keeps 15 digits, so a longer exact number, such as an id, is written as text. */
    private static boolean fitsACell(Number number) {
        if (number instanceof Double) {
            return Double.isFinite(number.doubleValue());
        }
        BigDecimal exact = number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
        return exact.precision() <= EXACT_DIGITS || exact.stripTrailingZeros().precision() <= EXACT_DIGITS;
    }

    /** Whether it is an exact number that is written as text. */
    static boolean isLongNumber(@Nullable Object value) {
        return value instanceof Number number && !(number instanceof Double) && !fitsACell(number);
    }

    /** A quick test, so that most cells skip the regular expression. */
    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char each = text.charAt(i);
            if (each < ' ' || each >= 0xfffe || each == '&' || each == '<' || each == '>') {
                return false;
            }
        }
        return !text.contains("_x");
    }

    static String escaped(String text) {
        return UNWRITABLE
                .matcher(text)
                .replaceAll(found -> String.format(
                        Locale.ROOT, "_x%04X_", (int) found.group().charAt(0)));
    }

    static void requireFit(@Nullable Object value, String column, long row) {
        if (value instanceof String text && text.length() > LONGEST_TEXT) {
            String size = Wording.count(text.length(), "character");
            throw Diagnostic.failed("Column " + Wording.quote(column) + " holds " + size + " in row " + row
                            + ", and a cell takes at most " + Wording.number(LONGEST_TEXT) + ".")
                    .withHint("Shorten the text, or write CSV, JSON or Parquet.")
                    .error();
        }
    }
}
