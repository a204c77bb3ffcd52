/** Shows what a step did: differences, profiles, charts and row traces. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace.inspect;
