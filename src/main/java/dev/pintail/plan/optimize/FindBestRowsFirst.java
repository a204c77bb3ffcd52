package dev.pintail.plan.optimize;

import dev.pintail.format.memory.MemoryBudget;
import dev.pintail.plan.Job;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.LookupIndex;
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
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps one row of each key without a sort. A first pass reads only the keys, and notes each one's best row. The second keeps
 * those rows as they stream by.
 *
 * <pre>Filter(rank = 1)(Window(rows))  ->  Offer(rows); Filter(is best)(rows)</pre>
 */
final class FindBestRowsFirst {
    static final Rule RULE = FindBestRowsFirst::apply;

    /** An index cannot be spilled to disk, and while it grows it takes up to this many times the bytes of its file. */
    private static final int INDEX_GROWTH = 10;

    private final Rule.Context context;
    private final List<Rel> firstPasses = new ArrayList<>();

    private FindBestRowsFirst(Rule.Context context) {
        this.context = context;
    }

    static Optional<Job> apply(Job job, Rule.Context context) {
        List<Rel> nodes = Rels.inputsFirst(job.roots());
        if (!context.mayAssume() || nodes.stream().noneMatch(Rel.Window.class::isInstance)) {
            return Optional.empty();
        }
        Liveness live = new Liveness(job.queries(), check -> true);
        FindBestRowsFirst rewrite = new FindBestRowsFirst(context);
        IdentityHashMap<Rel, Rel> done = new IdentityHashMap<>();
        for (Rel rel : nodes) {
            Rel same = rel.withInputs(rel.inputs().stream().map(done::get).toList());
            done.put(
                    rel,
                    same instanceof Rel.Filter filter && live.reaches(rel)
                            ? rewrite.replaced(filter, live.of(rel)).orElse(same)
                            : same);
        }
        if (rewrite.firstPasses.isEmpty()) {
            return Optional.empty();
        }
        Job filtered = job.over(done);
        rewrite.firstPasses.addAll(filtered.deadEnds());
        return Optional.of(new Job(
                filtered.outputs().stream().map(Rescans::streaming).toList(), List.copyOf(rewrite.firstPasses)));
    }

    /** @param needed the columns that are used above the filter */
    private Optional<Rel> replaced(Rel.Filter filter, Set<Column> needed) {
        if (!(filter.input() instanceof Rel.Window window)
                || !fits(window, needed)
                || !context.indexes().hasNext()) {
            return Optional.empty();
        }
        AggregateCall rank = window.measures().get(0);
        Expr isFirst = Op.EQUAL.of(rank.column(), 1);
        Expr isLast = Op.EQUAL.of(
                rank.column(),
                window.measures().get(window.measures().size() - 1).column());
        Set<Expr> first = Set.of(isFirst, Op.AT_MOST.of(rank.column(), 1));
        boolean last = !filter.condition().contains(first::contains);
        Column position = Rescans.source(window.input()).orElseThrow().position();
        LookupIndex index =
                new LookupIndex(context.indexes().nextInt(), window.keys().size(), 0);
        Expr condition =
                with(filter.condition(), last ? Set.of(isLast) : first, index.place(Op.IS_BEST_ROW, List.of(position)));
        if (window.measures().stream().anyMatch(measure -> condition.columns().contains(measure.column()))
                || condition.equals(filter.condition())) {
            return Optional.empty();
        }
        Definition place = Definition.of("place", index.placeOf(Op.PLACE_IN_INDEX, window.keys()));
        Definition failure = Definition.of(
                "failure",
                Exprs.when(
                        Exprs.not(index.offer(
                                place.column(), position, rank.order().get(0), last)),
                        RestartReason.FAILED_REWRITE.name()));
        // The checks are left to the second pass.
        Rel offers =
                new Rel.Compute(window.step(), Rescans.copy(window.input(), check -> false), List.of(place, failure));
        firstPasses.add(new Rel.Check(window.step(), offers, failure.column(), Rel.Check.Action.REPLAN));
        return Optional.of(new Rel.Filter(filter.step(), window.input(), condition));
    }

    private static boolean fits(Rel.Window window, Set<Column> needed) {
        Optional<Rel.Scan> scan = Rescans.repeatableSource(window.input());
        // The first pass would come before a lookup's index is filled.
        if (scan.isEmpty()
                || Rels.bytes(window) > MemoryBudget.unspillable() / INDEX_GROWTH
                || Rescans.calls(window, Set.of(Op.FIND_IN_INDEX))) {
            return false;
        }
        List<AggregateCall> measures = window.measures();
        List<SortKey> order = measures.get(0).order();
        return measures.get(0).function() == AggregateFunction.ROW_NUMBER
                && measures.stream().skip(1).allMatch(measure -> measure.function() == AggregateFunction.COUNT)
                && measures.stream()
                        .allMatch(measure ->
                                ReplaceJoinWithLookup.isOneForALoneRow(measure) && !needed.contains(measure.column()))
                && (order.size() == 1 || order.size() == 2)
                && order.get(order.size() - 1)
                        .equals(SortKey.ascending(scan.get().position()))
                && LookupIndex.comparesAsText(order.get(0).column().type())
                && order.get(0).column().type().precision() <= Type.INTEGER_DIGITS
                && LookupIndex.canFindBy(window.keys());
    }

    private static Expr with(Expr expr, Set<Expr> old, Expr replacement) {
        return old.contains(expr) ? replacement : expr.map(child -> with(child, old, replacement));
    }
}
