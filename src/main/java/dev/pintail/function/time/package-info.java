/** Python's datetime module. */
@NullMarked
package dev.pintail.function.time;

import org.jspecify.annotations.NullMarked;
