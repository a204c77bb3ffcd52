/** The values of a formula, and Excel's rules for converting, comparing and calculating with them. */
@org.jspecify.annotations.NullMarked
package dev.pintail.formula.value;
