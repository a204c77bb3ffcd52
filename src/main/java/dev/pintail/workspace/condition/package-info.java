/** Edits of a project that involve several steps. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace.condition;
