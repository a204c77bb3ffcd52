/** Python source to typed plan expressions. */
@NullMarked
package dev.pintail.python;

import org.jspecify.annotations.NullMarked;
