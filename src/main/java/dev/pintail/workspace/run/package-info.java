/** Runs a planned project, and commits its outputs. */
@NullMarked
package dev.pintail.workspace.run;

import org.jspecify.annotations.NullMarked;
