/** What a step is: one declaration, from which its form, validation, reference entry and tests derive. */
@NullMarked
package dev.pintail.step;

import org.jspecify.annotations.NullMarked;
