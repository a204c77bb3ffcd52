package dev.pintail.engine.vector;

import dev.pintail.plan.expr.Type;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** Fetches a table's rows through DuckDB's vectors. A ResultSet calls back into Java for every cell, which is slow. */
public final class ChunkedRows {
    private ChunkedRows() {}

    /** @param types exactly those of the query's columns, and no list */
    public static List<List<@Nullable Object>> of(DuckDBConnection connection, String sql, List<Type> types)
            throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (DuckDBPreparedStatement statement = (DuckDBPreparedStatement) connection.prepareStatement(sql);
                DuckDBChunkedResult result = statement.query()) {
            while (result.nextChunk()) {
                @Nullable Object[][] cells = new Object[(int) result.chunk().rowCount()][types.size()];
                for (int column = 0; column < types.size(); column++) {
                    DuckDBReadableVector vector = result.chunk().vector(column);
                    Vector memory = Vector.of(vector);
                    Type.Kind kind = types.get(column).kind();
                    for (int row = 0; row < cells.length; row++) {
                        cells[row][column] = memory.isNull(row) ? null : cell(vector, memory, row, kind);
                    }
                }
                for (@Nullable Object[] row : cells) {
                    rows.add(Arrays.asList(row));
                }
            }
        }
        return rows;
    }

    /** The batches of a query's one column of integers, of which none is NULL. */
    public static List<long[]> integers(DuckDBConnection connection, String sql) throws SQLException {
        List<long[]> batches = new ArrayList<>();
        try (DuckDBPreparedStatement statement = (DuckDBPreparedStatement) connection.prepareStatement(sql);
                DuckDBChunkedResult result = statement.query()) {
            while (result.nextChunk()) {
                long[] batch = new long[(int) result.chunk().rowCount()];
                Arrays.setAll(batch, Vector.of(result.chunk().vector(0))::getLong);
                batches.add(batch);
            }
        }
        return batches;
    }

    private static Object cell(DuckDBReadableVector vector, Vector memory, int row, Type.Kind kind) {
        return switch (kind) {
            case BOOLEAN -> vector.getBoolean(row);
            case INTEGER -> vector.getLong(row);
            case FLOAT -> vector.getDouble(row);
            case DECIMAL -> vector.getBigDecimal(row);
            case DATE -> vector.getLocalDate(row);
            case TIMESTAMP -> vector.getLocalDateTime(row);
            default -> memory.decode(row);
        };
    }
}
