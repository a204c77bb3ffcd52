package dev.pintail.format.csv;

import dev.pintail.format.RawRecord;
import dev.pintail.format.memory.Memory;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * Some whole lines of a file, as UTF-8 outside the heap, and the places of their records' cells. A thread fills the same
 * chunk again and again.
 */
public final class CsvChunk {
    /** The span of a cell that its record lacks. Its length is 0. */
    public static final long MISSING = 1L << 31;

    /** Readable padding after the text, which is read in whole words and blocks. */
    private static final int SLACK = 2 * DelimiterScanner.BLOCK;

    private static final int BY_MARKS = -1;

    /** As the usual size of a record, says that all are given by their spans. */
    static final int NO_REGULAR_ROWS = 0;

    ByteBuffer bytes = Memory.allocate(SLACK);
    /** The length of the lines. After them come the texts of cells that differ from their bytes in the file. */
    int length;

    /** The chunk's index in the scan. */
    long number;

    boolean endsFile;
    /** Whether the file's last line has no line end. The chunk has one all the same. */
    boolean unterminated;

    /** The line on which it starts. */
    long firstLine;

    long firstRow;
    long firstRowInFile;
    int file;

    private long address = Memory.address(bytes);
    private int used;
    private byte quote;
    /** The offsets of the cells' ends and of the other bytes that {@link DelimiterScanner} has found. */
    int[] marks = {};

    private int rows;
    /** For each record, the index of the mark after its first cell. */
    int[] firstMarks = new int[1];

    private int width;
    /** For each record, the lines above it in the chunk. */
    private int[] lines = new int[1];

    /** Whether some record may have a quoted cell. */
    private boolean quoted;

    /** The regular records that a writer would spell otherwise, such as those with needless quotes. */
    private BitSet respelt = new BitSet();

    /**
     * The records that are not regular: they have an unusual length, several lines, or cells that differ from their bytes.
     * The next three describe them.
     */
    private BitSet marked = new BitSet();

    private int[] sizes = new int[1];
    private int[] firstSpans = new int[1];
    private int[] lineBreaks = new int[1];
    private long[] spans = new long[16];
    private int spanCount;

    /** Packs a cell's offset and length into a span, with the length in the upper half. */
    static long span(int from, int to) {
        return from | ((long) (to - from) << Integer.SIZE);
    }

    public static int start(long span) {
        return (int) span & Integer.MAX_VALUE;
    }

    public static int length(long span) {
        return (int) (span >>> Integer.SIZE);
    }

    public long number() {
        return number;
    }

    /** The index of its first row among those of all the scan's files. */
    public long firstRow() {
        return firstRow;
    }

    public long firstRowInFile() {
        return firstRowInFile;
    }

    /** The index of its file. */
    public int file() {
        return file;
    }

    public int rows() {
        return rows;
    }

    /** The address of the first byte. Some padding after the last cell is readable too. */
    public long address() {
        return address;
    }

    /** Grows the buffer to this capacity, keeping its first {@code kept} bytes. */
    void reserve(int capacity, int kept) {
        if (bytes.capacity() < capacity + SLACK) {
            bytes = Memory.allocate(capacity + capacity / 8 + SLACK).put(0, bytes, 0, kept);
            address = Memory.address(bytes);
        }
        bytes.clear();
    }

    void prepend(byte[] lines) {
        reserve(length + lines.length, length);
        bytes.put(lines.length, bytes, 0, length).put(0, lines);
        length += lines.length;
    }

    byte[] copy(int from, int to) {
        byte[] part = new byte[to - from];
        bytes.get(from, part);
        return part;
    }

    void clearRecords(int[] found, byte quoteByte, int usualSize) {
        width = usualSize;
        marks = found;
        quote = quoteByte;
        rows = 0;
        spanCount = 0;
        used = length;
        quoted = false;
        respelt.clear();
        marked.clear();
    }

    /** Makes room in {@link #firstMarks} for so many more records. */
    void reserveRecords(int count) {
        if (rows + count > sizes.length) {
            grow(2 * (rows + count));
        }
    }

    /** Adds the records already written to {@link #firstMarks}. They have no quotes, and are on consecutive lines. */
    void addBareRecords(int count, int line) {
        int[] numbers = lines;
        for (int row = rows, next = line; row < rows + count; row++) {
            numbers[row] = next++;
        }
        rows += count;
    }

    private void grow(int capacity) {
        firstMarks = Arrays.copyOf(firstMarks, capacity);
        sizes = Arrays.copyOf(sizes, capacity);
        lines = Arrays.copyOf(lines, capacity);
        firstSpans = Arrays.copyOf(firstSpans, capacity);
        lineBreaks = Arrays.copyOf(lineBreaks, capacity);
    }

    /** Adds a record of the usual length on one line, whose cells may be quoted. */
    void addRegularRecord(int firstMark, int line, boolean asWritten) {
        reserveRecords(1);
        quoted = true;
        if (!asWritten) {
            respelt.set(rows);
        }
        firstMarks[rows] = firstMark;
        lines[rows++] = line;
    }

    /** Adds any record whose cells may be quoted. They end at the marks from {@code firstMark} on. */
    void addMarkedRecord(int firstMark, int size, int line, int breaks) {
        reserveRecords(1);
        firstMarks[rows] = firstMark;
        sizes[rows] = size;
        lines[rows++] = line;
        quoted = true;
        marked.set(rows - 1);
        firstSpans[rows - 1] = BY_MARKS;
        lineBreaks[rows - 1] = breaks;
    }

    /** The same for a record in whose quoted cells a doubled quote stands for one. */
    void addEscapedRecord(int firstMark, int size, int line, int breaks) {
        quoted = true;
        for (int mark = firstMark; mark < firstMark + size; mark++) {
            long span = unquoted(marks, mark);
            addSpan(quotesAt(startOf(mark)) == 0 ? span : storeUnescaped(start(span), length(span)));
        }
        addRecordOfSpans(size, line, breaks);
    }

    private long storeUnescaped(int from, int count) {
        reserve(used + count, used);
        int start = used;
        for (int at = from; at < from + count; at += 1 + quotesAt(at)) {
            Memory.putByte(address + used++, Memory.getByte(address + at));
        }
        return span(start, used);
    }

    void addSpan(long span) {
        spans = spanCount < spans.length ? spans : Arrays.copyOf(spans, 2 * spanCount);
        spans[spanCount++] = span;
    }

    /** Stores a text that differs from its bytes in the file, and returns its span. */
    long store(byte[] text) {
        reserve(used + text.length, used);
        bytes.put(used, text);
        used += text.length;
        return span(used - text.length, used);
    }

    /** Adds a record whose cells are the most recent spans. */
    void addRecordOfSpans(int size, int line, int breaks) {
        addMarkedRecord(1, size, line, breaks);
        firstSpans[rows - 1] = spanCount - size;
    }

    /** Keeps the records that start after line {@code above}, up to line {@code last}. */
    public void trim(long above, long last) {
        while (rows > 0 && line(rows - 1) > last) {
            marked.clear(--rows);
        }
        int first = 0;
        while (first < rows && line(first) <= above) {
            first++;
        }
        if (first > 0) {
            rows -= first;
            for (int[] values : List.of(firstMarks, sizes, lines, firstSpans, lineBreaks)) {
                System.arraycopy(values, first, values, 0, rows);
            }
            marked = marked.get(first, first + rows);
            respelt = respelt.get(first, first + rows);
        }
    }

    /** Keeps the records that start on lines which pass the test. */
    public void retain(LongPredicate byLine) {
        int kept = 0;
        for (int row = 0; row < rows; row++) {
            if (byLine.test(line(row))) {
                firstMarks[kept] = firstMarks[row];
                sizes[kept] = sizes[row];
                lines[kept] = lines[row];
                firstSpans[kept] = firstSpans[row];
                lineBreaks[kept] = lineBreaks[row];
                respelt.set(kept, respelt.get(row));
                marked.set(kept++, marked.get(row));
            }
        }
        marked.clear(kept, rows);
        rows = kept;
    }

    /** The first row from this one on that is not regular, or else the number of rows. */
    int nextMarked(int from) {
        int row = marked.nextSetBit(from);
        return row < 0 ? rows : row;
    }

    int size(int row) {
        return marked.get(row) ? sizes[row] : width;
    }

    public long line(int row) {
        return firstLine + lines[row];
    }

    public long lastLine(int row) {
        return line(row) + (marked.get(row) ? lineBreaks[row] : 0);
    }

    /** Whether the row is regular and has quotes just where a writer would put them, so that its cells can be copied. */
    public boolean isAsWritten(int row) {
        return !marked.get(row) && !(quoted && respelt.get(row));
    }

    /** 1 if the byte is a quote, else 0. A branch would be mispredicted, since quoted cells come at random. */
    public int quotesAt(int place) {
        return quoted ? (((Memory.getByte(address + place) ^ quote) & 0xff) - 1) >>> 31 : 0;
    }

    /** The index of a regular row's cell among all the chunk's cells. A row's cells are consecutive. */
    public int cell(int row, int column) {
        return firstMarks[row] + column;
    }

    /** Where a regular row's cell starts, with its quote. The one before it ends a byte earlier. */
    public int startOf(int cell) {
        return marks[cell - 1] + 1;
    }

    public int endOf(int cell) {
        return marks[cell];
    }

    /** The span of a record's cell, or {@link #MISSING}. */
    public long text(int row, int cell) {
        if (marked.get(row) && cell >= sizes[row]) {
            return MISSING;
        } else if (marked.get(row) && firstSpans[row] != BY_MARKS) {
            return spans[firstSpans[row] + cell];
        }
        return unquoted(marks, firstMarks[row] + cell);
    }

    private long unquoted(int[] places, int mark) {
        int from = places[mark - 1] + 1;
        int quotes = quotesAt(from);
        return span(from + quotes, places[mark] - quotes);
    }

    /** The number of marks in each row, if all rows in the range are regular, have no quotes and end in one byte; otherwise 0. */
    private int stride(int from, int to) {
        return !quoted && nextMarked(from) >= to && firstMarks[to - 1] - firstMarks[from] == (to - 1 - from) * width
                ? width
                : 0;
    }

    /** Gives the spans of a column, and says whether any is {@link #MISSING}. */
    public boolean locate(int cell, int fromRow, int count, long[] cells) {
        if (width == NO_REGULAR_ROWS) {
            return locateEach(cell, fromRow, count, cells);
        }
        int[] places = marks;
        int stride = stride(fromRow, fromRow + count);
        if (stride > 0) {
            for (int row = 0, mark = firstMarks[fromRow] + cell; row < count; row++, mark += stride) {
                cells[row] = span(places[mark - 1] + 1, places[mark]);
            }
            return false;
        }
        int[] firsts = firstMarks;
        for (int row = 0; row < count; row++) {
            cells[row] = unquoted(places, firsts[fromRow + row] + cell);
        }
        return locateEach(cell, fromRow, count, cells);
    }

    /** The same for the rows that are not regular. */
    private boolean locateEach(int cell, int fromRow, int count, long[] cells) {
        boolean missing = false;
        for (int row = marked.nextSetBit(fromRow);
                row >= 0 && row < fromRow + count;
                row = marked.nextSetBit(row + 1)) {
            cells[row - fromRow] = text(row, cell);
            missing |= cells[row - fromRow] == MISSING;
        }
        return missing;
    }

    public RawRecord cells(int row) {
        String[] texts = new String[size(row)];
        for (int cell = 0; cell < texts.length; cell++) {
            long span = text(row, cell);
            texts[cell] = new String(copy(start(span), start(span) + length(span)), StandardCharsets.UTF_8);
        }
        int start = start(text(row, 0));
        boolean emptyLine = texts.length == 1
                && texts[0].isEmpty()
                && (start == 0 || bytes.get(start - 1) == '\n' || bytes.get(start - 1) == '\r');
        List<String> cells = Arrays.asList(texts);
        return new RawRecord(line(row), lastLine(row), cells, emptyLine ? Collections.singletonList(null) : cells);
    }
}
