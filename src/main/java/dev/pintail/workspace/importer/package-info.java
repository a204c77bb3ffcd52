/** Makes projects from the scripts of other tools. */
@NullMarked
package dev.pintail.workspace.importer;

import org.jspecify.annotations.NullMarked;
