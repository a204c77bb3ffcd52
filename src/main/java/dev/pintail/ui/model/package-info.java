/** The designer's state, with no controls in it. All of it is used on the JavaFX thread. */
@NullMarked
package dev.pintail.ui.model;

import org.jspecify.annotations.NullMarked;
