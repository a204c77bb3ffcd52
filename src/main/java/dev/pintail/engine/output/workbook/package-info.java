/** Writes sheets into a workbook, and keeps what depends on them right. */
@NullMarked
package dev.pintail.engine.output.workbook;

import org.jspecify.annotations.NullMarked;
