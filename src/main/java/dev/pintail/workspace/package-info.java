/** All that a front end calls: open, check, preview, run and export. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace;
