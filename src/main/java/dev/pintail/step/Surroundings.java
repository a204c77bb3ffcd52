package dev.pintail.step;

import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.project.Port;
import java.nio.file.Path;

/** What a step needs from the project around it. */
public interface Surroundings {
    Parameters parameters();

    /** The folder that paths are relative to. */
    Path folder();

    /** The table on the port that the reference names. */
    Table table(String reference);

    /** Whether any step takes rows from this port. */
    boolean isWired(Port port);

    Probe probe();
}
