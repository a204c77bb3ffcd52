/** Spark SQL, for exported scripts. */
@org.jspecify.annotations.NullMarked
package dev.pintail.sql.spark;
