/** Finds and validates the records of a JSON file. */
@NullMarked
package dev.pintail.format.json;

import org.jspecify.annotations.NullMarked;
