/** Controls that several views share. */
@org.jspecify.annotations.NullMarked
package dev.pintail.ui.control;
