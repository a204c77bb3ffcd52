/** What is worked out from the rows of a sheet that is written: its totals and the widths of its columns. */
@org.jspecify.annotations.NullMarked
package dev.pintail.engine.output.sheet;
