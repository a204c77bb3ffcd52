/** Tells data rows from titles, headers, totals and footers, in delimited text and in sheets. */
@NullMarked
package dev.pintail.format.layout;

import org.jspecify.annotations.NullMarked;
