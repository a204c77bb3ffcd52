/** Messages for users, each with the place that it is about. */
@NullMarked
package dev.pintail.diagnostic;

import org.jspecify.annotations.NullMarked;
