package dev.pintail.engine.vector;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.format.memory.Memory;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;

/** The private fields in which DuckDB's driver keeps a vector's memory. */
public final class DriverFields {
    private final Field data;
    private final Field validity;

    /** Looks the fields up on first use, which is in {@link #verify}. */
    static final class OfDriver {
        static final DriverFields READABLE = new DriverFields(DuckDBReadableVector.class);
        static final DriverFields WRITABLE = new DriverFields(DuckDBWritableVector.class);

        private OfDriver() {}
    }

    DriverFields(Class<?> vector) {
        this.data = field(vector, "data");
        this.validity = field(vector, "validity");
    }

    /** Refuses a driver that Pintail was not built for, before any of its memory is touched. */
    public static void verify() {
        new DriverFields(DuckDBReadableVector.class);
        new DriverFields(DuckDBWritableVector.class);
    }

    private static Field field(Class<?> owner, String name) {
        for (Field field : owner.getDeclaredFields()) {
            if (field.getName().equals(name) && field.getType() == ByteBuffer.class && field.trySetAccessible()) {
                return field;
            }
        }
        throw Diagnostic.failed("DuckDB's driver is not the one that Pintail was built for: " + owner.getSimpleName()
                        + " has no buffer named " + name + ".")
                .withHint("Install Pintail again, with the libraries that come with it.")
                .error();
    }

    long data(Object vector) {
        return address(data, vector);
    }

    /** The address of the vector's validity mask, or 0 if it has none. */
    long validity(Object vector) {
        return address(validity, vector);
    }

    private static long address(Field field, Object vector) {
        try {
            ByteBuffer buffer = (ByteBuffer) field.get(vector);
            if (buffer != null && !buffer.isDirect()) {
                throw new IllegalStateException("the driver keeps a vector on the heap");
            }
            return buffer == null ? 0 : Memory.address(buffer);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
