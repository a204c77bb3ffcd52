/** What steps share to evaluate expressions and to compare cells. */
@NullMarked
package dev.pintail.step.expression;

import org.jspecify.annotations.NullMarked;
