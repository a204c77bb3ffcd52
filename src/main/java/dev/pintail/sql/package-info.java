/** Prints plans as SQL. No other package makes SQL text. */
@org.jspecify.annotations.NullMarked
package dev.pintail.sql;
