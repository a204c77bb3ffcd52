package dev.pintail.sql;

import dev.pintail.plan.Column;
import dev.pintail.plan.Output;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The statements that carry out a run.
 *
 * @param counters for the failure column of each counting check, the query that gives its count once the statements have run
 */
public record Script(List<Statement> statements, Map<Column, String> counters) {
    /** Starts the error of a check that fails in a run. */
    public static final String FAILED_CHECK = "pintail check failed";

    static final String EXPORT_AGAIN = "Export the project again with this data.";

    /**
     * @param heavy whether it reads data, and so takes a share of the run's time
     * @param output the file that it writes
     */
    public record Statement(
            String step,
            String sql,
            boolean heavy,
            @Nullable Output output) {}
}
