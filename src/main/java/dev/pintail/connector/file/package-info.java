/** Files on this computer: their stored paths, patterns and bytes. */
@NullMarked
package dev.pintail.connector.file;

import org.jspecify.annotations.NullMarked;
