/** Reads delimited text on all threads. */
@NullMarked
package dev.pintail.format.csv;

import org.jspecify.annotations.NullMarked;
