package dev.pintail.plan;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** An aggregate as one over finer groups, and another over those. */
final class TwoStages {
    private static final Set<Measure.Fold> FOLDS =
            EnumSet.of(Measure.Fold.COUNT, Measure.Fold.SUM, Measure.Fold.MIN, Measure.Fold.MAX);

    private TwoStages() {}

    static boolean fits(Measure measure) {
        return FOLDS.contains(measure.fold());
    }

    static Measure partial(Measure measure, Expr filter) {
        return new Measure(
                Definition.of(measure.column().hint(), measure.column()).column(),
                measure.fold(),
                measure.arguments(),
                List.of(),
                filter);
    }

    /** Gives the measures' own columns, each from its partial in the finer groups that pass its filter. */
    static Rel second(
            Rel.Aggregate aggregate,
            Rel input,
            List<Measure> measures,
            List<Measure> partials,
            Function<Measure, Expr> filter) {
        List<Measure> totals = new ArrayList<>();
        List<Definition> results = new ArrayList<>();
        for (int i = 0; i < measures.size(); i++) {
            Column result = measures.get(i).column();
            boolean count = measures.get(i).fold() == Measure.Fold.COUNT;
            Measure total = Measure.of(
                            result.hint(),
                            count ? Measure.Fold.SUM : measures.get(i).fold(),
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
