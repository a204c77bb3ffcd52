/** Finds and validates the records of a JSON file. */
@org.jspecify.annotations.NullMarked
package dev.pintail.format.json;
