/** All that a front end calls: open, check, preview, run and export. */
@NullMarked
package dev.pintail.workspace;

import org.jspecify.annotations.NullMarked;
