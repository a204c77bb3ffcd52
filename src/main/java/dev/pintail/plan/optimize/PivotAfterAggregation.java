package dev.pintail.plan.optimize;

import dev.pintail.plan.Rel;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.python.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Totals by a pivot's column as by one more key, and spreads the totals afterwards. Otherwise every row would be tested
 * once for each of the pivot's columns.
 *
 * <pre>Aggregate(k; sum(v) where c = a, ...)  ->  Aggregate(k; ...)(Aggregate(k, c; sum(v)))</pre>
 */
final class PivotAfterAggregation extends AggregateRule {
    static final Rule RULE = new PivotAfterAggregation();

    private static final int FEWEST_MEASURES = 6;

    @Override
    Optional<Rel> rewrite(Rel.Aggregate aggregate, Scope scope) {
        List<AggregateCall> measures = scope.live().measures(aggregate, aggregate.measures());
        Rel input = scope.rewritten().apply(aggregate.input());
        Set<Optional<Column>> tested = measures.stream()
                .filter(measure -> !measure.filter().equals(Exprs.TRUE))
                .map(PivotAfterAggregation::tested)
                .collect(Collectors.toSet());
        if (measures.size() < FEWEST_MEASURES
                || tested.size() != 1
                || !measures.stream().allMatch(PartialAggregation::fits)) {
            return Optional.empty();
        }
        return tested.iterator().next().map(column -> {
            Map<List<Object>, AggregateCall> partials = new LinkedHashMap<>();
            List<AggregateCall> spread = measures.stream()
                    .map(measure -> partials.computeIfAbsent(
                            List.of(measure.function(), measure.arguments()),
                            unused -> PartialAggregation.partial(measure, Exprs.TRUE)))
                    .toList();
            List<Column> keys = Stream.concat(aggregate.keys().stream(), Stream.of(column))
                    .distinct()
                    .toList();
            return PartialAggregation.second(
                    aggregate,
                    new Rel.Aggregate(aggregate.step(), input, keys, List.copyOf(partials.values())),
                    measures,
                    spread,
                    AggregateCall::filter);
        });
    }

    private static Optional<Column> tested(AggregateCall measure) {
        return measure.filter() instanceof Expr.Call call
                        && call.op() == Op.EQUAL
                        && call.children().get(0) instanceof Column column
                        && column.type().is(Type.Kind.TEXT)
                        && call.children().get(1) instanceof Expr.Literal
                ? Optional.of(column)
                : Optional.empty();
    }
}
