package dev.pintail.engine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes an xlsx workbook, a few rows at a time. Text is always a text cell, so none of it can become a formula. */
public final class WorkbookWriter {
    private static final int MOST_ROWS = 1_048_575;
    private static final int MOST_COLUMNS = 16_384;
    private static final int LONGEST_TEXT = 32_767;
    private static final int EXACT_DIGITS = 15;
    private static final int ROWS_KEPT = 1_000;
    private static final int WIDEST = 60;
    private static final int COMPRESSION = 2;

    /** Before this, spreadsheets disagree about which day a number is. */
    private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);

    /** What XML cannot hold, and what a spreadsheet would take for the escape of it. */
    private static final Pattern UNWRITABLE =
            Pattern.compile("[\\x00-\\x08\\x0b-\\x1f\\ufffe\\uffff]|_(?=x[0-9A-Fa-f]{4}_)");

    private final Worksheet sheet;
    private final List<Field> fields;
    private final int[] widths;
    /** Each column's latest number format, and the row from which it holds. One style for many cells is far quicker. */
    private final String[] formats;

    private final int[] formatStarts;
    private int row;

    private WorkbookWriter(Worksheet sheet, List<Field> fields) {
        this.sheet = sheet;
        this.fields = fields;
        this.widths = new int[fields.size()];
        this.formats = new String[fields.size()];
        this.formatStarts = new int[fields.size()];
        Arrays.fill(formats, "");
    }

    public record Page(Output output, String name, HeldRows rows) {}

    public static void write(Path file, String shown, List<Page> sheets) {
        try (OutputStream bytes = new BufferedOutputStream(Files.newOutputStream(file))) {
            Workbook workbook = new Workbook(bytes, "Pintail", null);
            workbook.setCompressionLevel(COMPRESSION);
            for (Page each : sheets) {
                Worksheet sheet = workbook.newWorksheet(each.name);
                try {
                    new WorkbookWriter(sheet, each.rows.fields()).fill(each.rows);
                } catch (DiagnosticException e) {
                    throw e.diagnostics().get(0).inStep(each.output.step()).error();
                }
            }
            workbook.finish();
        } catch (IOException e) {
            throw Diagnostic.failed(Words.quote(shown) + " cannot be written: " + Words.cause(e) + ".")
                    .error();
        }
    }

    private void fill(HeldRows rows) throws IOException {
        if (rows.count() > MOST_ROWS || fields.size() > MOST_COLUMNS) {
            throw Diagnostic.failed("A sheet holds at most " + Words.count(MOST_ROWS, "row") + " of "
                            + Words.count(MOST_COLUMNS, "column") + ", and there are " + Words.number(rows.count())
                            + " of " + Words.number(fields.size()) + ".")
                    .withHint("Set 'batch_rows', or write CSV or Parquet.")
                    .error();
        }
        sheet.freezePane(0, 1);
        for (int column = 0; column < fields.size(); column++) {
            text(column, fields.get(column).name());
            sheet.style(0, column).bold().set();
        }
        rows.forEach(cells -> {
            row++;
            for (int column = 0; column < cells.size(); column++) {
                String format = cell(column, cells.get(column));
                if (!format.equals(formats[column])) {
                    changeFormat(column, format, row);
                }
            }
            if (row % ROWS_KEPT == 0) {
                flush();
            }
        });
        flush();
        sheet.finish();
    }

    /** Widths are written before the first rows, so only those count. */
    private void flush() throws IOException {
        for (int column = 0; column < widths.length && row <= ROWS_KEPT; column++) {
            sheet.width(column, Math.min(WIDEST, widths[column] + 3));
        }
        for (int column = 0; column < formats.length; column++) {
            changeFormat(column, "", row + 1);
        }
        sheet.flush();
    }

    private void changeFormat(int column, String format, int from) {
        if (!formats[column].isEmpty()) {
            sheet.range(formatStarts[column], column, from - 1, column)
                    .style()
                    .format(formats[column])
                    .set();
        }
        formats[column] = format;
        formatStarts[column] = from;
    }

    /** Returns the cell's number format, or "". */
    private String cell(int column, @Nullable Object value) {
        if (value instanceof Boolean flag) {
            sheet.value(row, column, flag);
        } else if (value instanceof Number number && fitsACell(number)) {
            sheet.value(row, column, number);
            widths[column] = row > ROWS_KEPT
                    ? 0
                    : Math.max(widths[column], number.toString().length());
            if (number instanceof BigDecimal exact && exact.scale() > 0) {
                return "0." + "0".repeat(Math.min(exact.scale(), EXACT_DIGITS));
            } else if (!(number instanceof Double) && Math.abs(number.doubleValue()) >= 1e11) {
                return "0";
            }
        } else if (value instanceof LocalDate day && !day.isBefore(FIRST_DAY)) {
            return time(column, day.atStartOfDay(), "yyyy-mm-dd");
        } else if (value instanceof LocalDateTime time && !time.toLocalDate().isBefore(FIRST_DAY)) {
            return time(column, time, "yyyy-mm-dd hh:mm:ss");
        } else if (value != null) {
            text(column, value instanceof BigDecimal exact ? exact.toPlainString() : value.toString());
        }
        return "";
    }

    /** A spreadsheet keeps 15 digits, so a longer exact number, such as an id, is written as text. */
    private static boolean fitsACell(Number number) {
        return number instanceof Double
                ? Double.isFinite(number.doubleValue())
                : (number instanceof BigDecimal exact ? exact : BigDecimal.valueOf(number.longValue()))
                                .stripTrailingZeros()
                                .precision()
                        <= EXACT_DIGITS;
    }

    private String time(int column, LocalDateTime time, String format) {
        long millis = ChronoUnit.MILLIS.between(LocalDateTime.of(1899, 12, 30, 0, 0), time);
        sheet.value(row, column, millis / 86_400_000.0);
        widths[column] = Math.max(widths[column], format.length());
        return format;
    }

    /** Spares most cells the pattern. */
    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) >= 0xfffe) {
                return false;
            }
        }
        return !text.contains("_x");
    }

    private void text(int column, String text) {
        if (text.length() > LONGEST_TEXT) {
            throw Diagnostic.failed("Column " + Words.quote(fields.get(column).name()) + " holds "
                            + Words.count(text.length(), "character") + " in row " + row + ", and a cell takes at most "
                            + Words.number(LONGEST_TEXT) + ".")
                    .error();
        } else if (!text.isEmpty()) {
            sheet.inlineString(
                    row,
                    column,
                    isPlain(text)
                            ? text
                            : UNWRITABLE
                                    .matcher(text)
                                    .replaceAll(found -> String.format(Locale.ROOT, "_x%04X_", (int)
                                            found.group().charAt(0))));
            widths[column] = Math.max(widths[column], text.length());
        }
    }
}
