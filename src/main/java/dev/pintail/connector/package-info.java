/** Where data comes from: files by their URI scheme, and databases. */
@org.jspecify.annotations.NullMarked
package dev.pintail.connector;
