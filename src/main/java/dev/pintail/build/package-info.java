/** A step of the build, which is in no jar. */
@NullMarked
package dev.pintail.build;

import org.jspecify.annotations.NullMarked;
