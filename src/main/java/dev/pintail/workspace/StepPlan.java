package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.project.Step;
import dev.pintail.step.Lowered;
import dev.pintail.step.RowCheck;
import java.util.List;
import java.util.Optional;

/**
 * What planning made of a step.
 *
 * @param lowered empty if the step is wrong, or one that it needs is
 */
record StepPlan(Step step, Optional<Lowered> lowered, List<Diagnostic> diagnostics) {
    Optional<Table> table(String port) {
        return lowered.map(plan -> plan.ports().get(port));
    }

    List<RowCheck> checks() {
        return lowered.map(Lowered::checks).orElse(List.of());
    }

    List<Output> outputs() {
        return lowered.map(Lowered::outputs).orElse(List.of());
    }

    /** What the step says of all its rows together, such as a join's counts. */
    List<Diagnostic> remarks(Probe allRows) {
        return remarks(allRows, false);
    }

    /** @param loaded whether the sources are in memory */
    List<Diagnostic> remarks(Probe allRows, boolean loaded) {
        return lowered.map(Lowered::remarks).orElse(List.of()).stream()
                .flatMap(remark -> (loaded ? remark.aboutLoaded(allRows) : remark.about(allRows)).stream())
                .map(diagnostic -> diagnostic.inStep(step.id()))
                .toList();
    }
}
