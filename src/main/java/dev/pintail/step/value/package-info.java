/** Steps that change or derive values by options alone, with no code. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.value;
