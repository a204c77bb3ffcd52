/** Excel's functions, each declared once for the compiler, the editor and the reference. */
@NullMarked
package dev.pintail.formula.function;

import org.jspecify.annotations.NullMarked;
