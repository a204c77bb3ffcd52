package dev.pintail.plan;

import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.plan.optimize.CardinalitySampler;
import dev.pintail.plan.optimize.MemoizeExpressions;
import dev.pintail.plan.optimize.PreAggregateBySourceColumns;
import dev.pintail.plan.optimize.ReplaceJoinWithLookup;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    /** The same job for data with no formula. Planning a guard takes longer than a small file does to run again. */
    public Job hopingForNoFormula() {
        return new Job(
                outputs.stream()
                        .map(output -> Optional.of(output.table().rel())
                                .filter(rel -> Rels.bytes(rel) <= Probe.SMALL_BYTES
                                        && Rels.scans(List.of(rel)).stream()
                                                .allMatch(scan ->
                                                        scan.source().origin().isPresent()))
                                .flatMap(rel -> FormulaGuard.withNoFormula(rel, true))
                                .map(output::over)
                                .orElse(output))
                        .toList(),
                deadEnds);
    }

    /** The same job, with its aggregates made quicker where the data allows. */
    public Job grouped(Probe probe) {
        return over(PreAggregateBySourceColumns.replacements(queries(), check -> true, probe::rows));
    }

    /**
     * The same job, with indexes in the place of repeated work, and of the sorting that only lookups call for.
     *
     * @param uniqueKeys whether to take it that no key stands twice in a lookup's table, until one does
     */
    public Job indexed(boolean uniqueKeys, Function<Query, List<List<@Nullable Object>>> engine) {
        return ReplaceJoinWithLookup.apply(MemoizeExpressions.apply(this, new CardinalitySampler(engine)), uniqueKeys);
    }

    /** The same job, with delimited text sorted before its cells are spelt. The sort then holds a key once, not twice. */
    public Job sortedFirst() {
        return new Job(outputs.stream().map(Job::sortedFirst).toList(), deadEnds);
    }

    private static Output sortedFirst(Output output) {
        Table table = output.table();
        List<SortKey> keys = table.order().needed();
        boolean pays = output.format() instanceof Output.Csv
                && !output.isHeld()
                && keys.stream().anyMatch(key -> key.column().type().is(Type.Kind.TEXT))
                && Rels.bytes(table.rel()) > Probe.SMALL_BYTES;
        return pays
                ? output.of(table.withRel(FormulaGuard.beneath(
                                table.rel(), rel -> new Rel.Limit(table.step(), rel, keys, Rel.Limit.ALL)))
                        .withOrder(new RowOrder(keys, true)))
                : output;
    }
}
