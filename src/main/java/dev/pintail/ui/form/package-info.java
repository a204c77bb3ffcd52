/** The form of the selected step, with an editor for each type of option. */
@NullMarked
package dev.pintail.ui.form;

import org.jspecify.annotations.NullMarked;
