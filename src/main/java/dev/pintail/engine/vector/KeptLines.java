package dev.pintail.engine.vector;

import dev.pintail.engine.EngineException;
import dev.pintail.format.memory.Memory;
import dev.pintail.format.memory.MemoryBudget;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.agrona.BufferUtil;

/** The lines of an output, which wait in memory while the engine sorts their places. */
final class KeptLines implements AutoCloseable {
    /** A place holds, from its highest bits down, a chunk's number, an offset among its lines, and a length. */
    private static final int CHUNK_BITS = 17;

    private static final int OFFSET_BITS = 26;
    private static final int LENGTH_BITS = 20;

    private final List<ByteBuffer> buffers = new ArrayList<>();
    private final long[] addresses = new long[1 << CHUNK_BITS];
    private long freeBytes = MemoryBudget.unspillable() * 3 / 4;

    /** Consumes the prefetch reads, so that the JIT does not remove them. */
    @SuppressWarnings("UnusedVariable")
    private long touched;

    static long place(long chunk, int from, int to) {
        if (((chunk >> CHUNK_BITS) | (from >> OFFSET_BITS) | ((to - from) >> LENGTH_BITS)) != 0) {
            throw EngineException.failedRewrite();
        }
        return (((chunk << OFFSET_BITS) | from) << LENGTH_BITS) | (to - from);
    }

    /** Keeps a copy of a chunk's lines. */
    void add(long chunk, ByteBuffer lines) {
        if (lines.hasRemaining()) {
            reserve(lines.remaining());
            keep((int) chunk, Memory.allocate(lines.remaining()).put(lines));
        }
    }

    private synchronized void reserve(int bytes) {
        freeBytes -= bytes;
        if (freeBytes < 0) {
            throw EngineException.failedRewrite();
        }
    }

    private synchronized void keep(int chunk, ByteBuffer copy) {
        buffers.add(copy);
        addresses[chunk] = Memory.address(copy);
    }

    void copy(long[] places, CsvLineEncoder to) {
        long sum = 0;
        for (long place : places) {
            sum += Memory.getByte(address(place)) + Memory.getByte(address(place) + length(place) - 1);
        }
        touched += sum;
        for (long place : places) {
            to.addLine(address(place), length(place));
        }
    }

    private long address(long place) {
        return addresses[(int) (place >> (OFFSET_BITS + LENGTH_BITS))]
                + ((place >> LENGTH_BITS) & ((1 << OFFSET_BITS) - 1));
    }

    private static int length(long place) {
        return (int) place & ((1 << LENGTH_BITS) - 1);
    }

    /** At once, since the designer may not collect garbage for a long time. */
    @Override
    public synchronized void close() {
        buffers.forEach(BufferUtil::free);
    }
}
