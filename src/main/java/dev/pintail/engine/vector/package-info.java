/** Java functions that DuckDB calls, which work on the memory of its vectors. */
@org.jspecify.annotations.NullMarked
package dev.pintail.engine.vector;
