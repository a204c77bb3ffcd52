package dev.pintail.engine;

import dev.pintail.format.Memory;
import java.nio.ByteBuffer;
import org.agrona.BufferUtil;
import org.agrona.UnsafeApi;

/** Lines of delimited text, made from vectors of text. The bytes are those that DuckDB's own writer would give. */
final class CsvLines {
    /** A cell is copied in whole words, and so a little past its end. */
    private static final int SPARE = 16;

    private final byte delimiter;

    // Fields and not constants, which the compiler would build anew at each use.
    private final long delimiters;
    private final long belowQuote;
    private final long aboveHash;

    /** For each length of a short text, the high bits of its bytes in the entry's two words. */
    private final long[] own = new long[2 * (Vector.LONGEST_INLINED + 1)];

    private ByteBuffer buffer = Memory.allocate(1 << 16);
    private long start = BufferUtil.address(buffer);
    private long next = start;
    private long end = start + buffer.capacity();

    /** @param delimiter in ASCII */
    CsvLines(char delimiter) {
        this.delimiter = (byte) delimiter;
        this.delimiters = Memory.ONES * delimiter;
        this.belowQuote = Memory.ONES * ('"' ^ ' ');
        this.aboveHash = Memory.ONES * (Byte.MAX_VALUE - ('#' ^ '"' ^ ' '));
        for (int length = 0; length <= Vector.LONGEST_INLINED; length++) {
            own[2 * length] = Memory.lowest(Math.min(length, Long.BYTES)) & Memory.HIGH_BITS;
            own[2 * length + 1] = Memory.lowest(Math.max(0, length - Integer.BYTES)) & Memory.HIGH_BITS;
        }
    }

    /** Gives the lines so far, which the next ones will overwrite. */
    ByteBuffer drain() {
        int size = (int) (next - start);
        next = start;
        return buffer.clear().limit(size);
    }

    void add(Vector[] columns, int rows) {
        long[] texts = new long[columns.length];
        for (int i = 0; i < texts.length; i++) {
            columns[i].emptyTheNulls(rows);
            texts[i] = columns[i].data();
        }
        long row = 0;
        long at = next;
        for (int cell = 0, column = 0; cell < rows * texts.length; cell++) {
            long text = texts[column] + row;
            int length = Vector.length(text);
            if (at + 2L * length + SPARE > end) {
                at = grow(at, 2L * length + SPARE);
            }
            long suspect = length <= Vector.LONGEST_INLINED ? copyShort(text, length, at) : copyLong(text, length, at);
            // A lone column's empty cell would be a blank line.
            at = suspect != 0 || (length | (texts.length - 1)) == 0 ? quote(at, length) : at + length;
            UnsafeApi.putByte(at++, delimiter);
            if (++column == texts.length) {
                UnsafeApi.putByte(at - 1, (byte) '\n');
                column = 0;
                row += Vector.TEXT;
            }
        }
        next = at;
    }

    /** This and the next return other than zero if the text may need quotes. */
    private long copyShort(long text, int length, long to) {
        return (~copyWord(text + Integer.BYTES, to) & own[2 * length])
                | (~copyWord(text + Long.BYTES, to + Integer.BYTES) & own[2 * length + 1]);
    }

    private long copyLong(long text, int length, long to) {
        long from = UnsafeApi.getLong(text + Long.BYTES);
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
        long word = UnsafeApi.getLong(from);
        UnsafeApi.putLong(to, word);
        long low = word & Memory.LOW_BITS;
        return word | (((low ^ delimiters) + Memory.LOW_BITS) & ((low ^ belowQuote) + aboveHash));
    }

    /** Quotes a text where it stands if it must be, and returns its end. Some readers take # for a comment. */
    private long quote(long text, int length) {
        int quotes = 0;
        boolean needed = length == 0;
        for (int i = 0; i < length; i++) {
            byte each = UnsafeApi.getByte(text + i);
            quotes += each == '"' ? 1 : 0;
            needed |= each == delimiter || each == '\n' || each == '\r' || each == '#';
        }
        if (!needed && quotes == 0) {
            return text + length;
        }
        long last = text + length + quotes + 1;
        long to = last;
        for (int i = length - 1; i >= 0; i--) {
            byte each = UnsafeApi.getByte(text + i);
            UnsafeApi.putByte(--to, each);
            if (each == '"') {
                UnsafeApi.putByte(--to, each);
            }
        }
        UnsafeApi.putByte(text, (byte) '"');
        UnsafeApi.putByte(last, (byte) '"');
        return last + 1;
    }

    private long grow(long at, long wanted) {
        int size = (int) (at - start);
        buffer = Memory.allocate(Math.toIntExact(size + wanted + Math.min(size, 1 << 26)))
                .put(buffer.clear().limit(size));
        start = BufferUtil.address(buffer);
        end = start + buffer.capacity();
        return start + size;
    }
}
