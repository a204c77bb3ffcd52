/** The types of a step's options, and how their stored values are read. */
@NullMarked
package dev.pintail.step.option;

import org.jspecify.annotations.NullMarked;
