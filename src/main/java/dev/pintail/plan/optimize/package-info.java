/** Rewrites that make a run quicker and never change its result. */
@org.jspecify.annotations.NullMarked
package dev.pintail.plan.optimize;
