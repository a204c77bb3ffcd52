/** Scripts and queries that do a project's work inside PostgreSQL. */
@org.jspecify.annotations.NullMarked
package dev.pintail.sql.postgres;
