/** The command line. */
@NullMarked
package dev.pintail.cli;

import org.jspecify.annotations.NullMarked;
