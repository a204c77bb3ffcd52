/** The DuckDB connection, with its cache, progress and cancellation, and outputs that appear whole or not at all. */
@NullMarked
package dev.pintail.engine;

import org.jspecify.annotations.NullMarked;
