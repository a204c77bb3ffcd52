/** Python's functions for URLs, base64 and HTML, in SQL. */
@org.jspecify.annotations.NullMarked
package dev.pintail.function.web;
