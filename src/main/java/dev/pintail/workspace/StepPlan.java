package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.project.Step;
import dev.pintail.step.LoweredStep;
import dev.pintail.step.RowCheck;
import java.util.List;
import java.util.Optional;

/**
 * What planning made of a step.
 *
 * @param lowered empty if the step is wrong, or one that it needs is
 */
public record StepPlan(Step step, Optional<LoweredStep> lowered, List<Diagnostic> diagnostics) {
    public Optional<Table> table(String port) {
        return lowered.map(plan -> plan.ports().get(port));
    }

    public List<RowCheck> checks() {
        return lowered.map(LoweredStep::checks).orElse(List.of());
    }

    List<Output> outputs() {
        return lowered.map(LoweredStep::outputs).orElse(List.of());
    }

    /** What the step says of all its rows together, such as a join's counts. */
    public List<Diagnostic> deferredMessages(Probe allRows) {
        return deferredMessages(allRows, false);
    }

    /** @param loaded whether the sources are in memory */
    public List<Diagnostic> deferredMessages(Probe allRows, boolean loaded) {
        return lowered.map(LoweredStep::deferredMessages).orElse(List.of()).stream()
                .flatMap(message -> (loaded ? message.aboutLoaded(allRows) : message.about(allRows)).stream())
                .map(diagnostic -> diagnostic.inStep(step.id()))
                .toList();
    }
}
