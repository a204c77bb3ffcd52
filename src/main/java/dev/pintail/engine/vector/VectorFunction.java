package dev.pintail.engine.vector;

import org.duckdb.DuckDBScalarFunction;

/** A vectorised function that a query or a {@link CsvTableFunction} may call. The result starts with all rows valid. */
interface VectorFunction {
    /** @param constant the one operand that is the same for all rows */
    void apply(long constant, Vector[] operands, Vector result, int rows);

    /** As a function whose first parameter is the constant. */
    default DuckDBScalarFunction asFunction() {
        return (chunk, result) -> apply(
                Vector.of(chunk.vector(0)).getLong(0), Vector.all(chunk, 1), Vector.of(result), (int) chunk.rowCount());
    }
}
