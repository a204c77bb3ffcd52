/** Exports a project, and verifies the export against a run. */
@NullMarked
package dev.pintail.workspace.export;

import org.jspecify.annotations.NullMarked;
