/** Reads the sheets of .xlsx workbooks. */
@NullMarked
package dev.pintail.format.workbook;

import org.jspecify.annotations.NullMarked;
