/** Sandboxed interpreters, for what does not compile to SQL. */
@NullMarked
package dev.pintail.script;

import org.jspecify.annotations.NullMarked;
