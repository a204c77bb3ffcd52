/** The sheet that records and runs a project's test. */
@org.jspecify.annotations.NullMarked
package dev.pintail.ui.testing;
