package dev.pintail.engine.output.sheet;

import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.BufferedRows;
import dev.pintail.format.workbook.CellFormat;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbSql;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How wide a sheet's columns must be, in characters. A spreadsheet shows #### for a number that does not fit. */
public final class ColumnWidths {
    private static final int ROWS_MEASURED = 1_000;
    /** Of a float with no format, which is rounded to fit. */
    private static final int GENERAL = 12;

    private static final int TIMESTAMP = "yyyy-mm-dd hh:mm:ss".length();
    /** The names of its day and its month are the longest. */
    private static final String LONGEST_DAY = "2026-09-30 22:22:22";

    private ColumnWidths() {}

    /** Of the values and the total of each column, without its header. Text is measured in the first rows. */
    public static int[] of(BufferedRows rows, Output.Sheet sheet) {
        List<Field> fields = rows.fields();
        int[] widths = new int[fields.size()];
        double[] largest = new double[fields.size()];
        BufferedRows.Receiver<RuntimeException> measure = row -> {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], width(row.get(i)));
                if (row.get(i) instanceof Number number && Double.isFinite(number.doubleValue())) {
                    largest[i] = Math.max(largest[i], Math.abs(number.doubleValue()));
                }
            }
        };
        new BufferedRows(rows.session(), rows.table(), fields, Math.min(rows.count(), ROWS_MEASURED)).forEach(measure);
        if (rows.count() > ROWS_MEASURED) {
            extremes(rows).forEach(measure::accept);
        }
        for (int i = 0; i < widths.length; i++) {
            CellFormat format = sheet.formats().get(fields.get(i).name());
            Output.Sheet.Total total = sheet.totals().get(fields.get(i).name());
            double most = total == Output.Sheet.Total.SUM ? largest[i] * rows.count() : largest[i];
            if (format != null && format.isDate()) {
                widths[i] = width(format.show(LONGEST_DAY));
            } else if (Double.isFinite(most) && (format != null || total != null)) {
                boolean formatted = format != null && format.hasPlaces();
                CellFormat shown = format != null && formatted
                        ? format
                        : CellFormat.number(fields.get(i).type().scale(), false);
                widths[i] = Math.max(
                        formatted ? 0 : widths[i],
                        width(shown.show(BigDecimal.valueOf(-most).toPlainString())));
            }
            if (total == Output.Sheet.Total.COUNT) {
                widths[i] = Math.max(widths[i], Wording.number(rows.count()).length());
            }
        }
        return widths;
    }

    /** A row with the least number of each column, and one with the greatest. */
    private static List<List<@Nullable Object>> extremes(BufferedRows rows) {
        if (rows.fields().stream().noneMatch(field -> field.type().isNumber())) {
            return List.of();
        }
        Table all = Table.scan(
                "",
                new Source.Stored(rows.table()),
                rows.fields().stream()
                        .map(field -> new Field(field.name(), Column.root(field.name(), field.type())))
                        .toList(),
                List.of());
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall.AggregateFunction function :
                List.of(AggregateCall.AggregateFunction.MIN, AggregateCall.AggregateFunction.MAX)) {
            all.schema()
                    .columns()
                    .forEach(column -> calls.add(AggregateCall.of(
                            "extreme", function, column.type().isNumber() ? column : Exprs.none(Type.INTEGER))));
        }
        List<Column> columns = calls.stream().map(AggregateCall::column).toList();
        String sql = DuckDbSql.select(
                all.aggregate(List.of(), calls, true).query(columns), scan -> Optional.of(rows.table()));
        List<@Nullable Object> both = rows.session()
                .rows(sql, columns.stream().map(Column::type).toList())
                .get(0);
        return List.of(both.subList(0, both.size() / 2), both.subList(both.size() / 2, both.size()));
    }

    /** Of the longest line. Capitals and East Asian letters are wider than a digit. */
    public static int width(@Nullable Object value) {
        if (value instanceof LocalDateTime) {
            return TIMESTAMP;
        } else if (value instanceof Double) {
            return Math.min(GENERAL, value.toString().length());
        }
        String text = value == null ? "" : value.toString();
        double widest = 0;
        double line = 0;
        for (int i = 0; i < text.length(); i++) {
            char each = text.charAt(i);
            double letter = Character.isUpperCase(each) ? 1.3 : 1;
            line = each == '\n' ? 0 : line + (each >= 0x2e80 ? 2 : letter);
            widest = Math.max(widest, line);
        }
        return (int) Math.ceil(widest);
    }
}
