/** Steps that keep, drop, order and rename columns. */
@NullMarked
package dev.pintail.step.column;

import org.jspecify.annotations.NullMarked;
