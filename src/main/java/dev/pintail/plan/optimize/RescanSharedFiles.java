package dev.pintail.plan.optimize;

import dev.pintail.plan.Job;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Source;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Gives each of a few branches its own scan of a large file. The rows would else be stored, on one thread.
 *
 * <pre>A(rows), B(rows)  ->  A(rows), B(copy of rows)</pre>
 */
final class RescanSharedFiles {
    static final Rule RULE = RescanSharedFiles::apply;

    /** With more, storing the rows once takes less time. */
    private static final int MOST_BRANCHES = 3;

    /** The most {@link ExprCost} of the work that each branch then repeats. */
    private static final int MOST_COST = 600;

    private final Liveness live;
    private final Set<Rel> counted = Rels.identitySet();

    private RescanSharedFiles(Liveness live) {
        this.live = live;
    }

    static Optional<Job> apply(Job job, Rule.Context context) {
        if (job.roots().stream().allMatch(root -> Rels.bytes(root) <= Probe.SMALL_BYTES)) {
            return Optional.empty();
        }
        return new RescanSharedFiles(new Liveness(job.queries(), check -> true)).rewrite(job);
    }

    private Optional<Job> rewrite(Job job) {
        List<Rel> nodes = Rels.inputsFirst(job.roots());
        List<Rel> ends = new ArrayList<>(job.roots());
        nodes.stream().filter(rel -> Rescans.source(rel).isEmpty()).forEach(rel -> ends.addAll(usedInputs(rel)));
        IdentityHashMap<Rel, List<Rel>> branches = new IdentityHashMap<>();
        ends.forEach(end -> Rescans.source(end)
                .ifPresent(scan -> branches.computeIfAbsent(scan, unused -> new ArrayList<>())
                        .add(end)));
        Set<Rel> copied = Rels.identitySet();
        branches.values().stream().filter(this::pays).forEach(copied::addAll);
        if (copied.isEmpty()) {
            return Optional.empty();
        }
        IdentityHashMap<Rel, Rel> done = new IdentityHashMap<>();
        UnaryOperator<Rel> own =
                rel -> copied.contains(rel) ? Rescans.copy(rel, this::acts) : Objects.requireNonNull(done.get(rel));
        for (Rel rel : nodes) {
            List<Rel> inputs =
                    new ArrayList<>(rel.inputs().stream().map(done::get).toList());
            List<Rel> used = Rescans.source(rel).isEmpty() ? usedInputs(rel) : List.of();
            for (int i = 0; i < used.size(); i++) {
                inputs.set(i, own.apply(used.get(i)));
            }
            done.put(rel, rel.withInputs(inputs));
        }
        return Optional.of(new Job(
                job.outputs().stream()
                        .map(output -> output.over(own.apply(output.table().rel())))
                        .toList(),
                job.deadEnds().stream().map(own).toList()));
    }

    private List<Rel> usedInputs(Rel rel) {
        if (!live.reaches(rel)) {
            return List.of();
        }
        return rel instanceof Rel.Join join && live.isUnused(join) ? List.of(join.left()) : rel.inputs();
    }

    /** Only one copy may count a row. */
    private boolean acts(Rel.Check check) {
        return check.action() != Rel.Check.Action.COUNT || counted.add(check);
    }

    private boolean pays(List<Rel> branches) {
        if (branches.size() < 2 || branches.size() > MOST_BRANCHES) {
            return false;
        }
        List<Rel> shared = Rels.inputsFirst(
                Rels.inputsFirst(branches).stream().filter(live::isShared).toList());
        int cost = shared.stream()
                .flatMap(
                        rel -> rel instanceof Rel.Compute compute ? live.definitions(compute).stream() : Stream.empty())
                .mapToInt(definition -> ExprCost.of(definition.value()))
                .sum();
        return cost <= MOST_COST
                && shared.stream()
                        .filter(live::isShared)
                        .allMatch(rel -> Rescans.repeatableSource(rel)
                                .filter(scan -> !((Source.Delimited) scan.source())
                                        .table()
                                        .isPacked())
                                .isPresent());
    }
}
