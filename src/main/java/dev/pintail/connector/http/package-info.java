/** Downloads. */
@org.jspecify.annotations.NullMarked
package dev.pintail.connector.http;
