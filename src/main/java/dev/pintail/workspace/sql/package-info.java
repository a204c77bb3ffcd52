/** Validates and binds the SELECT of a sql step. */
@org.jspecify.annotations.NullMarked
package dev.pintail.workspace.sql;
