/** Editors for code and expressions. */
@org.jspecify.annotations.NullMarked
package dev.pintail.ui.editor;
