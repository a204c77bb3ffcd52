/** The tab that shows a project's runs. */
@org.jspecify.annotations.NullMarked
package dev.pintail.ui.history;
