/** Java functions that DuckDB calls, which work on the memory of its vectors. */
@NullMarked
package dev.pintail.engine.vector;

import org.jspecify.annotations.NullMarked;
