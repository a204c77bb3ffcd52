/** Outputs that are shared among files, and the files that earlier runs have left. */
@NullMarked
package dev.pintail.engine.output.partition;

import org.jspecify.annotations.NullMarked;
