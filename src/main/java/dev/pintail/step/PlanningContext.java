package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.project.Port;
import dev.pintail.step.option.Parameters;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a step needs from the project around it. */
public interface PlanningContext {
    Parameters parameters();

    /** The folder that paths are relative to. */
    Path folder();

    /** The table on the port that the reference names. */
    Table table(String reference);

    /** Whether any step takes rows from this port. */
    boolean isWired(Port port);

    Probe probe();

    SourceColumns sourceColumns();

    /** What a step says, as the project that is being run shows it. */
    default Diagnostic placed(Diagnostic diagnostic) {
        return diagnostic;
    }

    /** The project's top-level keys, as they are stored. */
    Map<String, @Nullable Object> settings();

    /** The project's file, after those of the projects that call it. */
    List<Path> projects();

    default Path outermostFolder() {
        return projects().get(0).resolveSibling("");
    }

    StepType type(String name);

    /**
     * The table that a step has put on a port, as the steps after it get it.
     *
     * @param nested whether the step is within another
     */
    Table finished(Port port, Table table, boolean nested);

    /** The rows of a user's SELECT over tables with these names. One that would do anything else is refused. */
    Table select(String step, String text, Map<String, Table> tables);
}
