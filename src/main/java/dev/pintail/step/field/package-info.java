/** Steps that compute cells. */
@NullMarked
package dev.pintail.step.field;

import org.jspecify.annotations.NullMarked;
