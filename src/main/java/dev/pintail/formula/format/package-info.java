/** Excel's format codes, and how numbers and dates turn into text and back. */
@NullMarked
package dev.pintail.formula.format;

import org.jspecify.annotations.NullMarked;
