/** DuckDB's SQL, for runs and for exported scripts. */
@NullMarked
package dev.pintail.sql.duckdb;

import org.jspecify.annotations.NullMarked;
