/** Steps that keep, drop and order rows. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.row;
