/** The rows of each step, a page at a time. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace.preview;
