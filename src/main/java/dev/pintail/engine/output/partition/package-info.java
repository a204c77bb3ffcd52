/** Outputs that are shared among files, and the files that earlier runs have left. */
@org.jspecify.annotations.NullMarked
package dev.pintail.engine.output.partition;
