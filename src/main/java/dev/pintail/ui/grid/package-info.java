/** The grid that shows rows. */
@org.jspecify.annotations.NullMarked
package dev.pintail.ui.grid;
