/** The step that converts amounts to another currency. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.convert.currency;
