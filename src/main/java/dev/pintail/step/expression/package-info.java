/** What steps share to evaluate expressions and to compare cells. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.expression;
