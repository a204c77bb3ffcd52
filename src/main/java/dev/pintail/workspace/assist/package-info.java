/** Proposes steps and option values from the data. */
@NullMarked
package dev.pintail.workspace.assist;

import org.jspecify.annotations.NullMarked;
