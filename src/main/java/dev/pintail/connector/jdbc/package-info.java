/** Other databases, read and written through JDBC. */
@org.jspecify.annotations.NullMarked
package dev.pintail.connector.jdbc;
