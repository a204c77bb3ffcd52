package dev.pintail.format;

import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Words;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where the table is among the records of a file or a sheet.
 *
 * @param header the header's cells as the file has them; empty if it has none
 * @param names one for each cell of a row
 * @param from the first column that is shown; those outside are padding, with no name and no values
 * @param to after the last column that is shown
 * @param classes of each column's values
 * @param firstText the first column that holds mostly text, or -1
 * @param above the lines above the header
 * @param headerEnd the line after which the rows start
 * @param aside the lines among the rows that are no data
 * @param blanksAreRows true of text with one column
 * @param uniform whether all that follows the header is rows of its size, and empty lines
 * @param uniformRows whether that holds up to the last row, whatever trails it
 */
public record TableLayout(
        List<String> header,
        List<String> names,
        int from,
        int to,
        List<Set<Class<?>>> classes,
        int firstText,
        List<String> titles,
        long above,
        long headerEnd,
        long lastLine,
        BitSet aside,
        boolean blanksAreRows,
        boolean uniform,
        boolean uniformRows,
        Receipt receipt) {
    /** Takes a row and its line, and says whether to go on. */
    public interface Receiver {
        boolean accept(long line, @Nullable Object[] cells);
    }

    /** An empty name is made from its place, and a repeated one gets _2, _3 and so on. */
    static List<String> names(List<String> header, int width) {
        Set<String> written = new HashSet<>(header);
        Set<String> names = new LinkedHashSet<>();
        for (int i = 0; i < width; i++) {
            String cell = i < header.size() ? header.get(i) : "";
            String wanted = cell.isBlank() ? "column_" + (i + 1) : cell;
            names.add(Words.unused(
                    wanted, name -> names.contains(name) || (!name.equals(cell) && written.contains(name))));
        }
        return List.copyOf(names);
    }

    /** Whether only the start of the file has been looked at. */
    public boolean isPartial() {
        return lastLine == Long.MAX_VALUE;
    }

    TableLayout with(Receipt changed) {
        return new TableLayout(
                header,
                names,
                from,
                to,
                classes,
                firstText,
                titles,
                above,
                headerEnd,
                lastLine,
                aside,
                blanksAreRows,
                uniform,
                uniformRows,
                changed);
    }

    /** Picks the data rows from the records. A short one is padded with None. */
    void rows(Cells.Cursor cursor, Receiver receiver) {
        for (Cells row = cursor.next(); row != null && row.line() <= lastLine; row = cursor.next()) {
            if (row.line() > headerEnd
                    && (blanksAreRows || !row.isBlank())
                    && (row.line() >= aside.length() || !aside.get((int) row.line()))
                    && !receiver.accept(
                            row.line(),
                            Arrays.copyOf(
                                    (blanksAreRows ? row.texts() : row.values()).toArray(),
                                    names.size(),
                                    Object[].class))) {
                return;
            }
        }
    }
}
