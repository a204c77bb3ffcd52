/** Runs a planned project, and commits its outputs. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace.run;
