/** The typed plan: relations, expressions, and the ordered, named tables that steps build from them. */
@NullMarked
package dev.pintail.plan;

import org.jspecify.annotations.NullMarked;
