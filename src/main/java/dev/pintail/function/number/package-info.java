/** Python's arithmetic and its math module. */
@NullMarked
package dev.pintail.function.number;

import org.jspecify.annotations.NullMarked;
