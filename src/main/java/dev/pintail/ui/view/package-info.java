/** The designer's window. Views bind to the models and hold no state of the project. */
@NullMarked
package dev.pintail.ui.view;

import org.jspecify.annotations.NullMarked;
