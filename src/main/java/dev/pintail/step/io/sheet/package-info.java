/** Proposes the number formats and the totals of a sheet, from its data and from its sources. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.io.sheet;
