/** A project's recorded test: small inputs, and the outputs that they must give. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace.testing;
