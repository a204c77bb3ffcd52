/** Steps that keep, drop, order and rename columns. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.column;
