package dev.pintail.step.row;

import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.step.LoweringContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Under one sort key, DuckDB keeps each group's best rows in a heap. That is quicker than a sort, but cannot spill. */
final class GroupHeaps {
    private static final int MOST_IN_HEAP = 20;

    private static final int FEW_GROUPS = 100;

    /** If twice the rows have nearly twice the groups, there is no end of groups in sight. */
    private static final double MOST_GROWTH = 1.7;

    private GroupHeaps() {}

    /**
     * The first or last rows of each group, in the order that they had. Empty if the heaps may not fit in memory, or gain nothing.
     */
    static Optional<Table> keep(LoweringContext step, Table sorted, List<Column> keys, long rows, boolean last) {
        if (!suitsHeaps(step, sorted, keys, rows)) {
            return Optional.empty();
        }
        Block block = new Block();
        Column key = block.define(
                "ranked",
                Op.SORT_KEY.of(sorted.order().keys().stream()
                        .flatMap(each -> Stream.of(
                                each.column(),
                                (each.descending() != last ? "DESC" : "ASC") + (last ? " NULLS FIRST" : " NULLS LAST")))
                        .toArray()));
        AggregateCall rank = AggregateCall.rank(new RowOrder(List.of(SortKey.ascending(key)), false));
        return Optional.of(
                sorted.compute(block).window(keys, List.of(rank)).filter(Op.AT_MOST.of(rank.column(), rows)));
    }

    private static boolean suitsHeaps(LoweringContext step, Table input, List<Column> keys, long rows) {
        if (step.probe().isForExport()
                || rows > MOST_IN_HEAP
                || input.order().keys().isEmpty()) {
            return false;
        }
        return Probe.start(input)
                .filter(start -> {
                    long groups = groups(step, start, keys);
                    return groups < FEW_GROUPS
                            || groups < MOST_GROWTH * groups(step, start.head(Probe.SAMPLE_ROWS / 2), keys);
                })
                .isPresent();
    }

    private static long groups(LoweringContext step, Table rows, List<Column> keys) {
        AggregateCall groups = AggregateCall.of("groups", AggregateCall.AggregateFunction.COUNT);
        List<Field> fields = IntStream.range(0, keys.size())
                .mapToObj(i -> new Field("key " + i, keys.get(i)))
                .toList();
        Table counted = rows.aggregate(fields, List.of(), true).aggregate(List.of(), List.of(groups), true);
        return step.probe().facts(counted, List.of(groups.column())).get(0).whole(groups.column());
    }
}
