package dev.pintail.format;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Bytes outside the heap. Hot loops reach them by address, with no bounds checked, since DuckDB's vectors hold pointers.
 * Numbers are little-endian, as on every platform that DuckDB's driver has.
 */
public final class Memory {
    /** The lowest bit of each byte of a word. */
    public static final long ONES = 0x0101010101010101L;

    public static final long HIGH_BITS = 0x8080808080808080L;
    public static final long LOW_BITS = ~HIGH_BITS;

    private Memory() {}

    /** Its address holds for as long as the buffer is referred to. */
    public static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** A mask of a word's first bytes, up to all eight. */
    public static long lowest(int bytes) {
        return ~((-1L << (4 * bytes)) << (4 * bytes));
    }
}
