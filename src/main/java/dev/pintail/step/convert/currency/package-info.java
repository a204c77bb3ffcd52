/** The step that converts amounts to another currency. */
@NullMarked
package dev.pintail.step.convert.currency;

import org.jspecify.annotations.NullMarked;
