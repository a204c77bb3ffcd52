/** The rows of each step, a page at a time. */
@NullMarked
package dev.pintail.workspace.preview;

import org.jspecify.annotations.NullMarked;
