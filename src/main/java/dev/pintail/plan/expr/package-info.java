/** Typed expressions over the columns of one row, and aggregate calls. */
@NullMarked
package dev.pintail.plan.expr;

import org.jspecify.annotations.NullMarked;
