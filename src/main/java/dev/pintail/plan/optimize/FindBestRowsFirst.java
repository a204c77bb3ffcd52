package dev.pintail.plan.optimize;

import dev.pintail.format.memory.MemoryBudget;
import dev.pintail.plan.Job;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.LookupIndex;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RestartReason;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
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
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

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

    /** With more, the index holds most of each row, and a sort takes less memory. */
    private static final int MOST_KEYS = 3;

    /** A second pass might give other values for these, or would come before their index is filled. */
    private static final Set<Op> UNREPEATABLE = EnumSet.of(Op.INTERPRET, Op.NOW, Op.FIND_IN_INDEX);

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
                filtered.outputs().stream().map(FindBestRowsFirst::streaming).toList(),
                List.copyOf(rewrite.firstPasses)));
    }

    /** The output with no sort, if its rows now come in their order. */
    private static Output streaming(Output output) {
        Table table = output.table();
        return source(table.rel())
                        .filter(scan -> table.order().isBy(scan.position()))
                        .isPresent()
                ? output.of(table.withOrder(new RowOrder(table.order().keys(), true)))
                : output;
    }

    /** The scan that has a row for each of the node's, with only work on single rows between. */
    private static Optional<Rel.Scan> source(Rel rel) {
        Rel link = rel;
        while (Rels.isRowByRow(link) && !(link instanceof Rel.Unnest)) {
            link = link.inputs().get(0);
        }
        return link instanceof Rel.Scan scan && scan.source() instanceof Source.Delimited
                ? Optional.of(scan)
                : Optional.empty();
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
        boolean last = !has(filter.condition(), first::contains);
        Column position = source(window.input()).orElseThrow().position();
        LookupIndex index =
                new LookupIndex(context.indexes().nextInt(), window.keys().size(), 0);
        Expr condition =
                with(filter.condition(), last ? Set.of(isLast) : first, index.place(Op.IS_BEST_ROW, List.of(position)));
        if (window.measures().stream().anyMatch(measure -> condition.columns().contains(measure.column()))
                || condition.equals(filter.condition())) {
            return Optional.empty();
        }
        Definition place = Definition.of(
                "place",
                index.place(
                        Op.PLACE_IN_INDEX,
                        window.keys().stream()
                                .map(key -> Exprs.cast(key, Type.TEXT))
                                .toList()));
        Definition failure = Definition.of(
                "failure",
                Exprs.when(
                        Exprs.not(index.offer(
                                place.column(), position, rank.order().get(0), last)),
                        RestartReason.FAILED_REWRITE.name()));
        Rel offers = new Rel.Compute(window.step(), unchecked(window.input()), List.of(place, failure));
        firstPasses.add(new Rel.Check(window.step(), offers, failure.column(), Rel.Check.Action.REPLAN));
        return Optional.of(new Rel.Filter(filter.step(), window.input(), condition));
    }

    private static boolean fits(Rel.Window window, Set<Column> needed) {
        Optional<Rel.Scan> scan = source(window.input());
        long bytes = Rels.bytes(window);
        if (scan.isEmpty() || bytes <= Probe.SMALL_BYTES || bytes > MemoryBudget.unspillable() / INDEX_GROWTH) {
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
                && isComparable(order.get(0).column().type())
                && order.get(0).column().type().precision() <= Type.INTEGER_DIGITS
                && !window.keys().isEmpty()
                && window.keys().size() <= MOST_KEYS
                && window.keys().stream().allMatch(key -> isComparable(key.type()))
                && Rels.inputsFirst(List.of(window.input())).stream().allMatch(FindBestRowsFirst::isRepeatable);
    }

    /** Whether values are equal exactly when their bytes are. */
    private static boolean isComparable(Type type) {
        return switch (type.kind()) {
            case TEXT, INTEGER, DECIMAL, DATE, TIMESTAMP, BOOLEAN -> true;
            default -> false;
        };
    }

    private static boolean isRepeatable(Rel rel) {
        Predicate<Expr> unrepeatable = expr -> expr instanceof Expr.Call call && UNREPEATABLE.contains(call.op());
        if (rel instanceof Rel.Compute compute) {
            return compute.definitions().stream().noneMatch(each -> has(each.value(), unrepeatable));
        }
        return !(rel instanceof Rel.Filter filter && has(filter.condition(), unrepeatable));
    }

    private static boolean has(Expr expr, Predicate<Expr> wanted) {
        return wanted.test(expr) || expr.children().stream().anyMatch(child -> has(child, wanted));
    }

    private static Expr with(Expr expr, Set<Expr> old, Expr replacement) {
        return old.contains(expr) ? replacement : expr.map(child -> with(child, old, replacement));
    }

    /** A copy, which reads the files again. Its checks are left to the second pass. */
    private static Rel unchecked(Rel rel) {
        if (rel instanceof Rel.Scan scan) {
            return new Rel.Scan(scan.step(), scan.source(), scan.columns(), scan.position());
        }
        Rel input = unchecked(rel.inputs().get(0));
        return rel instanceof Rel.Check ? input : rel.withInputs(List.of(input));
    }
}
