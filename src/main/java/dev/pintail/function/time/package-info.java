/** Python's datetime module. */
@org.jspecify.annotations.NullMarked
package dev.pintail.function.time;
