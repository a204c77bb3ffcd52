/** Turns bytes into text. */
@org.jspecify.annotations.NullMarked
package dev.pintail.format.encoding;
