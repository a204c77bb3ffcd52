/** Steps that check rows, or choose which steps run. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.control;
