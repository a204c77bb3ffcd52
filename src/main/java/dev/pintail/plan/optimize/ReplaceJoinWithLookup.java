package dev.pintail.plan.optimize;

import dev.pintail.format.memory.MemoryBudget;
import dev.pintail.plan.Job;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.LookupIndex;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rel.Join.JoinType;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RestartReason;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Lets rows stream through lookups in their order and on all threads, where a join would have them stored, numbered and
 * sorted again. The lookup's table is first entered in a {@link LookupIndex}.
 *
 * <pre>Sort(Join(Number(rows), table))  ->  Compute(find in index)(rows)</pre>
 */
final class ReplaceJoinWithLookup {
    static final Rule RULE = ReplaceJoinWithLookup::apply;

    /** An index cannot be spilled to disk, and while it grows it takes up to this many times the bytes of a file of short rows. */
    private static final int INDEX_GROWTH = 16;

    private final Liveness live;
    private final boolean uniqueKeys;
    private int indexes;
    private final List<Rel> entries = new ArrayList<>();

    private ReplaceJoinWithLookup(Liveness live, boolean uniqueKeys) {
        this.live = live;
        this.uniqueKeys = uniqueKeys;
    }

    static Optional<Job> apply(Job job, Rule.Context context) {
        List<Rel> nodes = Rels.inputsFirst(job.roots());
        if (nodes.stream().noneMatch(Rel.Join.class::isInstance)) {
            return Optional.empty();
        }
        ReplaceJoinWithLookup rewrite =
                new ReplaceJoinWithLookup(new Liveness(job.queries(), check -> true), context.mayAssume());
        List<Optional<List<Rel>>> joins =
                job.outputs().stream().map(rewrite::lookups).toList();
        Set<Rel> replaced = Rels.identitySet();
        joins.forEach(own -> own.ifPresent(replaced::addAll));
        nodes.stream()
                .filter(rel -> !replaced.contains(rel) && rewrite.savesRanking(rel))
                .forEach(replaced::add);
        if (replaced.isEmpty()) {
            return Optional.empty();
        }
        IdentityHashMap<Rel, Rel> done = new IdentityHashMap<>();
        for (Rel rel : nodes) {
            List<Rel> inputs = rel.inputs().stream().map(done::get).toList();
            done.put(
                    rel,
                    replaced.contains(rel)
                            ? rewrite.indexed((Rel.Join) rel, inputs.get(0), inputs.get(1))
                            : rel.withInputs(inputs));
        }
        Job indexed = job.over(done);
        List<Output> outputs = new ArrayList<>();
        for (Output output : indexed.outputs()) {
            Table table = output.table();
            outputs.add(
                    joins.get(outputs.size()).isPresent() && wasStreaming(output)
                            ? output.of(
                                    table.withOrder(new RowOrder(table.order().keys(), true)))
                            : output);
        }
        rewrite.entries.addAll(indexed.deadEnds());
        return Optional.of(new Job(outputs, List.copyOf(rewrite.entries)));
    }

    private static boolean wasStreaming(Output output) {
        return output.table().order().flow() == RowOrder.Flow.THROUGH_LOOKUPS;
    }

    /** The joins between the scan and the output, if an index can replace every one of them. */
    private Optional<List<Rel>> lookups(Output output) {
        List<Rel> joins = new ArrayList<>();
        Rel rel = output.table().rel();
        for (; passes(output, rel); rel = rel.inputs().get(0)) {
            if (rel instanceof Rel.Join) {
                joins.add(rel);
            }
        }
        boolean all = Rels.inputsFirst(List.of(rel)).stream().noneMatch(Rel.Join.class::isInstance);
        // Up to here, sorting takes less time than the index would.
        boolean pays = all
                && !joins.isEmpty()
                && (wasStreaming(output) || Rescans.source(rel).isPresent())
                && (indexes += joins.size()) <= LookupIndex.MOST / 2
                && Rels.bytes(output.table().rel()) > Probe.SMALL_BYTES;
        return pays ? Optional.of(joins) : Optional.empty();
    }

    /** Text that is sorted, or has a window's results, can be written from a stream of rows too. */
    private boolean passes(Output output, Rel rel) {
        boolean reordered = !wasStreaming(output);
        if (reordered && !ScanPlanner.isText(output)) {
            return false;
        } else if (rel instanceof Rel.Join join) {
            return fitsIndex(join) && (!reordered || join.joinType() == JoinType.LOOKUP || takesOneRowOfEachKey(join));
        }
        return Rels.isRowByRow(rel) || (reordered && rel instanceof Rel.Window);
    }

    private boolean takesOneRowOfEachKey(Rel.Join join) {
        return !join.joinType().keepsRight()
                && join.joinType() != JoinType.AS_OF
                && ranking(join).isPresent();
    }

    /** Where no order is to be kept, an index still spares a large table the sort by which its repeated keys are found. */
    private boolean savesRanking(Rel rel) {
        return uniqueKeys
                && rel instanceof Rel.Join join
                && live.reaches(join)
                && !live.isUnused(join)
                && Rels.bytes(join.right()) > Probe.SMALL_BYTES
                && takesOneRowOfEachKey(join)
                && fitsIndex(join)
                && ++indexes <= LookupIndex.MOST / 2;
    }

    private boolean fitsIndex(Rel.Join join) {
        List<Definition> values = live.fromRight(join);
        return live.isUnused(join)
                || (isSmall(join.right())
                        && Math.max(values.size(), join.keys().size()) <= LookupIndex.MOST
                        && join.keys().stream().allMatch(ReplaceJoinWithLookup::comparesAsText)
                        && values.stream()
                                .allMatch(value ->
                                        LookupIndex.holds(value.column().type())));
    }

    private static boolean comparesAsText(Rel.Join.Key key) {
        Type left = key.left().type();
        Type right = key.right().type();
        return left.kind() == right.kind()
                && left.scale() == right.scale()
                && (left.is(Type.Kind.NONE) || LookupIndex.comparesAsText(left));
    }

    private static boolean isSmall(Rel table) {
        return table instanceof Rel.Limit
                || Rels.bytes(table) <= MemoryBudget.unspillable() / INDEX_GROWTH
                || (table instanceof Rel.Unary link && isSmall(link.input()));
    }

    private Rel indexed(Rel.Join join, Rel left, Rel right) {
        if (live.isUnused(join)) {
            return left;
        }
        Optional<Rel.Window> ranking = uniqueKeys ? ranking(join) : Optional.empty();
        Set<Expr> ones = ranking.stream()
                .flatMap(window -> window.measures().stream().map(AggregateCall::column))
                .collect(Collectors.toSet());
        Map<Boolean, List<Definition>> isOne =
                live.fromRight(join).stream().collect(Collectors.partitioningBy(taken -> ones.contains(taken.value())));
        List<Definition> values = Objects.requireNonNull(isOne.get(false));
        LookupIndex index = new LookupIndex(entries.size(), join.keys().size(), values.size());
        entries.add(entered(
                join, ranking.isPresent() ? right.inputs().get(0).inputs().get(0) : right, values, index));
        Definition place = Definition.of("place", index.placeOf(Op.FIND_IN_INDEX, key(join, Rel.Join.Key::left)));
        Expr found = Op.AT_MOST.of(0, place.column());
        List<Definition> definitions = new ArrayList<>(List.of(place));
        Objects.requireNonNull(isOne.get(true))
                .forEach(taken -> definitions.add(new Definition(taken.column(), Exprs.when(found, 1))));
        for (int i = 0; i < values.size(); i++) {
            Column taken = values.get(i).column();
            definitions.addAll(index.fetch(i, place.column(), taken.type(), taken));
        }
        Rel result = new Rel.Compute(join.step(), left, definitions);
        return join.joinType() == JoinType.INNER ? new Rel.Filter(join.step(), result, found) : result;
    }

    /** The window by which the table is cut down to each key's first row. If keys are unique, all its measures are 1. */
    private Optional<Rel.Window> ranking(Rel.Join join) {
        return join.right() instanceof Rel.Filter filter
                        && filter.input() instanceof Rel.Window window
                        && window.keys()
                                .equals(join.keys().stream()
                                        .map(Rel.Join.Key::right)
                                        .toList())
                        && window.measures().stream().allMatch(ReplaceJoinWithLookup::isOneForALoneRow)
                        && window.measures().stream()
                                .anyMatch(rank -> filter.condition().equals(Op.EQUAL.of(rank.column(), 1)))
                        && live.fromRight(join).stream().allMatch(taken -> taken.value() instanceof Column)
                ? Optional.of(window)
                : Optional.empty();
    }

    static boolean isOneForALoneRow(AggregateCall measure) {
        return (measure.function() == AggregateFunction.ROW_NUMBER || measure.function() == AggregateFunction.COUNT)
                && measure.arguments().isEmpty()
                && measure.frame() == null
                && measure.filter().equals(Exprs.TRUE);
    }

    /** The check that fills the index. */
    private Rel entered(Rel.Join join, Rel right, List<Definition> values, LookupIndex index) {
        Expr matchable = Exprs.and(join.keys().stream()
                .filter(key -> !key.noneMatches())
                .map(key -> Exprs.notNull(key.right()))
                .toList());
        Definition fresh = Definition.of("place", index.placeOf(Op.ENTER_IN_INDEX, key(join, Rel.Join.Key::right)));
        List<Definition> definitions = new ArrayList<>(List.of(fresh));
        List<Expr> places = new ArrayList<>(List.of(fresh.column()));
        for (Definition value : values) {
            places.add(index.store(places.size() - 1, fresh.column(), value.value()));
        }
        // It uses what each store gives, so that none can be left out.
        Definition repeated = Definition.of(
                "failure",
                Exprs.when(
                        Op.EQUAL.of(Op.GREATEST.over(places), LookupIndex.ABSENT),
                        RestartReason.FAILED_REWRITE.name()));
        definitions.add(repeated);
        return new Rel.Check(
                join.step(),
                new Rel.Compute(join.step(), new Rel.Filter(join.step(), right, matchable), definitions),
                repeated.column(),
                Rel.Check.Action.REPLAN);
    }

    private static List<Column> key(Rel.Join join, Function<Rel.Join.Key, Column> side) {
        return join.keys().stream().map(side).toList();
    }
}
