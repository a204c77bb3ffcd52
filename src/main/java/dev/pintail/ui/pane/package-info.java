/** The tabs under the canvas. */
@NullMarked
package dev.pintail.ui.pane;

import org.jspecify.annotations.NullMarked;
