/** What a step is: one declaration, from which its form, validation, reference entry and tests derive. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step;
