/** Steps that combine tables and reshape them. */
@NullMarked
package dev.pintail.step.combine;

import org.jspecify.annotations.NullMarked;
