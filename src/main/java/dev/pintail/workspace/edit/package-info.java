/** Edits of a project that involve several steps. */
@NullMarked
package dev.pintail.workspace.edit;

import org.jspecify.annotations.NullMarked;
