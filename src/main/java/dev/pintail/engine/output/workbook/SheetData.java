package dev.pintail.engine.output.workbook;

import dev.pintail.engine.BufferedRows;
import dev.pintail.format.workbook.CellFormat;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * The rows for one sheet.
 *
 * @param step the id of the step that writes them
 * @param widths of each column's values, in characters
 */
public record SheetData(
        String step, Output.Sheet options, List<Field> fields, long count, Rows rows, List<Integer> widths) {
    String sheet() {
        return options.name();
    }

    List<String> columns() {
        return fields.stream().map(Field::name).toList();
    }

    Optional<CellFormat> format(int field) {
        return field < 0
                ? Optional.empty()
                : Optional.ofNullable(options.formats().get(fields.get(field).name()));
    }

    Optional<Output.Sheet.Total> total(int field) {
        return field < 0
                ? Optional.empty()
                : Optional.ofNullable(options.totals().get(fields.get(field).name()));
    }

    public interface Rows {
        /** Hands on so many rows from the start, in their order. */
        void forEach(long count, BufferedRows.Receiver<IOException> receiver) throws IOException;
    }
}
