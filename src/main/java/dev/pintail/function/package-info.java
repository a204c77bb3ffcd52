/** Python's operators and built-in functions, each declared once, as plan expressions that give Python's answers. */
@org.jspecify.annotations.NullMarked
package dev.pintail.function;
