/** Files that a run writes, which appear together or not at all. */
@NullMarked
package dev.pintail.engine.output;

import org.jspecify.annotations.NullMarked;
