package dev.pintail.engine;

import org.duckdb.DuckDBScalarFunction;

/** One of our functions, as a query and a {@link Feed} both call it. The result starts with no row NULL. */
interface Kernel {
    /** @param constant the one operand that is the same for all rows */
    void apply(long constant, Vector[] operands, Vector result, int rows);

    /** As a function whose first parameter is the constant. */
    default DuckDBScalarFunction asFunction() {
        return (chunk, result) -> apply(
                Vector.of(chunk.vector(0)).getLong(0), Vector.all(chunk, 1), Vector.of(result), (int) chunk.rowCount());
    }
}
