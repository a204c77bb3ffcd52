/** The immutable project, its edits and their history, and its file. */
@NullMarked
package dev.pintail.project;

import org.jspecify.annotations.NullMarked;
