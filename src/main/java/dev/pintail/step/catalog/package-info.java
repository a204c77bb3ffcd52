/** The one list of all steps. */
@NullMarked
package dev.pintail.step.catalog;

import org.jspecify.annotations.NullMarked;
