package dev.pintail.plan.optimize;

import dev.pintail.plan.Probe;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Estimates from the first rows of large data whether values repeat enough for a rewrite to pay. */
public final class CardinalitySampler {
    private final Function<Query, List<List<@Nullable Object>>> engine;

    public CardinalitySampler(Function<Query, List<List<@Nullable Object>>> engine) {
        this.engine = engine;
    }

    /**
     * @param distinctShare the number of distinct keys for each row
     * @param meanLength of those keys' first column in bytes, if it is text
     */
    record Sample(double distinctShare, double meanLength) {}

    /** The share of distinct keys among a sample's rows. Empty if no fair sample exists. */
    OptionalDouble distinctShare(Rel rel, Collection<Column> keys) {
        Optional<Sample> sample = sample(rel, List.copyOf(keys));
        return sample.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(sample.get().distinctShare);
    }

    Optional<Sample> sample(Rel rel, List<Column> keys) {
        Optional<Rel> sample = Rels.sample(largestPart(rel), Probe.SAMPLE_ROWS);
        if (sample.isEmpty() || Rels.bytes(rel) <= Probe.SMALL_BYTES) {
            return Optional.empty();
        }
        Column first = keys.get(0);
        Definition length =
                Definition.of("length", first.type().is(Type.Kind.TEXT) ? Op.BYTE_LENGTH.of(first) : Exprs.expr(0L));
        AggregateCall rows = AggregateCall.of("rows", AggregateFunction.COUNT);
        AggregateCall distinct = AggregateCall.of("groups", AggregateFunction.COUNT);
        AggregateCall all = AggregateCall.of("rows", AggregateFunction.SUM, rows.column());
        AggregateCall bytes = AggregateCall.of("bytes", AggregateFunction.SUM, length.column());
        Rel groups = new Rel.Compute(
                rel.step(), new Rel.Aggregate(rel.step(), sample.get(), keys, List.of(rows)), List.of(length));
        List<Column> columns = List.of(distinct.column(), all.column(), bytes.column());
        Query query = new Query(
                new Rel.Aggregate(rel.step(), groups, List.of(), List.of(distinct, all, bytes)), columns, List.of());
        Probe.Facts facts = new Probe.Facts(columns, engine.apply(query).get(0));
        double count = facts.whole(distinct.column());
        return facts.whole(all.column()) < Probe.SAMPLE_ROWS / 2
                ? Optional.empty()
                : Optional.of(new Sample(count / facts.whole(all.column()), facts.whole(bytes.column()) / count));
    }

    /** The largest input of a union, since a sample of the whole would overweight small inputs. */
    private static Rel largestPart(Rel rel) {
        if (rel instanceof Rel.Union union) {
            int largest = IntStream.range(0, union.inputs().size())
                    .boxed()
                    .max(Comparator.comparingLong(i -> Rels.bytes(union.inputs().get(i))))
                    .orElseThrow();
            return new Rel.Union(
                    rel.step(),
                    List.of(union.inputs().get(largest)),
                    union.columns(),
                    List.of(union.parts().get(largest)));
        }
        return rel instanceof Rel.Unary link ? link.over(largestPart(link.input())) : rel;
    }
}
