/** Reads delimited text on all threads. */
@org.jspecify.annotations.NullMarked
package dev.pintail.format.csv;
