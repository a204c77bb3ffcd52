/** Typed expressions over the columns of one row, and aggregate calls. */
@org.jspecify.annotations.NullMarked
package dev.pintail.plan.expr;
