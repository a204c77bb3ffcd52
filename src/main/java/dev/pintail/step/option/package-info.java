/** The types of a step's options, and how their stored values are read. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.option;
