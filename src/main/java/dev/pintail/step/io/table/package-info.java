/** Turns files of each format into tables of the plan. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.io.table;
