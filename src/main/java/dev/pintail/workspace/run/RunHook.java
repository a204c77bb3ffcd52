package dev.pintail.workspace.run;

import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import java.util.Optional;

/** Takes part in a run that changes the project's real outputs. A run may be attempted several times. */
public interface RunHook {
    default Job adjust(Job job) {
        return job;
    }

    /** The keys whose rows must leave the output, as rows of {@link KeyIndexSql}. */
    default Optional<String> obsoleteKeys(Output output) {
        return Optional.empty();
    }

    /** Whether the run leaves out rows that the output has got before. */
    default boolean reliesOnEarlierRows(Output output) {
        return false;
    }

    /** All rows have passed, and no output has changed yet. It may still stop the run. */
    default void beforeCommit(ProjectPlanner planner, QueryRunner queries, RunReport report) {}

    /** The last call before the first output changes. */
    default void committing() {}
}
