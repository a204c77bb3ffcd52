/** The window: menus, dialogs, the status bar, opening and saving. */
@org.jspecify.annotations.NullMarked
package dev.pintail.ui.shell;
