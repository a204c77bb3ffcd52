package dev.pintail.diagnostic;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Stops the work in hand with one or more diagnostics for the user. */
public final class DiagnosticException extends RuntimeException {
    private final List<Diagnostic> diagnostics;

    public DiagnosticException(List<Diagnostic> diagnostics) {
        super(diagnostics.stream().map(Diagnostic::line).collect(Collectors.joining("\n")));
        this.diagnostics = List.copyOf(diagnostics);
    }

    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    /** Does the work, and adds what the caller knows of the place to whatever it reports. */
    public static <T> T placing(UnaryOperator<Diagnostic> place, Supplier<T> work) {
        try {
            return work.get();
        } catch (DiagnosticException e) {
            throw new DiagnosticException(e.diagnostics.stream().map(place).toList());
        }
    }

    /** Does the work, and names the step in whatever it reports. */
    public static <T> T inStep(String step, Supplier<T> work) {
        return placing(problem -> problem.inStep(step), work);
    }

    public static void runInStep(String step, Runnable work) {
        inStep(step, () -> {
            work.run();
            return step;
        });
    }
}
