/** Python's json module, and values whose type only the data can tell. */
@org.jspecify.annotations.NullMarked
package dev.pintail.function.json;
