/** The window: menus, dialogs, the status bar, opening and saving. */
@NullMarked
package dev.pintail.ui.shell;

import org.jspecify.annotations.NullMarked;
