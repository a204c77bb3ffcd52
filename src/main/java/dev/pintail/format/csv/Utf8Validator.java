package dev.pintail.format.csv;

import dev.pintail.format.memory.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Checks that a chunk is UTF-8, from just its words of eight bytes that are not all ASCII. */
final class Utf8Validator {
    private static final int BYTES_A_CALL = 4096;

    private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();

    /** Those words, and the one after each that ends in the middle of a character or with its last byte. */
    private long[] words = new long[1 << 11];

    private int count;
    private long previous;

    void reset() {
        count = 0;
        previous = 0;
    }

    void reserve(int bytes) {
        if (count + bytes / Long.BYTES >= words.length) {
            words = Arrays.copyOf(words, 2 * (count + bytes / Long.BYTES));
        }
    }

    /** Whether the next block is needed even if it is all ASCII. */
    boolean isOpen() {
        return previous < 0;
    }

    /** Keeps a block's words without a branch, since accents come at random. */
    void add(long block, int bytes) {
        long[] kept = words;
        int next = count;
        long last = previous;
        for (int at = 0; at < bytes; at += Long.BYTES) {
            long word = Memory.getLong(block + at);
            long high = (word & Memory.HIGH_BITS) | (last >>> 63);
            kept[next] = word;
            next += (int) ((high | -high) >>> 63);
            last = word;
        }
        count = next;
        previous = last;
    }

    /** Checks a whole text, which has room for a word after it. */
    void check(long text, int length) throws CharacterCodingException {
        Memory.putLong(text + length, 0);
        for (int from = 0; from < length; from += BYTES_A_CALL) {
            reserve(BYTES_A_CALL);
            add(text + from, Math.min(BYTES_A_CALL, length - from));
        }
        check();
    }

    void check() throws CharacterCodingException {
        for (int from = 0, to; from < count; from = to) {
            to = Math.min(count, from + BYTES_A_CALL / Long.BYTES);
            while (to < count && words[to - 1] < 0) {
                to++;
            }
            if (!isPlainlyValid(from, to)) {
                ByteBuffer bytes = ByteBuffer.allocate((to - from) * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
                bytes.asLongBuffer().put(words, from, to - from);
                utf8.decode(bytes);
            }
        }
    }

    /** True if each first byte has its one or two following bytes, and is none of those that limit the byte after them. */
    private boolean isPlainlyValid(int from, int to) {
        long faults = 0;
        long carried = 0;
        for (int i = from; i < to; i++) {
            long word = words[i];
            long first = word & (word << 1) & Memory.HIGH_BITS;
            long ofThree = first & (word << 2);
            long following = word & ~(word << 1);
            faults |= following ^ ((first << 8) | (ofThree << 16) | carried);
            carried = (first >>> 56) | (ofThree >>> 48);
            long low = word & (Memory.ONES * 0x0f);
            // C0 and C1; then E0, ED, and F0 and above.
            faults |= first & ~ofThree & ~((word & (Memory.ONES * 0x1e)) + Memory.LOW_BITS);
            faults |= ofThree
                    & ((word << 3) | ~((low + Memory.LOW_BITS) & ((low ^ (Memory.ONES * 0x0d)) + Memory.LOW_BITS)));
        }
        return ((faults | carried) & Memory.HIGH_BITS) == 0;
    }
}
