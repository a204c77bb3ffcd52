/** Steps that run users' own code. */
@NullMarked
package dev.pintail.step.code;

import org.jspecify.annotations.NullMarked;
