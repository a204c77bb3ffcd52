/** DuckDB's SQL, for runs and for exported scripts. */
@org.jspecify.annotations.NullMarked
package dev.pintail.sql.duckdb;
