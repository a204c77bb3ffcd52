/** The tabs under the canvas. */
@org.jspecify.annotations.NullMarked
package dev.pintail.ui.help;
