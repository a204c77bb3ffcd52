/** The immutable project, its edits and their history, and its file. */
@org.jspecify.annotations.NullMarked
package dev.pintail.project;
