package dev.pintail.plan.optimize;

import dev.pintail.plan.Rel;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** An aggregate as one over finer groups, and another over those. */
final class PartialAggregation {
    private static final Set<AggregateFunction> FUNCTIONS =
            EnumSet.of(AggregateFunction.COUNT, AggregateFunction.SUM, AggregateFunction.MIN, AggregateFunction.MAX);

    private PartialAggregation() {}

    static boolean fits(AggregateCall measure) {
        return FUNCTIONS.contains(measure.function());
    }

    static AggregateCall partial(AggregateCall measure, Expr filter) {
        return new AggregateCall(
                Definition.of(measure.column().hint(), measure.column()).column(),
                measure.function(),
                measure.arguments(),
                List.of(),
                filter);
    }

    /** The upper aggregate, which combines the partial results of the finer groups into the original measures. */
    static Rel second(
            Rel.Aggregate aggregate,
            Rel input,
            List<AggregateCall> measures,
            List<AggregateCall> partials,
            Function<AggregateCall, Expr> filter) {
        List<AggregateCall> totals = new ArrayList<>();
        List<Definition> results = new ArrayList<>();
        for (int i = 0; i < measures.size(); i++) {
            Column result = measures.get(i).column();
            boolean count = measures.get(i).function() == AggregateFunction.COUNT;
            AggregateCall total = AggregateCall.of(
                            result.hint(),
                            count ? AggregateFunction.SUM : measures.get(i).function(),
                            partials.get(i).column())
                    .where(filter.apply(measures.get(i)));
            totals.add(total);
            Expr value = Exprs.cast(total.column(), result.type());
            results.add(new Definition(result, count ? Exprs.coalesce(value, 0) : value));
        }
        return new Rel.Compute(
                aggregate.step(), new Rel.Aggregate(aggregate.step(), input, aggregate.keys(), totals), results);
    }
}
