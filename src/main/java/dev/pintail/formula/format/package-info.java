/** Excel's format codes, and how numbers and dates turn into text and back. */
@org.jspecify.annotations.NullMarked
package dev.pintail.formula.format;
