/** Python's re module. */
@NullMarked
package dev.pintail.function.regex;

import org.jspecify.annotations.NullMarked;
