/** Editors for code and expressions. */
@NullMarked
package dev.pintail.ui.editor;

import org.jspecify.annotations.NullMarked;
