package dev.pintail.format.csv;

import dev.pintail.format.memory.Memory;

/** Reads up to eight digits that lie in one word, with no branch that depends on how many they are. */
public final class DigitParser {
    private static final long ZEROS = Memory.ONES * '0';
    private static final long ABOVE_NINE = Memory.ONES * (Byte.MAX_VALUE - 9);

    private DigitParser() {}

    /**
     * The number of bytes before the first decimal mark, or the length if there is none.
     *
     * @param marks the mark in every byte
     */
    public static int before(long word, int length, long marks) {
        long other = word ^ marks;
        return Math.min(length, Long.numberOfTrailingZeros((other - Memory.ONES) & ~other & Memory.HIGH_BITS) >>> 3);
    }

    /** Parses the digits, skipping the mark at this index. Returns -1 if another byte is no digit. */
    public static long without(long word, int length, int mark) {
        int marked = (mark - length) >>> 31;
        long before = Memory.lowest(mark);
        return of((word & before) | ((word >>> Byte.SIZE) & ~before), length - marked);
    }

    /** Parses the first {@code length} bytes. Returns -1 if any is no digit. */
    public static long of(long word, int length) {
        // With the last digit in the top byte.
        long digits = (word ^ ZEROS) << (Byte.SIZE * -length);
        if (((digits | (digits + ABOVE_NINE)) & Memory.HIGH_BITS) != 0) {
            return -1;
        }
        digits = (digits * 10 + (digits >>> 8)) & 0x00ff00ff00ff00ffL;
        digits = (digits * 100 + (digits >>> 16)) & 0x0000ffff0000ffffL;
        return (digits * 10_000 + (digits >>> 32)) & 0xffffffffL;
    }
}
