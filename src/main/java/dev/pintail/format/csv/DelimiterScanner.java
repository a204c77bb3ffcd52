package dev.pintail.format.csv;

import dev.pintail.format.memory.Memory;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/**
 * Finds, 64 bytes at a time, the bytes at which delimited text may be cut: delimiters, quotes and control characters.
 * With double quotes it also finds #, the one other character for which a writer quotes a cell.
 */
final class DelimiterScanner {
    /** The block size. The scanner may read this many bytes past the end. */
    static final int BLOCK = 64;

    /** This many offsets are always written for a block, since a loop of varying length is mispredicted. */
    private static final int USUAL_MARKS = 12;

    private static final int BLOCKS_A_CALL = 64;

    // Fields and not constants, which the compiler would build anew at each use.
    private final long delimiters;
    private final long belowQuote;
    private final long aboveHash;
    private final long[] transposing = {0x00AA00AA00AA00AAL, 0x0000CCCC0000CCCCL, 0x00000000F0F0F0F0L};

    private final Utf8Validator utf8 = new Utf8Validator();
    private int[] places = new int[1 << 14];
    private int count;

    DelimiterScanner(char delimiter, char quote) {
        this.delimiters = Memory.ONES * delimiter;
        this.belowQuote = Memory.ONES * (quote ^ ' ');
        this.aboveHash = Memory.ONES * (Byte.MAX_VALUE - ('#' ^ '"' ^ ' '));
    }

    static boolean canFind(CsvDialect dialect) {
        return dialect.delimiter() < Byte.MAX_VALUE && dialect.quote() >= ' ' && dialect.quote() < 2 * ' ';
    }

    /**
     * The places of the marks in order, from index 1. The one before them is -1, and the one after them the length.
     *
     * @param bytes with room for a block after them, which is overwritten
     * @param spare how many entries past the last must be there to read
     * @throws CharacterCodingException unless they are UTF-8
     */
    int[] find(long bytes, int length, int spare) throws CharacterCodingException {
        Memory.setMemory(bytes + length, BLOCK, Byte.MAX_VALUE);
        places[0] = -1;
        count = 1;
        utf8.reset();
        // In short calls, which the compiler optimises much sooner than one long loop.
        for (int from = 0; from < length; from += BLOCKS_A_CALL * BLOCK) {
            makeRoom();
            findIn(bytes, from, Math.min(length, from + BLOCKS_A_CALL * BLOCK));
        }
        places = count + spare < places.length ? places : Arrays.copyOf(places, count + spare + 1);
        places[count] = length;
        utf8.check();
        return places;
    }

    int count() {
        return count;
    }

    private void makeRoom() {
        int most = 2 * BLOCKS_A_CALL * BLOCK;
        places = count + most <= places.length ? places : Arrays.copyOf(places, 2 * places.length);
        utf8.reserve(most);
    }

    private void findIn(long bytes, int from, int to) {
        int[] found = places;
        int next = count;
        for (int block = from; block < to; block += BLOCK) {
            long others = 0;
            long all = 0;
            for (int at = 0; at < BLOCK; at += Long.BYTES) {
                long word = Memory.getLong(bytes + block + at);
                others = (others >>> 1) | others(word);
                all |= word;
            }
            long marks = ~transposed(others);
            int end = next + Long.bitCount(marks);
            for (int i = 0; i < USUAL_MARKS; i++) {
                found[next + i] = block + Long.numberOfTrailingZeros(marks);
                marks &= marks - 1;
            }
            for (next += USUAL_MARKS; marks != 0; marks &= marks - 1) {
                found[next++] = block + Long.numberOfTrailingZeros(marks);
            }
            next = end;
            if ((all & Memory.HIGH_BITS) != 0 || utf8.isOpen()) {
                utf8.add(bytes + block, BLOCK);
            }
        }
        count = next;
    }

    /** The high bit of each byte that is no mark. With the quote and the space swapped, one test finds it and all control characters. */
    private long others(long word) {
        long low = word & Memory.LOW_BITS;
        return (word | (((low ^ delimiters) + Memory.LOW_BITS) & ((low ^ belowQuote) + aboveHash))) & Memory.HIGH_BITS;
    }

    /** Swaps the rows and columns of eight times eight bits. */
    private long transposed(long bits) {
        return swapped(swapped(swapped(bits, 7, transposing[0]), 14, transposing[1]), 28, transposing[2]);
    }

    private static long swapped(long bits, int distance, long mask) {
        long differing = (bits ^ (bits >>> distance)) & mask;
        return bits ^ differing ^ (differing << distance);
    }
}
