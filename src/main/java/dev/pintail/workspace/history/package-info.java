/** What a project keeps of its earlier runs. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace.history;
