/** Proposes steps and option values from the data. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace.assist;
