package dev.pintail.plan.optimize;

import dev.pintail.plan.Job;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.graalvm.polyglot.Context;

/** A rule that replaces aggregates one by one. */
abstract class AggregateRule implements Rule {
    /**
     * @param checksAct false in a preview, where checks pass their rows on untouched
     * @param rewritten gives what has become of a node below the aggregate
     */
    record Scope(Liveness live, boolean checksAct, CardinalitySampler sampler, UnaryOperator<Rel> rewritten) {}

    abstract Optional<Rel> rewrite(Rel.Aggregate aggregate, Scope scope);

    @Override
    public final Optional<Job> apply(Job job, Context context) {
        IdentityHashMap<Rel, Rel> replaced = replacements(job.queries(), true, context.sampler());
        return replaced.isEmpty() ? Optional.empty() : Optional.of(job.over(replaced));
    }

    /** Maps every node to its replacement. The map is empty if the rule does not fire. */
    final IdentityHashMap<Rel, Rel> replacements(List<Query> queries, boolean checksAct, CardinalitySampler sampler) {
        List<Rel> nodes = Rels.inputsFirst(queries.stream().map(Query::rel).toList());
        IdentityHashMap<Rel, Rel> done = new IdentityHashMap<>();
        if (nodes.stream().noneMatch(Rel.Aggregate.class::isInstance)) {
            return done;
        }
        Liveness live = new Liveness(queries, check -> checksAct);
        Scope scope = new Scope(live, checksAct, sampler, rel -> Objects.requireNonNull(done.get(rel)));
        boolean fired = false;
        for (Rel rel : nodes) {
            Optional<Rel> better = rel instanceof Rel.Aggregate aggregate && live.reaches(rel)
                    ? rewrite(aggregate, scope)
                    : Optional.empty();
            fired |= better.isPresent();
            done.put(
                    rel,
                    better.orElseGet(() -> rel.withInputs(
                            rel.inputs().stream().map(scope.rewritten).toList())));
        }
        return fired ? done : new IdentityHashMap<>();
    }
}
