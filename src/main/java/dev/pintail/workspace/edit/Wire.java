package dev.pintail.workspace.edit;

import dev.pintail.project.Port;

/**
 * A connection from a step's port to another step.
 *
 * @param option the option of the receiving step that names the port, or {@link #INPUT}
 */
public record Wire(Port from, String to, String option) {
    public static final String INPUT = "input";
}
