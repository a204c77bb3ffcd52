/** Other databases, read and written through JDBC. */
@NullMarked
package dev.pintail.connector.jdbc;

import org.jspecify.annotations.NullMarked;
