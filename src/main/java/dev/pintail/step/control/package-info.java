/** Steps that check rows, or choose which steps run. */
@NullMarked
package dev.pintail.step.control;

import org.jspecify.annotations.NullMarked;
