/** All access to memory outside the heap. */
@org.jspecify.annotations.NullMarked
package dev.pintail.format.memory;
