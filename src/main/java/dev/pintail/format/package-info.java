/** What a file is: its format, its dialect, its header, and the lines on which its records stand. */
@org.jspecify.annotations.NullMarked
package dev.pintail.format;
