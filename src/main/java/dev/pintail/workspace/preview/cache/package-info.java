/** Keeps the results of one preview for the next. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace.preview.cache;
