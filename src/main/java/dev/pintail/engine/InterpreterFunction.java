package dev.pintail.engine;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.function.Answers;
import dev.pintail.plan.Type;
import dev.pintail.sql.DuckDbFunctions;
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
    private final CodeRuns runs;
    private final Map<Long, Control> controls = new ConcurrentHashMap<>();

    InterpreterFunction(CodeRuns runs) {
        this.runs = runs;
    }

    void define(Functions functions) {
        // As one with effects, or the optimiser would copy the call to each place that uses its answer.
        functions.define(
                DuckDbFunctions.INTERPRET,
                function -> function.scalar(
                        true, List.of(Type.TEXT, Type.TEXT, Type.INTEGER), null, Type.TEXT, this::apply));
    }

    /** Ties a session's calls to a control, until the returned action is run. */
    Runnable attach(long number, Control control) {
        controls.put(number, control);
        return () -> controls.remove(number);
    }

    private void apply(DuckDBDataChunkReader chunk, DuckDBWritableVector result) throws IOException {
        Control control = Objects.requireNonNull(controls.get(chunk.vector(2).getLong(0)));
        List<String> rows = chunk.stream().mapToObj(chunk.vector(1)::getString).toList();
        List<Optional<String>> answers;
        try {
            String program = chunk.vector(0).getString(0);
            answers = CodeRuns.isHandle(program)
                    ? runs.answers(program, rows)
                    : runs.interpreters().evaluate(program, rows, control::stopIfCancelled);
        } catch (DiagnosticException e) {
            answers = Collections.nCopies(rows.size(), Optional.of(Answers.STOP + e.getMessage()));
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
