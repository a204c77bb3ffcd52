/** Prints plans as SQL. No other package makes SQL text. */
@NullMarked
package dev.pintail.sql;

import org.jspecify.annotations.NullMarked;
