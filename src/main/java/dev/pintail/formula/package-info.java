/** Excel formulas: their syntax, and the compiler from them to expressions. */
@org.jspecify.annotations.NullMarked
package dev.pintail.formula;
