/** The SQL that is sent to other databases. */
@org.jspecify.annotations.NullMarked
package dev.pintail.sql.jdbc;
