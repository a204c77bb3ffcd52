/** Turns bytes into text. */
@NullMarked
package dev.pintail.format.encoding;

import org.jspecify.annotations.NullMarked;
