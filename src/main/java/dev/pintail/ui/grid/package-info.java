/** The grid that shows rows. */
@NullMarked
package dev.pintail.ui.grid;

import org.jspecify.annotations.NullMarked;
