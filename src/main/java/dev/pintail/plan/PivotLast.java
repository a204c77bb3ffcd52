package dev.pintail.plan;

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
 */
final class PivotLast {
    private static final int FEWEST_MEASURES = 6;

    private PivotLast() {}

    /** @param measures those of the aggregate that are used */
    static Optional<Rel> apply(Rel.Aggregate aggregate, List<Measure> measures, Rel input) {
        Set<Optional<Column>> tested = measures.stream()
                .filter(measure -> !measure.filter().equals(Exprs.TRUE))
                .map(PivotLast::tested)
                .collect(Collectors.toSet());
        if (measures.size() < FEWEST_MEASURES
                || tested.size() != 1
                || !measures.stream().allMatch(TwoStages::fits)) {
            return Optional.empty();
        }
        return tested.iterator().next().map(column -> {
            Map<List<Object>, Measure> partials = new LinkedHashMap<>();
            List<Measure> spread = measures.stream()
                    .map(measure -> partials.computeIfAbsent(
                            List.of(measure.fold(), measure.arguments()),
                            unused -> TwoStages.partial(measure, Exprs.TRUE)))
                    .toList();
            List<Column> keys = Stream.concat(aggregate.keys().stream(), Stream.of(column))
                    .distinct()
                    .toList();
            return TwoStages.second(
                    aggregate,
                    new Rel.Aggregate(aggregate.step(), input, keys, List.copyOf(partials.values())),
                    measures,
                    spread,
                    Measure::filter);
        });
    }

    private static Optional<Column> tested(Measure measure) {
        return measure.filter() instanceof Expr.Call call
                        && call.op() == Op.EQUAL
                        && call.children().get(0) instanceof Column column
                        && column.type().is(Type.Kind.TEXT)
                        && call.children().get(1) instanceof Expr.Literal
                ? Optional.of(column)
                : Optional.empty();
    }
}
