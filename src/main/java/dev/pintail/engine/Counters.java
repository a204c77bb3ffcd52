package dev.pintail.engine;

import dev.pintail.sql.Script;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBScalarFunctionBuilder;

/**
 * Counts rows as a side effect of the query that meets them, so that no second pass is needed. It is a function of our
 * own because a sequence, DuckDB's only counter, would put the whole query on one thread.
 */
public final class Counters {
    private final Map<Long, LongAdder> counts = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();

    Counters(DuckDBConnection connection) throws SQLException {
        try (DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction()) {
            function.withName(Script.COUNT_FUNCTION)
                    .withParameter(DuckDBColumnType.BIGINT)
                    .withReturnType(DuckDBColumnType.BOOLEAN)
                    .withVolatile()
                    .withVectorizedFunction((rows, result) -> {
                        counts.computeIfAbsent(rows.vector(0).getLong(0), id -> new LongAdder())
                                .add(rows.rowCount());
                        rows.stream().forEach(row -> result.setBoolean(row, true));
                    })
                    .register(connection);
        }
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
}
