/** The step that converts text to dates and times. */
@NullMarked
package dev.pintail.step.convert.date;

import org.jspecify.annotations.NullMarked;
