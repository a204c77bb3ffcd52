/** Steps that combine tables and reshape them. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.combine;
