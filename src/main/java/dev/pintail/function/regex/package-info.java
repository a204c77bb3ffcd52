/** Python's re module. */
@org.jspecify.annotations.NullMarked
package dev.pintail.function.regex;
