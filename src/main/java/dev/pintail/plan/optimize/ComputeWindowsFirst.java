package dev.pintail.plan.optimize;

import dev.pintail.format.memory.MemoryBudget;
import dev.pintail.plan.Job;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.LookupIndex;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RestartReason;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Works a window out in a pass of its own, which reads only the columns that it needs, and stores each result under its row's
 * index. The rows then stream past the results, so they are neither held nor sorted back into their order.
 *
 * <pre>Sort(Window(rows))  ->  Store(Window(rows)); Compute(fetch)(rows)</pre>
 */
final class ComputeWindowsFirst {
    static final Rule RULE = ComputeWindowsFirst::apply;

    /** Each pass repeats the work on single rows that lies below it. */
    private static final int MOST_PASSES = 4;

    /** What a stored result takes while the index grows, besides the bytes of a long text. */
    private static final int RESULT_BYTES = 60;

    /** Few files have less in a cell, with its delimiter. */
    private static final int CELL_BYTES = 4;

    private final Liveness live;
    private final Rule.Context context;
    private final List<Rel> passes = new ArrayList<>();
    private long freeBytes = MemoryBudget.unspillable();

    private ComputeWindowsFirst(Liveness live, Rule.Context context) {
        this.live = live;
        this.context = context;
    }

    static Optional<Job> apply(Job job, Rule.Context context) {
        if (!context.mayAssume() || Rels.inputsFirst(job.roots()).stream().noneMatch(Rel.Window.class::isInstance)) {
            return Optional.empty();
        }
        ComputeWindowsFirst rewrite = new ComputeWindowsFirst(new Liveness(job.queries(), check -> true), context);
        List<Output> outputs = job.outputs().stream().map(rewrite::rewritten).toList();
        // The passes come last, since they may use the indexes that the other dead ends fill.
        return rewrite.passes.isEmpty()
                ? Optional.empty()
                : Optional.of(new Job(
                        outputs,
                        Stream.concat(job.deadEnds().stream(), rewrite.passes.stream())
                                .toList()));
    }

    /** Leaves alone an output whose rows are multiplied, since they must be sorted in any case. */
    private Output rewritten(Output output) {
        Deque<Rel.Unary> chain = new ArrayDeque<>();
        Rel base = output.table().rel();
        while (base instanceof Rel.Unary link
                && !live.isShared(link)
                && (Rescans.keepsPositions(link) || link instanceof Rel.Window)) {
            chain.addFirst(link);
            base = link.input();
        }
        if (!(base instanceof Rel.Scan scan)
                || live.isShared(scan)
                || !ScanPlanner.isText(output)
                || !fits(scan, chain)) {
            return output;
        }
        Rel rows = scan;
        for (Rel.Unary link : chain) {
            rows = link instanceof Rel.Window window ? fetched(window, rows, scan.position()) : link.over(rows);
        }
        return Rescans.streaming(output.over(rows));
    }

    /** Reserves the memory for the chain's results, if all its windows can be replaced. */
    private boolean fits(Rel.Scan scan, Deque<Rel.Unary> chain) {
        List<AggregateCall> measures = new ArrayList<>();
        int windows = 0;
        Rel rows = scan;
        for (Rel.Unary link : chain) {
            if (!(link instanceof Rel.Window window)) {
                rows = link.over(rows);
            } else if (++windows > MOST_PASSES
                    || window.ranksByPackedKey()
                    || Rescans.repeatableSource(rows).isEmpty()) {
                return false;
            } else {
                measures.addAll(live.measures(window, window.measures()));
            }
        }
        long bytes = scan.source().bytes();
        long needed = bytes + bytes / (CELL_BYTES * (long) scan.columns().size()) * RESULT_BYTES * measures.size();
        boolean fits = !measures.isEmpty()
                && measures.size() < Long.SIZE
                && needed <= freeBytes
                && measures.stream()
                        .allMatch(measure -> LookupIndex.holds(measure.column().type()));
        freeBytes -= fits ? needed : 0;
        return fits;
    }

    private Rel fetched(Rel.Window window, Rel rows, Column position) {
        List<AggregateCall> measures = live.measures(window, window.measures()).stream()
                .map(measure -> measure.function() == AggregateFunction.ROW_NUMBER
                                && measure.order().isEmpty()
                        ? measure.inOrder(List.of(SortKey.ascending(position)))
                        : measure)
                .toList();
        if (measures.isEmpty()) {
            return rows;
        } else if (!context.indexes().hasNext()) {
            return window.over(rows);
        }
        // Measures of whole groups need only an aggregate, and are stored under the groups' keys.
        List<Column> keys =
                measures.stream().allMatch(ComputeWindowsFirst::isOfWholeGroup) && LookupIndex.canFindBy(window.keys())
                        ? window.keys()
                        : List.of();
        LookupIndex index = new LookupIndex(context.indexes().nextInt(), keys.size(), measures.size());
        Definition place = Definition.of(
                "place", keys.isEmpty() ? LookupIndex.fresh(position) : index.placeOf(Op.ENTER_IN_INDEX, keys));
        Definition found = Definition.of("place", keys.isEmpty() ? position : index.placeOf(Op.FIND_IN_INDEX, keys));
        List<Definition> stores = new ArrayList<>(List.of(place));
        List<Expr> failures = new ArrayList<>();
        List<Definition> fetches = new ArrayList<>(List.of(found));
        for (int i = 0; i < measures.size(); i++) {
            Column result = measures.get(i).column();
            Definition narrow = Definition.of("result", Exprs.cast(result, narrowed(result.type())));
            stores.add(narrow);
            failures.add(Exprs.and(Exprs.isNull(narrow.column()), Exprs.notNull(result)));
            // Never true. It uses what the store gives, so that it cannot be left out.
            failures.add(Op.EQUAL.of(index.store(i, place.column(), narrow.column()), LookupIndex.ABSENT));
            fetches.addAll(index.fetch(i, found.column(), narrow.column().type(), result));
        }
        Definition failure =
                Definition.of("failure", Exprs.when(Exprs.or(failures), RestartReason.FAILED_REWRITE.name()));
        stores.add(failure);
        // The checks are left to the last pass.
        Rel again = Rescans.copy(rows, check -> false);
        Rel results = keys.isEmpty()
                ? new Rel.Window(window.step(), again, window.keys(), measures)
                : new Rel.Aggregate(window.step(), again, keys, measures);
        passes.add(new Rel.Check(
                window.step(),
                new Rel.Compute(window.step(), results, stores),
                failure.column(),
                Rel.Check.Action.REPLAN));
        return new Rel.Compute(window.step(), rows, fetches);
    }

    private static boolean isOfWholeGroup(AggregateCall measure) {
        return measure.frame() == null
                && measure.order().isEmpty()
                && !measure.function().numbersRows();
    }

    /** A sum has 38 digits, which the index would hold as text. Nearly all sums fit in 18. */
    private static Type narrowed(Type type) {
        return type.is(Type.Kind.DECIMAL) && type.scale() <= Type.INTEGER_DIGITS / 2
                ? Type.decimal(0, type.scale())
                : type;
    }
}
