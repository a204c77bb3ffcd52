/** Sandboxed interpreters, for what does not compile to SQL. */
@org.jspecify.annotations.NullMarked
package dev.pintail.script;
