/** The DuckDB connection, with its cache, progress and cancellation, and outputs that appear whole or not at all. */
@org.jspecify.annotations.NullMarked
package dev.pintail.engine;
