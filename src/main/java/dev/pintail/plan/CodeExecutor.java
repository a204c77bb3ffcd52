package dev.pintail.plan;

import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.Map;

/** Runs interpreted code over rows. The results are then fetched with {@link Op#INTERPRET} and a handle. */
public interface CodeExecutor {
    /**
     * Makes a table known to programs.
     *
     * @param rows two columns of text: the key, and the row as a JSON object
     * @return its handle
     */
    String table(Query rows);

    /**
     * Runs a program on each row once, in order, and keeps its answers.
     *
     * @param rows one column of JSON text
     */
    Ran run(Query rows, String program);

    /**
     * @param handle with a row's number from 1, gives its answer: a JSON array of records, then for a row that failed
     *     the character 1 and the reason
     * @param columns the records' keys in the order first seen, each with the type that holds its values
     * @param mostRecords the most that any row gave; likewise {@code fewestRecords}
     * @param printed the first lines that the code printed
     */
    record Ran(
            String handle,
            long rows,
            Map<String, Type> columns,
            int fewestRecords,
            int mostRecords,
            boolean anyFailed,
            List<String> printed) {}
}
