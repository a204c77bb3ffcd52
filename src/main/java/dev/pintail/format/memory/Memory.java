package dev.pintail.format.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.agrona.BufferUtil;
import org.agrona.UnsafeApi;

/**
 * Bytes outside the heap. Hot loops reach them by address, since DuckDB's vectors hold pointers. Bounds are checked only
 * where the property {@code pintail.checkMemory} is set, as it is in tests. Numbers are little-endian, as on every platform
 * that DuckDB's driver has.
 */
public final class Memory {
    /** The lowest bit of each byte of a word. */
    public static final long ONES = 0x0101010101010101L;

    public static final long HIGH_BITS = 0x8080808080808080L;
    public static final long LOW_BITS = ~HIGH_BITS;

    public static final boolean CHECKED = Boolean.getBoolean("pintail.checkMemory");

    private Memory() {}

    /** Its address holds for as long as the buffer is referred to. */
    public static ByteBuffer allocate(int bytes) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(bytes).order(ByteOrder.LITTLE_ENDIAN);
        if (CHECKED) {
            MemoryBounds.addFresh(BufferUtil.address(buffer), bytes);
        }
        return buffer;
    }

    /** Of one of our buffers or the driver's. */
    public static long address(ByteBuffer buffer) {
        long address = BufferUtil.address(buffer);
        if (CHECKED) {
            MemoryBounds.add(address, buffer.capacity());
        }
        return address;
    }

    /** Declares bytes of the engine's, to which a vector points, that this thread is about to use. Returns the address. */
    public static long borrow(long address, int bytes) {
        if (CHECKED) {
            MemoryBounds.addForNow(address, bytes);
        }
        return address;
    }

    /** The same for bytes that it uses among many others. */
    public static long borrowOften(long address, int bytes) {
        if (CHECKED) {
            MemoryBounds.add(address, bytes);
        }
        return address;
    }

    public static byte getByte(long address) {
        if (CHECKED) {
            MemoryBounds.require(address, Byte.BYTES);
        }
        return UnsafeApi.getByte(address);
    }

    public static short getShort(long address) {
        if (CHECKED) {
            MemoryBounds.require(address, Short.BYTES);
        }
        return UnsafeApi.getShort(address);
    }

    public static int getInt(long address) {
        if (CHECKED) {
            MemoryBounds.require(address, Integer.BYTES);
        }
        return UnsafeApi.getInt(address);
    }

    public static long getLong(long address) {
        if (CHECKED) {
            MemoryBounds.require(address, Long.BYTES);
        }
        return UnsafeApi.getLong(address);
    }

    public static void putByte(long address, byte value) {
        if (CHECKED) {
            MemoryBounds.require(address, Byte.BYTES);
        }
        UnsafeApi.putByte(address, value);
    }

    public static void putInt(long address, int value) {
        if (CHECKED) {
            MemoryBounds.require(address, Integer.BYTES);
        }
        UnsafeApi.putInt(address, value);
    }

    public static void putLong(long address, long value) {
        if (CHECKED) {
            MemoryBounds.require(address, Long.BYTES);
        }
        UnsafeApi.putLong(address, value);
    }

    public static void setMemory(long address, long bytes, byte value) {
        if (CHECKED) {
            MemoryBounds.require(address, bytes);
        }
        UnsafeApi.setMemory(address, bytes, value);
    }

    public static void copyMemory(long from, long to, long bytes) {
        if (CHECKED) {
            MemoryBounds.require(from, bytes);
            MemoryBounds.require(to, bytes);
        }
        UnsafeApi.copyMemory(from, to, bytes);
    }

    /** A mask of a word's first bytes, up to all eight. */
    public static long lowest(int bytes) {
        return ~((-1L << (4 * bytes)) << (4 * bytes));
    }
}
