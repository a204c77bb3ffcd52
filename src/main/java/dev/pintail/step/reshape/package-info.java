/** Steps that change the shape of a table as a spreadsheet has it. */
@org.jspecify.annotations.NullMarked
package dev.pintail.step.reshape;
