/** Keeps the results of one preview for the next. */
@NullMarked
package dev.pintail.workspace.preview.cache;

import org.jspecify.annotations.NullMarked;
