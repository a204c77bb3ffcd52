/** The dialog that schedules a project. */
@org.jspecify.annotations.NullMarked
package dev.pintail.ui.schedule;
