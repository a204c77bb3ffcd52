/** Python's json module, and values whose type only the data can tell. */
@NullMarked
package dev.pintail.function.json;

import org.jspecify.annotations.NullMarked;
