package dev.pintail.engine;

import dev.pintail.plan.Op;
import dev.pintail.sql.DuckDbFunctions;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBScalarFunction;
import org.duckdb.DuckDBScalarFunctionBuilder;

/** The functions by which a query fills indexes and asks them. Each starts with the session's and the index's number. */
final class RowIndexes {
    private static final DuckDBColumnType NUMBER = DuckDBColumnType.BIGINT;

    private final Map<Long, Map<Long, RowIndex>> bySession = new ConcurrentHashMap<>();

    void register(DuckDBConnection connection) throws SQLException {
        define(
                connection,
                Op.ENTER_IN_INDEX,
                List.of(),
                NUMBER,
                (rows, places) -> Vectors.write(places, index(rows).add(Vectors.read(rows.vector(2), 1))));
        define(
                connection,
                Op.FIND_IN_INDEX,
                List.of(),
                NUMBER,
                (rows, places) -> Vectors.write(places, index(rows).find(Vectors.read(rows.vector(2), 1))));
        for (boolean integers : List.of(true, false)) {
            DuckDBColumnType cell = integers ? NUMBER : DuckDBColumnType.VARCHAR;
            define(
                    connection,
                    integers ? Op.STORE_INTEGER : Op.STORE_TEXT,
                    List.of(NUMBER, cell),
                    NUMBER,
                    (rows, same) -> {
                        long[] places = Vectors.read(rows.vector(3), 1);
                        index(rows).column(rows.vector(2).getLong(0), integers).store(places, rows.vector(4));
                        Vectors.write(same, places);
                    });
            define(
                    connection,
                    integers ? Op.INTEGER_IN_INDEX : Op.TEXT_IN_INDEX,
                    List.of(NUMBER),
                    cell,
                    (rows, result) -> index(rows)
                            .column(rows.vector(2).getLong(0), integers)
                            .fetch(Vectors.read(rows.vector(3), 1), result));
        }
    }

    /** @param further its parameters after three numbers */
    private static void define(
            DuckDBConnection connection,
            Op op,
            List<DuckDBColumnType> further,
            DuckDBColumnType result,
            DuckDBScalarFunction body)
            throws SQLException {
        try (DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction()) {
            function.withName(DuckDbFunctions.name(op))
                    .withParameters(Stream.concat(Stream.of(NUMBER, NUMBER, NUMBER), further.stream())
                            .toArray(DuckDBColumnType[]::new))
                    .withReturnType(result)
                    .withVolatile()
                    .withVectorizedFunction(body)
                    .register(connection);
        }
    }

    void release(long session) {
        bySession.remove(session);
    }

    private RowIndex index(DuckDBDataChunkReader rows) {
        return bySession
                .computeIfAbsent(rows.vector(0).getLong(0), session -> new ConcurrentHashMap<>())
                .computeIfAbsent(rows.vector(1).getLong(0), number -> new RowIndex());
    }
}
