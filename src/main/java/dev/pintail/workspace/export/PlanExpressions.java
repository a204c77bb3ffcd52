package dev.pintail.workspace.export;

import dev.pintail.plan.Job;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import java.util.List;
import java.util.stream.Stream;

/** Lists what a job computes. */
final class PlanExpressions {
    private PlanExpressions() {}

    /** Each expression that the job needs, without its parts. */
    static Stream<Expr> of(Job job, boolean withChecks) {
        Liveness live = new Liveness(job.queries(), check -> withChecks);
        return Rels.inputsFirst(job.roots()).stream().filter(live::reaches).flatMap(rel -> of(rel, live));
    }

    private static Stream<Expr> of(Rel rel, Liveness live) {
        if (rel instanceof Rel.Compute compute) {
            return live.definitions(compute).stream().map(Definition::value);
        } else if (rel instanceof Rel.Filter filter) {
            return Stream.of(filter.condition());
        } else if (rel instanceof Rel.Unnest unnest) {
            return unnest.items().stream().map(Definition::value);
        } else if (rel instanceof Rel.Aggregate groups) {
            return of(live.measures(rel, groups.measures()));
        }
        return rel instanceof Rel.Window window ? of(live.measures(rel, window.measures())) : Stream.empty();
    }

    private static Stream<Expr> of(List<AggregateCall> measures) {
        return measures.stream()
                .flatMap(measure -> Stream.concat(measure.arguments().stream(), Stream.of(measure.filter())));
    }
}
