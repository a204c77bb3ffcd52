/** Shows what a step did: differences, profiles, charts and row traces. */
@NullMarked
package dev.pintail.workspace.inspect;

import org.jspecify.annotations.NullMarked;
