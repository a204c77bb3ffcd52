package dev.pintail.format.layout;

import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.RawRecord;
import dev.pintail.format.csv.CsvChunk;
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
 * @param aside the lines on which a record starts that is blank, or no data
 * @param blanksAreRows true of text with one column
 * @param uniform whether all that follows the header is rows of its size, and empty lines
 */
public record TableLayout(
        List<String> header,
        int headerRows,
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

        Receipt receipt) {
    /** Receives a row and its line number, and returns whether to continue. */
    public interface Receiver {
        boolean accept(long line, @Nullable Object[] cells);
    }

    /** Makes the names unique: an empty one is named by its position, and a repeated one gets _2, _3 and so on. */
    static List<String> names(List<String> header, int width) {
        Set<String> written = new HashSet<>(header);
        Set<String> names = new LinkedHashSet<>();
        for (int i = 0; i < width; i++) {
            String cell = i < header.size() ? header.get(i) : "";
            String wanted = cell.isBlank() ? "column_" + (i + 1) : cell;
            names.add(Wording.unused(
                    wanted, name -> names.contains(name) || (!name.equals(cell) && written.contains(name))));
        }
        return List.copyOf(names);
    }

    /** Whether only the start of the file has been looked at. */
    public boolean isPartial() {
        return lastLine == Long.MAX_VALUE;
    }

    /** This layout as a provisional one, for another file that starts the same way. */
    public TableLayout partial() {
        return with(Long.MAX_VALUE, new BitSet(), receipt);
    }

    public TableLayout with(Receipt changed) {
        return with(lastLine, aside, changed);
    }

    private TableLayout with(long last, BitSet noRows, Receipt changed) {
        return new TableLayout(
                header,
                headerRows,
                names,
                from,
                to,
                classes,
                firstText,
                titles,
                above,
                headerEnd,
                last,
                noRows,
                blanksAreRows,
                uniform,
                changed);
    }

    /** Whether the record that starts on this line is a data row. */
    public boolean isRow(long line) {
        return line > headerEnd && line <= lastLine && (line >= aside.length() || !aside.get((int) line));
    }

    /** Removes everything but the data rows from the chunk. */
    public void select(CsvChunk chunk) {
        chunk.trim(headerEnd, lastLine);
        int next = chunk.rows() > 0 && chunk.line(0) < aside.length() ? aside.nextSetBit((int) chunk.line(0)) : -1;
        if (next >= 0 && next <= chunk.line(chunk.rows() - 1)) {
            chunk.retain(this::isRow);
        }
    }

    /** Whether a plan that was made for one has the right columns and metadata for the other. */
    public boolean startsLike(TableLayout other) {
        boolean sameColumns = names.equals(other.names) && from == other.from && to == other.to;
        return sameColumns && headerEnd == other.headerEnd && titles.equals(other.titles);
    }

    /** Picks the data rows from the records. A short one is padded with None. */
    public void rows(RawRecord.Cursor cursor, Receiver receiver) {
        for (RawRecord row = cursor.next(); row != null && row.line() <= lastLine; row = cursor.next()) {
            if (isRow(row.line())) {
                @Nullable Object[] cells = (blanksAreRows ? row.texts() : row.values()).toArray();
                if (!receiver.accept(row.line(), Arrays.copyOf(cells, names.size(), Object[].class))) {
                    return;
                }
            }
        }
    }
}
