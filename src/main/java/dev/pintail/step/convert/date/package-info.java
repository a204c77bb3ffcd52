/** The step that converts text to dates and times. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.convert.date;
