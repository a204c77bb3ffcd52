/** The designer's state, with no controls in it. All of it is used on the JavaFX thread. */
@org.jspecify.annotations.NullMarked
package dev.pintail.ui.model;
