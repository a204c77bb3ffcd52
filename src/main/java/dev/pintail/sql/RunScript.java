package dev.pintail.sql;

import dev.pintail.plan.Output;
import dev.pintail.plan.expr.Column;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The statements that carry out a run.
 *
 * @param counters the id of the counter for each counting check, by its failure column, and for each scan of JSON, by its
 *     column of indexes
 */
public record RunScript(List<Statement> statements, Map<Column, Long> counters) {
    /** Starts the error of a check that fails in a run. */
    public static final String FAILED_CHECK = "pintail check failed";

    /** The function that the engine must provide: it adds one to the counter of an id, and returns true. */
    public static final String COUNT_FUNCTION = "pintail_count";

    /** Before a counter's id, the name of the column that counts, by which it is known in a profile. */
    public static final String COUNTER_COLUMN = "pintail_counter_";

    /**
     * @param heavy whether it reads data, and so takes a share of the run's time
     * @param oneThread whether the engine can use only one thread for it, so that another would wait in a busy loop
     * @param output the file that it writes
     */
    public record Statement(
            String step,
            String sql,
            boolean heavy,
            boolean oneThread,
            @Nullable Output output,
            @Nullable Sink sink) {}

    /**
     * A file of text to which a statement hands the rows of a table function.
     *
     * @param delimiter between cells; {@link #VERBATIM} if each row is one text that is written as it stands
     * @param formulaCounter if formulas are escaped, the counter for the rows that have one
     * @param sources as a {@link dev.pintail.plan.optimize.ScanPlanner.Sink} has them; the statement hands over only the computed columns
     * @param sorted whether the lines are kept, and the statement then gives their places in the order of the file to be written
     */
    public record Sink(
            long tableFunction,
            String path,
            char delimiter,
            Framing framing,
            boolean gzip,
            OptionalLong formulaCounter,
            List<Integer> sources,
            boolean sorted) {
        public static final char VERBATIM = 0;
    }

    /**
     * The text around the rows.
     *
     * @param between stands between rows that are written as they stand; delimited ones end their own lines
     * @param afterLast ends the last row, if there is one
     */
    public record Framing(String header, String between, String afterLast, String footer) {}
}
