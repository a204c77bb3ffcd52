package dev.pintail.engine;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;

/**
 * The memory behind the vectors that a function of ours is given. The driver's own methods take a lock for every value,
 * which costs more than all else in a lookup. The layout is that of DuckDB's C API, little-endian.
 */
final class Vectors {
    /** Text up to this length lies in its 16 bytes of the vector, after its length. */
    static final int LONGEST_INLINED = 12;

    private static final java.lang.reflect.Field READ = field(DuckDBReadableVector.class, "data");
    private static final java.lang.reflect.Field WRITTEN = field(DuckDBWritableVector.class, "data");

    private static final java.lang.reflect.Field VALID = field(DuckDBWritableVector.class, "validity");

    private Vectors() {}

    private static java.lang.reflect.Field field(Class<?> owner, String name) {
        try {
            java.lang.reflect.Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException("the driver has changed", e);
        }
    }

    private static LongBuffer words(java.lang.reflect.Field field, Object vector) {
        try {
            return ((ByteBuffer) field.get(vector))
                    .duplicate()
                    .order(ByteOrder.nativeOrder())
                    .clear()
                    .asLongBuffer();
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** @param each the words of a value, which mean nothing if it is NULL */
    static long[] read(DuckDBReadableVector vector, int each) {
        long[] values = new long[(int) vector.rowCount() * each];
        words(READ, vector).get(values);
        return values;
    }

    /** One word for each BIGINT, or two for each short text. */
    static void write(DuckDBWritableVector vector, long[] values) {
        words(WRITTEN, vector).put(values);
        // The driver starts with every row NULL.
        LongBuffer valid = words(VALID, vector);
        while (valid.hasRemaining()) {
            valid.put(-1);
        }
    }

    /** The bytes of a short text, from its two words. */
    static byte[] inlined(long first, long second) {
        byte[] text = new byte[(int) first];
        for (int i = 0; i < text.length; i++) {
            text[i] = (byte)
                    (i < Integer.BYTES
                            ? first >>> (Byte.SIZE * (i + Integer.BYTES))
                            : second >>> (Byte.SIZE * (i - Integer.BYTES)));
        }
        return text;
    }
}
