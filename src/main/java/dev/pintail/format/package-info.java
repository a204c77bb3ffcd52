/** What a file is: its format, its dialect, its header, and the lines on which its records stand. */
@NullMarked
package dev.pintail.format;

import org.jspecify.annotations.NullMarked;
