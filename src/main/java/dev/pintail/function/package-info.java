/** Python's operators and built-in functions, each declared once, as plan expressions that give Python's answers. */
@NullMarked
package dev.pintail.function;

import org.jspecify.annotations.NullMarked;
