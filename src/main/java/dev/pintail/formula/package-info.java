/** Excel formulas: their syntax, and the compiler from them to expressions. */
@NullMarked
package dev.pintail.formula;

import org.jspecify.annotations.NullMarked;
