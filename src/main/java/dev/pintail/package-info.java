/** The entry point. */
@org.jspecify.annotations.NullMarked
package dev.pintail;
