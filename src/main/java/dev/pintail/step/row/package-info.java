/** Steps that keep, drop and order rows. */
@NullMarked
package dev.pintail.step.row;

import org.jspecify.annotations.NullMarked;
