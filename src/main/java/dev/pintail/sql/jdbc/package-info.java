/** The SQL that is sent to other databases. */
@NullMarked
package dev.pintail.sql.jdbc;

import org.jspecify.annotations.NullMarked;
