/** Python's str methods, string formatting and hashes. */
@NullMarked
package dev.pintail.function.text;

import org.jspecify.annotations.NullMarked;
