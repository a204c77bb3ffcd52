/** Makes projects from the scripts of other tools. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace.importer;
