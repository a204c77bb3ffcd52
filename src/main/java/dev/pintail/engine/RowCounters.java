package dev.pintail.engine;

import dev.pintail.engine.vector.Vector;
import dev.pintail.format.memory.Memory;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.RunScript;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * Counts rows as a side effect of the query that meets them, so that no second pass is needed. It is a function of our
 * own because a sequence, DuckDB's only counter, would put the whole query on one thread.
 */
public final class RowCounters {
    private final Map<Long, LongAdder> counts = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();

    void define(FunctionRegistry functions) {
        functions.define(
                RunScript.COUNT_FUNCTION,
                function -> function.scalar(true, List.of(Type.INTEGER), null, Type.BOOLEAN, (rows, result) -> {
                    get(rows.vector(0).getLong(0)).add(rows.rowCount());
                    Memory.setMemory(Vector.of(result).data(), rows.rowCount(), (byte) 1);
                }));
    }

    /** The id of a new counter. */
    public long open() {
        return ids.incrementAndGet();
    }

    /** The counter's count. It is forgotten then. */
    public long close(long id) {
        LongAdder count = counts.remove(id);
        return count == null ? 0 : count.sum();
    }

    public LongAdder get(long id) {
        return counts.computeIfAbsent(id, unused -> new LongAdder());
    }
}
