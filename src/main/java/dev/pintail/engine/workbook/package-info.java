/** Writes sheets into an xlsx package, and leaves the parts that do not depend on them as they are. */
@NullMarked
package dev.pintail.engine.workbook;

import org.jspecify.annotations.NullMarked;
