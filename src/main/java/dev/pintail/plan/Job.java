package dev.pintail.plan;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * All that a run must do.
 *
 * @param deadEnds checks that no output depends on, which must act all the same
 */
public record Job(List<Output> outputs, List<Rel> deadEnds) {
    /** @param ends every step's relation */
    public static Job of(List<Output> outputs, List<Rel> ends) {
        Set<Rel> covered = Rels.identitySet();
        covered.addAll(Rels.inputsFirst(
                outputs.stream().map(output -> output.table().rel()).toList()));
        List<Rel> nodes = Rels.inputsFirst(ends);
        Deque<Rel> deadEnds = new ArrayDeque<>();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            if (nodes.get(i) instanceof Rel.Check check && !covered.contains(check)) {
                deadEnds.addFirst(check);
                covered.addAll(Rels.inputsFirst(List.of(check)));
            }
        }
        return new Job(outputs, List.copyOf(deadEnds));
    }

    /** The outputs' queries, then the dead ends'. */
    public List<Query> queries() {
        return Stream.concat(
                        outputs.stream().map(output -> output.table().query()),
                        deadEnds.stream().map(rel -> new Query(rel, List.of(), List.of())))
                .toList();
    }

    public List<Rel> roots() {
        return queries().stream().map(Query::rel).toList();
    }

    /** The same job on other nodes. */
    public Job over(IdentityHashMap<Rel, Rel> replaced) {
        UnaryOperator<Rel> other = rel -> Objects.requireNonNull(replaced.get(rel));
        return new Job(
                outputs.stream()
                        .map(output -> output.over(other.apply(output.table().rel())))
                        .toList(),
                deadEnds.stream().map(other).toList());
    }
}
