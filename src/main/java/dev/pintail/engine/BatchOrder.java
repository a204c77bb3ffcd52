package dev.pintail.engine;

import dev.pintail.sql.DuckDbFunctions;
import java.sql.SQLException;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;

/** The two functions by which a query finds whether an operator has given a batch of rows back as it came. */
final class BatchOrder {
    private BatchOrder() {}

    /** Also tells the batch's size, so that a batch that has lost its last rows is not taken for whole. */
    private static int place(long row, long rows) {
        return (int) (rows << 16 | row);
    }

    static void register(DuckDBConnection connection) throws SQLException {
        try (DuckDBScalarFunctionBuilder numbering = DuckDBFunctions.scalarFunction();
                DuckDBScalarFunctionBuilder checking = DuckDBFunctions.scalarFunction()) {
            numbering
                    .withName(DuckDbFunctions.PLACE_IN_BATCH)
                    .withParameter(DuckDBColumnType.BOOLEAN)
                    .withReturnType(DuckDBColumnType.INTEGER)
                    .withVolatile()
                    .withVectorizedFunction(BatchOrder::number)
                    .register(connection);
            checking.withName(DuckDbFunctions.KEEPS_PLACE)
                    .withParameter(DuckDBColumnType.INTEGER)
                    .withReturnType(DuckDBColumnType.BOOLEAN)
                    .withVolatile()
                    .withVectorizedFunction(BatchOrder::check)
                    .register(connection);
        }
    }

    private static void number(DuckDBDataChunkReader batch, DuckDBWritableVector places) {
        long rows = batch.rowCount();
        for (long row = 0; row < rows; row++) {
            places.setInt(row, place(row, rows));
        }
    }

    private static void check(DuckDBDataChunkReader batch, DuckDBWritableVector kept) {
        long rows = batch.rowCount();
        DuckDBReadableVector places = batch.vector(0);
        for (long row = 0; row < rows; row++) {
            kept.setBoolean(row, places.getInt(row) == place(row, rows));
        }
    }
}
