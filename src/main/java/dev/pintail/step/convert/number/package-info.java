/** The step that converts text to numbers. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.convert.number;
