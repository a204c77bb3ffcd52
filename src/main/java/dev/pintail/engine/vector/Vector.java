package dev.pintail.engine.vector;

import dev.pintail.engine.vector.DriverFields.OfDriver;
import dev.pintail.format.memory.Memory;
import dev.pintail.plan.expr.Type;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;

/**
 * The memory of one of DuckDB's vectors, in the layout of its C API. The driver's own methods take a lock for every
 * value, which costs more than all else that a function of ours does.
 *
 * @param validity a bit for each row that is not NULL; or 0 if none is
 */
public record Vector(long data, long validity) {
    /** The bytes of a text's entry: its length, then the text itself, or its first four bytes and its address. */
    static final int TEXT = 16;

    static final int LONGEST_INLINED = 12;

    private static final int KINDS = 16;

    /** For each length, the masks of a string entry's prefix, inlined rest and pointer. */
    private static final long[] MASKS = new long[3 * KINDS];

    static {
        for (int length = 0; length < KINDS; length++) {
            boolean inlined = length <= LONGEST_INLINED;
            MASKS[length] = Memory.lowest(Math.min(length, Integer.BYTES)) << Integer.SIZE;
            MASKS[KINDS + length] = inlined ? Memory.lowest(Math.max(0, length - Integer.BYTES)) : 0;
            MASKS[2 * KINDS + length] = inlined ? 0 : -1;
        }
    }

    static Vector of(DuckDBReadableVector vector) {
        return new Vector(OfDriver.READABLE.data(vector), OfDriver.READABLE.validity(vector));
    }

    /** The chunk's vectors, starting at {@code first}. */
    static Vector[] all(DuckDBDataChunkReader rows, int first) {
        Vector[] vectors = new Vector[(int) rows.columnCount() - first];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = of(rows.vector(first + i));
        }
        return vectors;
    }

    /** The bytes of a row's entry. */
    static int width(Type type) {
        return switch (type.kind()) {
            case TEXT -> TEXT;
            case BOOLEAN -> Byte.BYTES;
            case DATE -> Integer.BYTES;
            default -> Long.BYTES;
        };
    }

    /** Wraps a result vector and marks all rows valid, since the driver starts with all NULL. */
    public static Vector of(DuckDBWritableVector vector) {
        return new Vector(OfDriver.WRITABLE.data(vector), OfDriver.WRITABLE.validity(vector))
                .withNoNull(vector.rowCount());
    }

    /** Memory for {@link #in}. */
    static ByteBuffer allocate(int rows) {
        return Memory.allocate(rows * (TEXT + 1) + Long.BYTES);
    }

    /** A scratch vector in our own memory, with all rows valid. */
    static Vector in(ByteBuffer memory, int rows) {
        long start = Memory.address(memory);
        return new Vector(start, start + (long) rows * TEXT).withNoNull(rows);
    }

    private Vector withNoNull(long rows) {
        Memory.setMemory(validity, validityBytes(rows), (byte) -1);
        return this;
    }

    void setAllNull(int rows) {
        Memory.setMemory(validity, validityBytes(rows), (byte) 0);
    }

    private static long validityBytes(long rows) {
        return (rows + Long.SIZE - 1) / Long.SIZE * Long.BYTES;
    }

    boolean isNull(int row) {
        return validity != 0 && (Memory.getByte(validity + (row >>> 3)) & (1 << (row & 7))) == 0;
    }

    void setNull(int row) {
        long flags = validity + (row >>> 3);
        Memory.putByte(flags, (byte) (Memory.getByte(flags) & ~(1 << (row & 7))));
    }

    long getLong(int row) {
        return Memory.getLong(data + (long) row * Long.BYTES);
    }

    void setLong(int row, long value) {
        Memory.putLong(data + (long) row * Long.BYTES, value);
    }

    /** Reads an entry of up to eight bytes. */
    long get(int row, int width) {
        long entry = data + (long) row * width;
        if (width == Long.BYTES) {
            return Memory.getLong(entry);
        }
        return width == Integer.BYTES ? Memory.getInt(entry) : Memory.getByte(entry);
    }

    void set(int row, int width, long value) {
        long entry = data + (long) row * width;
        if (width == Long.BYTES) {
            Memory.putLong(entry, value);
        } else if (width == Integer.BYTES) {
            Memory.putInt(entry, (int) value);
        } else {
            Memory.putByte(entry, (byte) value);
        }
    }

    /** The address of a row's entry. */
    long text(int row) {
        return data + (long) row * TEXT;
    }

    static int length(long text) {
        return Memory.getInt(text);
    }

    static long bytes(long text) {
        return length(text) <= LONGEST_INLINED
                ? text + Integer.BYTES
                : Memory.borrow(Memory.getLong(text + Long.BYTES), length(text));
    }

    String decode(int row) {
        return decode(bytes(text(row)), length(text(row)));
    }

    static String decode(long bytes, int length) {
        byte[] text = new byte[length];
        for (int at = 0; at < length; at++) {
            text[at] = Memory.getByte(bytes + at);
        }
        return new String(text, StandardCharsets.UTF_8);
    }

    /**
     * Writes a string entry. Long text is not copied, so its bytes must outlive the vector.
     *
     * @param bytes of which twelve can be read, whatever the length
     */
    static void refer(long text, long bytes, int length) {
        // Without a branch, since lengths vary.
        int kind = Math.min(length, LONGEST_INLINED + 1) & (KINDS - 1);
        long head = (long) Memory.getInt(bytes) << Integer.SIZE;
        long tail = Memory.getLong(bytes + Integer.BYTES);
        Memory.putLong(text, length | (head & MASKS[kind]));
        Memory.putLong(text + Long.BYTES, (tail & MASKS[KINDS + kind]) | (bytes & MASKS[2 * KINDS + kind]));
    }

    /** Turns each NULL into an empty text, since a NULL's entry may hold garbage. */
    void emptyTheNulls(int rows) {
        for (int first = 0; validity != 0 && first < rows; first += Long.SIZE) {
            long nulls = ~Memory.getLong(validity + first / Byte.SIZE);
            for (; nulls != 0 && first + Long.numberOfTrailingZeros(nulls) < rows; nulls &= nulls - 1) {
                long text = text(first + Long.numberOfTrailingZeros(nulls));
                Memory.putLong(text, 0);
                Memory.putLong(text + Long.BYTES, 0);
            }
        }
    }
}
