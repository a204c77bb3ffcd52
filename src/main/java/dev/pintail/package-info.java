/** The entry point. */
@NullMarked
package dev.pintail;

import org.jspecify.annotations.NullMarked;
