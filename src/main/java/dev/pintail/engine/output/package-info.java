/** Files that a run writes, which appear together or not at all. */
@org.jspecify.annotations.NullMarked
package dev.pintail.engine.output;
