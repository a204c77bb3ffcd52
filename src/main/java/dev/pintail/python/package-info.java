/** Python source to typed plan expressions. */
@org.jspecify.annotations.NullMarked
package dev.pintail.python;
