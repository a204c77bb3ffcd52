/** Jobs that the system's scheduler runs. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace.schedule;
