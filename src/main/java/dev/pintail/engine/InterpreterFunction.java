package dev.pintail.engine;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.function.InterpreterProtocol;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbFunctions;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBWritableVector;

/** Lets a query hand batches of rows to the interpreter. */
final class InterpreterFunction {
    private final CodeRunner runs;
    private final Map<Long, TaskMonitor> monitors = new ConcurrentHashMap<>();

    InterpreterFunction(CodeRunner runs) {
        this.runs = runs;
    }

    void define(FunctionRegistry functions) {
        // Volatile, or the optimiser would copy the call to each place that uses its answer.
        functions.define(
                DuckDbFunctions.INTERPRET,
                function -> function.scalar(
                        true, List.of(Type.TEXT, Type.TEXT, Type.INTEGER), null, Type.TEXT, this::apply));
    }

    /** Ties a session's calls to a monitor, until the returned action is run. */
    Runnable attach(long number, TaskMonitor monitor) {
        monitors.put(number, monitor);
        return () -> monitors.remove(number);
    }

    private void apply(DuckDBDataChunkReader chunk, DuckDBWritableVector result) throws IOException {
        TaskMonitor monitor =
                Objects.requireNonNull(monitors.get(chunk.vector(2).getLong(0)));
        List<String> rows = chunk.stream().mapToObj(chunk.vector(1)::getString).toList();
        List<Optional<String>> answers;
        try {
            String program = chunk.vector(0).getString(0);
            answers = CodeRunner.isHandle(program)
                    ? runs.answers(program, rows)
                    : runs.interpreters().evaluate(program, rows, monitor::stopIfCancelled);
        } catch (DiagnosticException e) {
            answers = Collections.nCopies(rows.size(), Optional.of(InterpreterProtocol.STOP + e.getMessage()));
        }
        for (int row = 0; row < answers.size(); row++) {
            if (answers.get(row).isPresent()) {
                result.setString(row, answers.get(row).get());
            } else {
                result.setNull(row);
            }
        }
    }
}
