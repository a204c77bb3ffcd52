/** The typed plan: relations, expressions, and the ordered, named tables that steps build from them. */
@org.jspecify.annotations.NullMarked
package dev.pintail.plan;
