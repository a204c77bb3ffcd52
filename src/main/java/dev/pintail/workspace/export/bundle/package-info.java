/** A folder that runs a project on a server. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace.export.bundle;
