/** Writes sheets into a workbook, and keeps what depends on them right. */
@org.jspecify.annotations.NullMarked
package dev.pintail.engine.output.workbook;
