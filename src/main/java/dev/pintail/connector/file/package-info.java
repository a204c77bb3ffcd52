/** Files on this computer: their stored paths, patterns and bytes. */
@org.jspecify.annotations.NullMarked
package dev.pintail.connector.file;
