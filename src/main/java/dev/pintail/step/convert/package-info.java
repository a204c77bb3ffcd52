/** What the conversion steps share: a column's files, questions about its values, and stored conventions. */
@NullMarked
package dev.pintail.step.convert;

import org.jspecify.annotations.NullMarked;
