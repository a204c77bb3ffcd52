/** Excel's functions, each declared once for the compiler, the editor and the reference. */
@org.jspecify.annotations.NullMarked
package dev.pintail.formula.function;
