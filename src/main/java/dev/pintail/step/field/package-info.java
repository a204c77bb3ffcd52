/** Steps that compute cells. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.field;
