package dev.pintail.engine.vector;

import dev.pintail.format.csv.CsvChunk;
import dev.pintail.format.memory.Memory;
import dev.pintail.plan.optimize.ScanPlanner;
import dev.pintail.sql.RunScript;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Encodes CSV lines from text vectors and unchanged source cells, in the bytes that DuckDB's own writer would give. */
final class CsvLineEncoder {
    /** Padding after a line, since copies move whole 8-byte words and may overrun a cell's end. */
    private static final int SPARE = 40;

    private final byte delimiter;
    private final boolean escapesFormulas;
    private final LongAdder escapedRows;
    private boolean rowEscaped;
    /** The bytes after each row if rows are written verbatim, or null for delimited text. */
    private final byte @Nullable [] separator;

    /** For each segment of a line, its first source column, or the bitwise complement of its vector's index. */
    private final int[] firsts;

    /** Each segment's last source column. Adjacent columns form one segment, which is copied at once. */
    private final int[] lasts;

    // Fields and not constants, which the compiler would build anew at each use.
    private final long delimiters;
    private final long belowQuote;
    private final long aboveHash;

    /** For each length of a short text, the high bits of its bytes in the entry's two words. */
    private final long[] own = new long[2 * (Vector.LONGEST_INLINED + 1)];

    private ByteBuffer buffer = Memory.allocate(1 << 16);
    private long start = Memory.address(buffer);
    private long next = start;
    private long end = start + buffer.capacity();
    private int[] starts = {};

    CsvLineEncoder(RunScript.Sink target, LongAdder escapedRows) {
        List<Integer> sources = target.sources();
        int[] first = new int[sources.size()];
        int[] last = new int[sources.size()];
        int parts = 0;
        int vectors = 0;
        for (int source : sources) {
            if (source == ScanPlanner.Sink.COMPUTED) {
                first[parts++] = ~vectors++;
            } else if (parts == 0 || first[parts - 1] < 0 || last[parts - 1] != source - 1) {
                first[parts++] = source;
            }
            last[parts - 1] = source;
        }
        this.firsts = Arrays.copyOf(first, parts);
        this.lasts = Arrays.copyOf(last, parts);
        this.escapesFormulas = target.formulaCounter().isPresent();
        this.escapedRows = escapedRows;
        this.separator = target.delimiter() == RunScript.Sink.VERBATIM
                ? target.framing().between().getBytes(StandardCharsets.UTF_8)
                : null;
        char delimiter = target.delimiter();
        this.delimiter = (byte) delimiter;
        this.delimiters = Memory.ONES * delimiter;
        this.belowQuote = Memory.ONES * ('"' ^ ' ');
        this.aboveHash = Memory.ONES * (Byte.MAX_VALUE - ('#' ^ '"' ^ ' '));
        for (int length = 0; length <= Vector.LONGEST_INLINED; length++) {
            own[2 * length] = Memory.lowest(Math.min(length, Long.BYTES)) & Memory.HIGH_BITS;
            own[2 * length + 1] = Memory.lowest(Math.max(0, length - Integer.BYTES)) & Memory.HIGH_BITS;
        }
    }

    /** Returns the lines so far, with no separator after the last. The buffer is then reused. */
    ByteBuffer drain() {
        int size = (int) Math.max(0, next - start - (separator == null ? 0 : separator.length));
        next = start;
        return buffer.clear().limit(size);
    }

    /** The same with a separator after each line. */
    ByteBuffer drainWhole() {
        int size = (int) (next - start);
        next = start;
        return buffer.clear().limit(size);
    }

    /** The offset among the lines so far at which a row of the latest batch starts, or the row before it ends. */
    int startOf(int row) {
        return starts[row];
    }

    /** Adds a line that has been encoded already. */
    void addLine(long from, int length) {
        next = withRoom(next, length);
        Memory.copyMemory(from, next, length);
        next += length;
    }

    /** @param indexes each row's in the file that the chunk is of */
    void add(CsvChunk chunk, Vector indexes, Vector[] columns, int rows) {
        starts = rows < starts.length ? starts : new int[rows + 1];
        starts[0] = (int) (next - start);
        if (separator != null) {
            addVerbatim(columns[0], rows, separator);
            return;
        }
        long[] texts = new long[columns.length];
        boolean hasFormulas = false;
        for (int i = 0; i < texts.length; i++) {
            hasFormulas |= escapesFormulas && FormulaGuardFunction.next(columns[i], 0, rows) < rows;
            columns[i].emptyTheNulls(rows);
            texts[i] = columns[i].data();
        }
        long at = next;
        for (int row = 0, part = 0; row < rows; ) {
            int first = firsts[part];
            at = first < 0
                    ? put(texts[~first] + (long) row * Vector.TEXT, at, hasFormulas)
                    : put(chunk, (int) (indexes.getLong(row) - chunk.firstRow()), first, lasts[part], at);
            Memory.putByte(at++, delimiter);
            if (++part == firsts.length) {
                Memory.putByte(at - 1, (byte) '\n');
                part = 0;
                starts[++row] = (int) (at - start);
                if (rowEscaped) {
                    escapedRows.increment();
                    rowEscaped = false;
                }
            }
        }
        next = at;
    }

    private void addVerbatim(Vector texts, int rows, byte[] after) {
        for (int row = 0; row < rows; row++) {
            int length = Vector.length(texts.text(row));
            next = withRoom(next, length);
            Memory.copyMemory(Vector.bytes(texts.text(row)), next, length);
            next += length;
            for (byte each : after) {
                Memory.putByte(next++, each);
            }
            starts[row + 1] = (int) (next - start);
        }
    }

    /** Writes a vector's text. This method and the next two return the address after what they wrote. */
    private long put(long text, long to, boolean mayBeFormula) {
        int length = Vector.length(text);
        long at = withRoom(to, length);
        long suspect = length <= Vector.LONGEST_INLINED
                ? copyShort(text, length, at)
                : copyLong(Vector.bytes(text), length, at);
        if (mayBeFormula && FormulaGuardFunction.isFormula(at, length)) {
            return escape(at, length);
        }
        // A lone column's empty cell would be a blank line.
        return suspect != 0 || (length | (firsts.length - 1)) == 0 ? quote(at, length) : at + length;
    }

    /** Writes some cells of a row as the source has them. */
    private long put(CsvChunk chunk, int row, int first, int last, long to) {
        if (!chunk.isAsWritten(row)) {
            return putEach(chunk, row, first, last, to);
        }
        int cell = chunk.cell(row, first);
        long from = chunk.address() + chunk.startOf(cell);
        int length = chunk.endOf(cell + last - first) - chunk.startOf(cell);
        if (escapesFormulas && hasFormula(chunk, cell, cell + last - first)) {
            return putEach(chunk, row, first, last, to);
        }
        long at = withRoom(to, length);
        long done = 0;
        do {
            for (int word = 0; word < 4; word++, done += Long.BYTES) {
                Memory.putLong(at + done, Memory.getLong(from + done));
            }
        } while (done < length);
        return at + length;
    }

    private long putEach(CsvChunk chunk, int row, int first, int last, long to) {
        long at = to;
        for (int column = first; column <= last; column++) {
            long text = chunk.text(row, column);
            long from = chunk.address() + CsvChunk.start(text);
            int length = CsvChunk.length(text);
            at = withRoom(at, length);
            long suspect = length < Long.BYTES ? ~copyWord(from, at) & own[2 * length] : copyLong(from, length, at);
            if (escapesFormulas && FormulaGuardFunction.isSign(from) && FormulaGuardFunction.isFormula(from, length)) {
                at = escape(at, length);
            } else {
                at = suspect != 0 ? quote(at, length) : at + length;
            }
            Memory.putByte(at++, delimiter);
        }
        return at - 1;
    }

    private static boolean hasFormula(CsvChunk chunk, int first, int last) {
        long text = chunk.address();
        for (int cell = first; cell <= last; cell++) {
            int quotes = chunk.quotesAt(chunk.startOf(cell));
            int from = chunk.startOf(cell) + quotes;
            if (FormulaGuardFunction.isSign(text + from)
                    && FormulaGuardFunction.isFormula(text + from, chunk.endOf(cell) - quotes - from)) {
                return true;
            }
        }
        return false;
    }

    /** Inserts ' before the text, in place, and returns its new end. */
    private long escape(long text, int length) {
        for (int i = length; i > 0; i--) {
            Memory.putByte(text + i, Memory.getByte(text + i - 1));
        }
        Memory.putByte(text, (byte) '\'');
        rowEscaped = true;
        return quote(text, length + 1);
    }

    private long withRoom(long at, int length) {
        return at + 2L * length + SPARE > end ? grow(at, 2L * length + SPARE) : at;
    }

    /** Copies a short text. This method and the next return a nonzero value if the text may need quotes. */
    private long copyShort(long text, int length, long to) {
        return (~copyWord(text + Integer.BYTES, to) & own[2 * length])
                | (~copyWord(text + Long.BYTES, to + Integer.BYTES) & own[2 * length + 1]);
    }

    private long copyLong(long from, int length, long to) {
        // The last word overlaps the one before it, so that nothing past the text is read.
        long plain = copyWord(from + length - Long.BYTES, to + length - Long.BYTES);
        long at = 0;
        do {
            plain &= copyWord(from + at, to + at);
            at += Long.BYTES;
        } while (at < length - Long.BYTES);
        return ~plain & Memory.HIGH_BITS;
    }

    /** Sets the high bit of each byte but a delimiter, a quote, # and the control characters. */
    private long copyWord(long from, long to) {
        long word = Memory.getLong(from);
        Memory.putLong(to, word);
        long low = word & Memory.LOW_BITS;
        return word | (((low ^ delimiters) + Memory.LOW_BITS) & ((low ^ belowQuote) + aboveHash));
    }

    /**
     * Quotes the text in place if it needs quotes, and returns its end. # is quoted, since some readers take it for a
     * comment.
     */
    private long quote(long text, int length) {
        int quotes = 0;
        boolean needed = length == 0;
        for (int i = 0; i < length; i++) {
            byte each = Memory.getByte(text + i);
            quotes += each == '"' ? 1 : 0;
            needed |= each == delimiter || each == '\n' || each == '\r' || each == '#';
        }
        if (!needed && quotes == 0) {
            return text + length;
        }
        long last = text + length + quotes + 1;
        long to = last;
        for (int i = length - 1; i >= 0; i--) {
            byte each = Memory.getByte(text + i);
            Memory.putByte(--to, each);
            if (each == '"') {
                Memory.putByte(--to, each);
            }
        }
        Memory.putByte(text, (byte) '"');
        Memory.putByte(last, (byte) '"');
        return last + 1;
    }

    private long grow(long at, long wanted) {
        int size = (int) (at - start);
        buffer = Memory.allocate(Math.toIntExact(size + wanted + Math.min(size, 1 << 26)))
                .put(buffer.clear().limit(size));
        start = Memory.address(buffer);
        end = start + buffer.capacity();
        return start + size;
    }
}
