package dev.pintail.format;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.BitSet;
import org.agrona.BufferUtil;
import org.agrona.UnsafeApi;

/** Some whole records of a file, as UTF-8 outside the heap, cut into cells. A thread fills the same piece again and again. */
public final class Piece {
    static final int BYTES = 1 << 20;

    /** Of the lines that a record has in earlier pieces. With the rest it stays below DuckDB's two million bytes. */
    static final int LONGEST_REST = BYTES / 2;

    private static final int UNFINISHED = -1;
    private static final int MALFORMED = -2;

    final ByteBuffer bytes = Memory.allocate(BYTES + LONGEST_REST + 2 * Marks.BLOCK);
    private final long address = BufferUtil.address(bytes);
    private final int width;
    private final byte delimiter;
    private final byte quote;
    private final Marks marks;

    /** The rows that hold more marks than their delimiters and their end. */
    private final BitSet marked = new BitSet();

    /** The cells that hold a doubled quote. */
    private final BitSet escaped = new BitSet();

    /** The place of the delimiter or the line feed after each cell. */
    private int[] ends = new int[0];

    /** For an escaped cell whose quotes have been undoubled, where its text ends; else 0. */
    private int[] undoubled = new int[0];

    private int start;
    private int returns;
    private int rows;

    private int lineBreaksInCells;
    private int blankLines;
    private int end;
    private boolean last;
    private long firstRow;
    private long number;

    Piece(Dialect dialect, int width) {
        this.width = width;
        this.delimiter = (byte) dialect.delimiter();
        this.quote = (byte) dialect.quote();
        this.marks = new Marks(dialect.delimiter(), dialect.quote());
    }

    /** Its place among the file's pieces, from 0. */
    public long number() {
        return number;
    }

    /** The index in the file of its first row. */
    public long firstRow() {
        return firstRow;
    }

    public int rows() {
        return rows;
    }

    /** Of the first byte. Some bytes past the last cell can be read too. */
    public long address() {
        return address;
    }

    int lineBreaksInCells() {
        return lineBreaksInCells;
    }

    /** Where a row starts; for the one after the last, where the rest does. */
    int startOf(int row) {
        return before(row * width);
    }

    /** Where a row's first cell ends. */
    int firstEnd(int row) {
        return ends[row * width];
    }

    int blankLines() {
        return blankLines;
    }

    boolean isLast() {
        return last;
    }

    /**
     * Takes note of the whole lines that have been put between two places.
     *
     * @param crlf whether lines end in a carriage return and a line feed
     */
    void hold(long place, int from, int to, boolean crlf, boolean endsFile) {
        number = place;
        start = from;
        end = to;
        returns = crlf ? 1 : 0;
        last = endsFile;
    }

    void findMarks() throws CharacterCodingException {
        ends = marks.find(address, end);
    }

    /** Puts the {@link #rest} of the piece before it in front. */
    void prepend(byte[] lines) throws CharacterCodingException {
        if (lines.length > 0) {
            bytes.put(lines.length, bytes, 0, end).put(0, lines);
            end += lines.length;
            findMarks();
        }
    }

    /** The lines of a last record whose quotes are still open. */
    byte[] rest() {
        byte[] lines = new byte[blankLines > 0 ? 0 : end - startOf(rows)];
        bytes.get(end - lines.length, lines);
        return lines;
    }

    /** False unless all records are strictly formed and of one width, with at most empty lines after them. */
    boolean cut(long rowsAbove) {
        firstRow = rowsAbove;
        rows = 0;
        marked.clear();
        lineBreaksInCells = 0;
        blankLines = 0;
        if (!escaped.isEmpty()) {
            escaped.clear();
            Arrays.fill(undoubled, 0);
        }
        int mark = 0;
        while (ends[mark] < start) {
            mark++;
        }
        for (; mark < marks.count(); rows++) {
            mark = isPlain(mark) ? takePlain(mark) : take(mark);
            if (mark < 0) {
                return mark == UNFINISHED || endsBlank();
            }
        }
        return true;
    }

    private boolean endsBlank() {
        int place = startOf(rows);
        for (; place < end && endsLine(place); place += 1 + returns) {
            blankLines++;
        }
        return place == end;
    }

    private byte at(int place) {
        return UnsafeApi.getByte(address + place);
    }

    /** Whether the marks from here are just the delimiters and the end of one line. */
    private boolean isPlain(int mark) {
        int last = mark + width - 1;
        if (last + returns >= marks.count()) {
            return false;
        }
        int others = 0;
        for (int i = mark; i < last; i++) {
            others |= at(ends[i]) ^ delimiter;
        }
        return others == 0 && endsLine(ends[last]);
    }

    private boolean endsLine(int place) {
        return at(place + returns) == '\n' && (returns == 0 || at(place) == '\r');
    }

    /** The marks become the ends in place, since no cell has fewer than one. */
    private int takePlain(int mark) {
        int cell = rows * width;
        if (cell != mark) {
            System.arraycopy(ends, mark, ends, cell, width);
        }
        ends[cell + width - 1] += returns;
        return mark + width + returns;
    }

    /** Takes any record, and returns the mark after it. */
    private int take(int first) {
        int cell = rows * width;
        int last = cell + width - 1;
        int cellStart = startOf(rows);
        int breaks = 0;
        marked.set(rows);
        for (int mark = first; mark < marks.count(); mark++) {
            int place = ends[mark];
            byte found = at(place);
            if (found == delimiter && cell < last) {
                ends[cell++] = place;
                cellStart = place + 1;
            } else if (found == quote && place == cellStart) {

                for (mark++; mark < marks.count() && !closes(mark); mark++) {
                    breaks += at(ends[mark]) == '\n' || (at(ends[mark]) == '\r' && at(ends[mark] + 1) != '\n') ? 1 : 0;
                    if (at(ends[mark]) == quote) {
                        escaped.set(cell);
                        mark++;
                    }
                }
                if (mark < marks.count() && at(ends[mark] + 1) != delimiter && !endsLine(ends[mark] + 1)) {
                    return MALFORMED;
                }
            } else if (cell == last && endsLine(place)) {
                ends[cell] = place + returns;
                lineBreaksInCells += breaks;
                return mark + 1 + returns;
            } else if (found == delimiter
                    || found == '\n'
                    || found == '\r'
                    || (found == quote && at(cellStart) == ' ')) {
                return MALFORMED;
            }
        }
        return UNFINISHED;
    }

    private boolean closes(int mark) {
        return at(ends[mark]) == quote && at(ends[mark] + 1) != quote;
    }

    /** Whether the row has no quote, no # and no control character, so that its cells can be written as they stand. */
    public boolean isBare(int row) {
        return !marked.get(row);
    }

    /** Cells are counted along the rows. */
    public int cell(int row, int column) {
        return row * width + column;
    }

    /** Where a cell starts, with its quote. */
    public int before(int cell) {
        return cell == 0 ? start : ends[cell - 1] + 1;
    }

    /** Where a cell of this column ends, with its quote. */
    public int after(int cell, int column) {
        return ends[cell] - (column == width - 1 ? returns : 0);
    }

    /** Gives the cells of a column as {@link #text} does. */
    public void locate(int column, int fromRow, int count, long[] cells) {
        int cut = column == width - 1 ? returns : 0;
        int cell = cell(fromRow, column);
        int[] after = ends;
        cells[0] = between(before(cell), after[cell] - cut);
        for (int row = 1; row < count; row++) {
            cell += width;
            cells[row] = between(after[cell - 1] + 1, after[cell] - cut);
        }
        for (int row = marked.nextSetBit(fromRow);
                row >= 0 && row < fromRow + count;
                row = marked.nextSetBit(row + 1)) {
            cells[row - fromRow] = text(row, column);
        }
    }

    /** The place of a cell's text, with its length in the upper half. */
    public long text(int row, int column) {
        int cell = cell(row, column);
        int from = before(cell);
        int to = after(cell, column);
        if (at(from) != quote) {
            return between(from, to);
        } else if (!escaped.get(cell)) {
            return between(from + 1, to - 1);
        }
        undoubled = cell < undoubled.length ? undoubled : Arrays.copyOf(undoubled, ends.length);
        if (undoubled[cell] == 0) {
            undoubled[cell] = undouble(from + 1, to - 1);
        }
        return between(from + 1, undoubled[cell]);
    }

    private static long between(int from, int to) {
        return from | ((long) (to - from) << Integer.SIZE);
    }

    private int undouble(int from, int to) {
        int end = from;
        for (int place = from; place < to; place += at(end - 1) == quote ? 2 : 1) {
            UnsafeApi.putByte(address + end++, at(place));
        }
        return end;
    }
}
