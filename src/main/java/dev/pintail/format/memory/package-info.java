/** All access to memory outside the heap. */
@NullMarked
package dev.pintail.format.memory;

import org.jspecify.annotations.NullMarked;
