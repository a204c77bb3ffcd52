/** Runs that read only the files which are new or have changed. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace.incremental;
