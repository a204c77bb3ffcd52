/** Steps that run users' own code. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.code;
