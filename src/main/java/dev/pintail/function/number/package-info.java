/** Python's arithmetic and its math module. */
@org.jspecify.annotations.NullMarked
package dev.pintail.function.number;
