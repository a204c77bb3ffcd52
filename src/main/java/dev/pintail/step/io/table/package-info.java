/** Turns files of each format into tables of the plan. */
@NullMarked
package dev.pintail.step.io.table;

import org.jspecify.annotations.NullMarked;
