/** The functions of {@code nexla_fn.call}, each defined once for expressions, Python and JavaScript. */
@NullMarked
package dev.pintail.function.nexla;

import org.jspecify.annotations.NullMarked;
