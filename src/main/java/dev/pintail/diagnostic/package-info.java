/** Messages for users, each with the place that it is about. */
@org.jspecify.annotations.NullMarked
package dev.pintail.diagnostic;
