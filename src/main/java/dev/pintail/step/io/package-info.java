/** Steps that read and write. */
@NullMarked
package dev.pintail.step.io;

import org.jspecify.annotations.NullMarked;
