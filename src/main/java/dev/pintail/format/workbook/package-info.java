/** Reads the sheets of .xlsx workbooks. */
@org.jspecify.annotations.NullMarked
package dev.pintail.format.workbook;
