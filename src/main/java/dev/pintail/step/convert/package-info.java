/** Steps that convert text to numbers and dates, and amounts to another currency. */
@NullMarked
package dev.pintail.step.convert;

import org.jspecify.annotations.NullMarked;
