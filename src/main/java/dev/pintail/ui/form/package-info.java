/** The form of the selected step, with an editor for each type of option. */
@org.jspecify.annotations.NullMarked
package dev.pintail.ui.form;
