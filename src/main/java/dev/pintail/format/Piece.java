package dev.pintail.format;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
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

    /** The cells that hold a doubled quote. */
    private final BitSet escaped = new BitSet();

    /** The place of the delimiter or the line feed after each cell. */
    private int[] ends = new int[0];

    private int start;
    private int returns;
    private int rows;
    private boolean quoted;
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
        return row == 0 ? start : ends[row * width - 1] + 1;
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
        quoted = false;
        lineBreaksInCells = 0;
        blankLines = 0;
        escaped.clear();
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
        for (int mark = first; mark < marks.count(); mark++) {
            int place = ends[mark];
            byte found = at(place);
            if (found == delimiter && cell < last) {
                ends[cell++] = place;
                cellStart = place + 1;
            } else if (found == quote && place == cellStart) {
                quoted = true;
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

    /**
     * Gives the cells of a column as the place of each one's text, with its length in the upper half. It undoubles quotes
     * in place, so it can be asked for a cell only once.
     */
    public void locate(int column, int fromRow, int count, long[] cells) {
        int cut = column == width - 1 ? returns : 0;
        int cell = fromRow * width + column;
        int[] after = ends;
        cells[0] = between(cell == 0 ? start : after[cell - 1] + 1, after[cell] - cut);
        for (int row = 1; row < count; row++) {
            cell += width;
            cells[row] = between(after[cell - 1] + 1, after[cell] - cut);
        }
        if (quoted) {
            unquote(fromRow * width + column, count, cells);
        }
    }

    private static long between(int from, int to) {
        return from | ((long) (to - from) << Integer.SIZE);
    }

    private void unquote(int firstCell, int count, long[] cells) {
        for (int row = 0; row < count; row++) {
            int from = (int) cells[row];
            if (at(from) == quote) {
                int to = from + (int) (cells[row] >>> Integer.SIZE) - 1;
                cells[row] = between(from + 1, escaped.get(firstCell + row * width) ? undouble(from + 1, to) : to);
            }
        }
    }

    private int undouble(int from, int to) {
        int end = from;
        for (int place = from; place < to; place += at(end - 1) == quote ? 2 : 1) {
            UnsafeApi.putByte(address + end++, at(place));
        }
        return end;
    }
}
