package dev.pintail.workspace.preview;

import dev.pintail.plan.Liveness;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.workspace.inspect.ColumnPropagator;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans for the start of a table, so that its first page costs no pass of every step over every row. */
public final class FirstPagePlanner {
    /** How many rows are picked where picking takes a sort. */
    public static final int SORTED = 2000;

    /** How many are read where some may be dropped. From 10,000 on, the engine would read them all before it starts. */
    private static final int FILTERED = 9000;

    private static final int ROWS_FOR_BOUND = 100_000;

    private final Query query;
    private final Probe probe;
    private @Nullable Liveness liveness;

    private FirstPagePlanner(Query query, Probe probe) {
        this.query = query;
        this.probe = probe;
    }

    /**
     * Gives the table's first rows, however few of them. Empty where that saves nothing.
     *
     * @param values all that will be asked of them
     */
    static Optional<Rel> of(Table table, long wanted, List<Expr> values, Probe probe) {
        if (Rels.bytes(table.rel()) <= Probe.SMALL_BYTES) {
            return Optional.empty();
        }
        List<Column> used =
                values.stream().flatMap(value -> value.columns().stream()).toList();
        return Optional.of(new FirstPagePlanner(table.query(used), probe)
                .start(table.rel(), table.order().needed(), wanted));
    }

    /** Built on first use, since only a window needs it. */
    private Liveness liveness() {
        if (liveness == null) {
            liveness = new Liveness(List.of(query), check -> false);
        }
        return liveness;
    }

    /**
     * A condition that all rows of the first groups meet, and most others do not. If enough groups of a sample come no
     * later than some key, then so do the first groups of all rows.
     */
    public static Optional<Expr> bound(Rel.Limit first, List<Column> keys, Rel rows, Probe probe) {
        return first.order().stream()
                .findFirst()
                .filter(key -> keys.contains(key.column()))
                .flatMap(key -> Rels.sample(rows, ROWS_FOR_BOUND)
                        .flatMap(sample -> upTo(
                                key, new Rel.Aggregate(first.step(), sample, keys, List.of()), first.rows(), probe)));
    }

    /** That the key comes no later than in the sample's row at this place. */
    private static Optional<Expr> upTo(SortKey key, Rel sample, long place, Probe probe) {
        if (!EnumSet.of(Type.Kind.INTEGER, Type.Kind.TEXT, Type.Kind.DATE)
                .contains(key.column().type().kind())) {
            return Optional.empty();
        }
        List<List<@Nullable Object>> found =
                probe.rows(new Query(sample, List.of(key.column()), List.of(key)).first(place));
        Object value = found.size() == place ? found.get(found.size() - 1).get(0) : null;
        if (value == null) {
            return Optional.empty();
        }
        Expr last = new Expr.Literal(value, key.column().type());
        return Optional.of(key.descending() ? Op.AT_MOST.of(last, key.column()) : Op.AT_MOST.of(key.column(), last));
    }

    /** Pushes the row limit down the plan for as long as the order is known. */
    private Rel start(Rel rel, List<SortKey> order, long wanted) {
        if (rel instanceof Rel.Join join && join.joinType().keepsRight() && putsLeftRowsFirst(join, order)) {
            Rel.Join.JoinType joinType = join.joinType().keepsLeft() ? Rel.Join.JoinType.LEFT : Rel.Join.JoinType.INNER;
            Rel leftRows =
                    new Rel.Join(join.step(), join.left(), join.right(), joinType, join.keys(), join.fromRight());
            return start(leftRows, order.subList(1, order.size()), wanted);
        }
        Set<Column> added = Set.copyOf(added(rel));
        List<SortKey> inherited =
                order.stream().takeWhile(key -> !added.contains(key.column())).toList();
        boolean ordersWithinRows = !(rel instanceof Rel.Compute)
                && !(rel instanceof Rel.Window)
                && !inherited.isEmpty()
                && order.stream().skip(inherited.size()).allMatch(key -> added.contains(key.column()));
        boolean perRow = (Rels.isRowByRow(rel) && !limitsRank(rel))
                || (rel instanceof Rel.Join join && !join.joinType().keepsRight())
                || (rel instanceof Rel.Window window
                        && liveness().measures(rel, window.measures()).stream()
                                .allMatch(measure -> looksOnlyBack(measure, order)));
        if (perRow && (inherited.size() == order.size() || ordersWithinRows)) {
            List<Rel> inputs = new ArrayList<>(rel.inputs());
            long needed = ColumnPropagator.losesNoRow(rel, inputs.get(0)) ? wanted : Math.max(wanted, FILTERED);
            inputs.set(0, start(inputs.get(0), inherited, needed));
            return rel.withInputs(inputs);
        }
        boolean streams = order.isEmpty()
                || (rel instanceof Rel.Scan scan && order.equals(List.of(SortKey.ascending(scan.position()))));
        return streams
                ? new Rel.Limit(rel.step(), rel, List.of(), wanted)
                : new Rel.Limit(rel.step(), firstPartitions(rel, order.get(0), wanted), order, SORTED);
    }

    /** Where the order starts with a key of every window, the windows need only the rows of the first keys. */
    private Rel firstPartitions(Rel rel, SortKey key, long wanted) {
        Rel below = rel;
        boolean windowed = false;
        while (!added(below).contains(key.column())) {
            if (below instanceof Rel.Window window && window.keys().contains(key.column())) {
                windowed = true;
            } else if (!Rels.isRowByRow(below)
                    && !(below instanceof Rel.Window window
                            && liveness().measures(below, window.measures()).isEmpty())) {
                break;
            }
            below = below.inputs().get(0);
        }
        Optional<Rel> sample = windowed ? Rels.sample(below, ROWS_FOR_BOUND) : Optional.empty();
        return sample.flatMap(rows -> upTo(key, rows, wanted, probe))
                .<Rel>map(early -> new Rel.Filter(rel.step(), rel, early))
                .orElse(rel);
    }

    /** The engine finds each key's best rows without a sort, unless something stands between the rank and its limit. */
    private static boolean limitsRank(Rel rel) {
        return rel instanceof Rel.Filter filter
                && filter.input() instanceof Rel.Window window
                && filter.condition().columns().stream().anyMatch(added(window)::contains);
    }

    /** Whether a window measure depends only on earlier rows in this order. */
    private static boolean looksOnlyBack(AggregateCall measure, List<SortKey> order) {
        AggregateCall.Frame frame = measure.frame();
        return measure.order().equals(order)
                && (frame == null ? measure.function() == AggregateCall.AggregateFunction.ROW_NUMBER : frame.to() <= 0);
    }

    private static List<Column> added(Rel rel) {
        if (rel instanceof Rel.Window window) {
            return window.measures().stream().map(AggregateCall::column).toList();
        } else if (rel instanceof Rel.Unnest unnest) {
            return Stream.concat(unnest.items().stream().map(Definition::column), Stream.of(unnest.index()))
                    .toList();
        } else if (rel instanceof Rel.Compute compute) {
            return compute.definitions().stream().map(Definition::column).toList();
        } else if (rel instanceof Rel.Join join) {
            return join.fromRight().stream().map(Definition::column).toList();
        }
        return List.of();
    }

    /** Whether the first key is a constant of the left side, which the unmatched right rows lack. */
    private static boolean putsLeftRowsFirst(Rel.Join join, List<SortKey> order) {
        return order.size() > 1
                && join.left() instanceof Rel.Compute marking
                && marking.definitions().contains(new Definition(order.get(0).column(), Exprs.TRUE));
    }
}
