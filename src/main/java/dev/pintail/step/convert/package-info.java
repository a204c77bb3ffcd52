/** What the conversion steps share: a column's files, questions about its values, and stored conventions. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.convert;
