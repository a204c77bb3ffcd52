/** Controls that several views share. */
@NullMarked
package dev.pintail.ui.control;

import org.jspecify.annotations.NullMarked;
