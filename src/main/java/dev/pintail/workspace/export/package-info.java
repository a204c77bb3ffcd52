/** Exports a project, and verifies the export against a run. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace.export;
