/** Rewrites that make a run quicker and never change its result. */
@NullMarked
package dev.pintail.plan.optimize;

import org.jspecify.annotations.NullMarked;
