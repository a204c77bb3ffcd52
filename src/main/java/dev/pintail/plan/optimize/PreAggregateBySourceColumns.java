package dev.pintail.plan.optimize;

import dev.pintail.plan.Lineage;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.python.Scope;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Computes an aggregate's keys once per distinct value of the columns that they are made from, and not once per row.
 * Analysts' text repeats heavily, so this often removes most of a run's work. The engine does not do it by itself.
 *
 * <pre>Aggregate(key)(Compute(key = f(a)))  ->  Aggregate(key)(Compute(key = f(a))(Aggregate(a)))</pre>
 */
final class PreAggregateBySourceColumns extends AggregateRule {
    static final Rule RULE = new PreAggregateBySourceColumns();

    /** Of a sample, at most this share may be distinct. That is some 50,000 values in all. */
    private static final double MOST_DISTINCT = 0.9;

    @Override
    Optional<Rel> rewrite(Rel.Aggregate aggregate, Scope scope) {
        Liveness live = scope.live();
        List<AggregateCall> measures = live.measures(aggregate, aggregate.measures());
        Deque<Rel.Unary> chain = new ArrayDeque<>();
        Rel base = aggregate.input();
        while (base instanceof Rel.Unary link
                && Rels.isRowByRow(link)
                && link.lineage() != Lineage.EXPANDS
                && !live.isShared(link)) {
            chain.addFirst(link);
            base = link.input();
        }
        Map<Column, Set<Column>> roots = new HashMap<>();
        definitions(chain, live)
                .forEach(definition -> roots.put(
                        definition.column(), rootsOf(definition.value().columns(), roots)));
        Set<Column> sources = rootsOf(aggregate.keys(), roots);
        // A float's two zeros would fall into one group.
        if (sources.isEmpty()
                || sources.stream().anyMatch(column -> column.type().is(Type.Kind.FLOAT))
                || !measures.stream().allMatch(PartialAggregation::fits)) {
            return Optional.empty();
        }
        Predicate<Expr> perGroup = expr -> sources.containsAll(rootsOf(expr.columns(), roots));
        Set<Rel> late = late(chain, perGroup, scope.checksAct());

        Rel below = scope.rewritten().apply(base);
        for (Rel.Unary link : chain) {
            below = late.contains(link) ? below : link.over(below);
        }
        List<AggregateCall> partials = measures.stream()
                .map(measure -> PartialAggregation.partial(measure, measure.filter()))
                .toList();
        Rel firstStage = new Rel.Aggregate(aggregate.step(), below, List.copyOf(sources), partials);
        if (!savesWork(chain, firstStage, partials, scope)
                || scope.sampler().distinctShare(base, sources).orElse(1) > MOST_DISTINCT) {
            return Optional.empty();
        }
        Rel above = firstStage;
        for (Rel.Unary link : chain) {
            if (link instanceof Rel.Compute compute) {
                above = new Rel.Compute(
                        link.step(),
                        above,
                        compute.definitions().stream()
                                .filter(definition -> perGroup.test(definition.value()))
                                .toList());
            } else if (late.contains(link)) {
                above = link.over(above);
            }
        }
        return Optional.of(PartialAggregation.second(aggregate, above, measures, partials, measure -> Exprs.TRUE));
    }

    /** The filters and checks that can move above the pre-aggregation. A check must still see the same rows. */
    private static Set<Rel> late(Deque<Rel.Unary> chain, Predicate<Expr> perGroup, boolean checksAct) {
        Set<Rel> late = Rels.identitySet();
        boolean earlyCheckAbove = false;
        boolean earlyFilterAbove = false;
        for (Iterator<Rel.Unary> downward = chain.descendingIterator(); downward.hasNext(); ) {
            Rel link = downward.next();
            if (link instanceof Rel.Filter filter) {
                boolean waits = !earlyCheckAbove && perGroup.test(filter.condition()) && late.add(link);
                earlyFilterAbove |= !waits;
            } else if (link instanceof Rel.Check check && checksAct) {
                boolean waits = !earlyFilterAbove
                        && check.action() != Rel.Check.Action.COUNT
                        && perGroup.test(check.failure())
                        && late.add(link);
                earlyCheckAbove |= !waits;
            }
        }
        return late;
    }

    /** Whether some work on text is no longer done for every row. */
    private static boolean savesWork(
            Deque<Rel.Unary> chain, Rel firstStage, List<AggregateCall> partials, Scope scope) {
        Liveness after = new Liveness(
                List.of(new Query(
                        firstStage, partials.stream().map(AggregateCall::column).toList(), List.of())),
                check -> scope.checksAct());
        Set<Column> stillPerRow = new HashSet<>();
        for (Rel rel = firstStage.inputs().get(0);
                rel instanceof Rel.Unary link && Rels.isRowByRow(link);
                rel = link.input()) {
            if (link instanceof Rel.Compute compute) {
                after.definitions(compute).forEach(definition -> stillPerRow.add(definition.column()));
            }
        }
        return definitions(chain, scope.live())
                .anyMatch(definition -> !stillPerRow.contains(definition.column()) && worksOnText(definition.value()));
    }

    private static boolean worksOnText(Expr expr) {
        return ((expr instanceof Expr.Call || expr instanceof Expr.Use)
                        && expr.children().stream()
                                .anyMatch(child -> child.type().is(Type.Kind.TEXT)))
                || expr.children().stream().anyMatch(PreAggregateBySourceColumns::worksOnText);
    }

    private static Stream<Definition> definitions(Deque<Rel.Unary> chain, Liveness live) {
        return chain.stream()
                .flatMap(link ->
                        link instanceof Rel.Compute compute ? live.definitions(compute).stream() : Stream.empty());
    }

    private static Set<Column> rootsOf(Collection<Column> columns, Map<Column, Set<Column>> roots) {
        Set<Column> found = new LinkedHashSet<>();
        columns.forEach(column -> found.addAll(roots.getOrDefault(column, Set.of(column))));
        return found;
    }
}
