/** The step that converts text to numbers. */
@NullMarked
package dev.pintail.step.convert.number;

import org.jspecify.annotations.NullMarked;
