/** The one list of all steps. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.catalog;
