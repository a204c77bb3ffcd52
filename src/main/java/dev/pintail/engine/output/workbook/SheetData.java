package dev.pintail.engine.output.workbook;

import dev.pintail.engine.BufferedRows;
import java.io.IOException;
import java.util.List;

/**
 * The rows for one sheet.
 *
 * @param step the id of the step that writes them
 */
public record SheetData(String step, String sheet, List<String> columns, long count, Rows rows) {
    public interface Rows {
        /** Hands on so many rows from the start, in their order. */
        void forEach(long count, BufferedRows.Receiver<IOException> receiver) throws IOException;
    }
}
