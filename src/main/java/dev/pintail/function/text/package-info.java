/** Python's str methods, string formatting and hashes. */
@org.jspecify.annotations.NullMarked
package dev.pintail.function.text;
