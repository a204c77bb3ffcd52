/** Steps that read and write. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.io;
