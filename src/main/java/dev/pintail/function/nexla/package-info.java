/** The functions of {@code nexla_fn.call}, each defined once for expressions, Python and JavaScript. */
@org.jspecify.annotations.NullMarked
package dev.pintail.function.nexla;
