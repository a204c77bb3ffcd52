/** The canvas with its steps and wires, and the palette. */
@NullMarked
package dev.pintail.ui.canvas;

import org.jspecify.annotations.NullMarked;
