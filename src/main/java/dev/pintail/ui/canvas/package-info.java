/** The canvas with its steps and wires, and the palette. */
@org.jspecify.annotations.NullMarked
package dev.pintail.ui.canvas;
