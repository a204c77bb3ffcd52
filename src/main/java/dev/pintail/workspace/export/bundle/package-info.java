/** A folder that runs a project on a server. */
@NullMarked
package dev.pintail.workspace.export.bundle;

import org.jspecify.annotations.NullMarked;
