/** Tells data rows from titles, headers, totals and footers, in delimited text and in sheets. */
@org.jspecify.annotations.NullMarked
package dev.pintail.format.layout;
