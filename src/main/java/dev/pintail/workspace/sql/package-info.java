/** Validates and binds the SELECT of a sql step. */
@NullMarked
package dev.pintail.workspace.sql;

import org.jspecify.annotations.NullMarked;
