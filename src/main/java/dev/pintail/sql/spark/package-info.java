/** Spark SQL, for exported scripts. */
@NullMarked
package dev.pintail.sql.spark;

import org.jspecify.annotations.NullMarked;
