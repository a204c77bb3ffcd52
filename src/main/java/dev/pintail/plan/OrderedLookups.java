package dev.pintail.plan;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Lets rows stream through lookups in their order, so that they need not be stored, numbered and sorted again.
 *
 * <p>DuckDB's left join on unique keys gives each batch of rows back as it came, though it does not promise to. So
 * every batch is numbered before the join and checked after it, and a run that finds one changed starts again without
 * this rewrite.
 */
public final class OrderedLookups {
    /** The reason with which that check fails. */
    public static final String LOST = "a lookup has changed the order of its rows";

    /** A larger table might be joined in several passes. */
    private static final long MOST_BYTES = 64 << 20;

    /** A longer plan is stored on its way, and a table is filled in any order after a join. */
    private static final int MOST_NODES = 100;

    private OrderedLookups() {}

    /** Whether it leaves room for more lookups. */
    static boolean isShort(Job job) {
        return Rels.inputsFirst(job.roots()).size() <= MOST_NODES;
    }

    static Job apply(Job job) {
        if (job.outputs().stream().noneMatch(output -> output.table().order().flow() == RowOrder.Flow.THROUGH_LOOKUPS)
                || Rels.inputsFirst(job.roots()).size() > 2 * MOST_NODES) {
            return job;
        }
        Liveness live = new Liveness(job.queries(), check -> true);
        return new Job(
                job.outputs().stream()
                        .map(output -> streamed(output, live).orElse(output))
                        .toList(),
                job.deadEnds());
    }

    private static Optional<Output> streamed(Output output, Liveness live) {
        Table table = output.table();
        Deque<Rel> chain = new ArrayDeque<>();
        Rel rel = table.rel();
        while (joinsBelow(rel)) {
            boolean lookup = rel instanceof Rel.Join join && isSmall(join.right());
            if (live.isShared(rel) || !(lookup || Rels.isRowByRow(rel))) {
                return Optional.empty();
            }
            chain.addFirst(rel);
            rel = rel.inputs().get(0);
        }
        if (output.isHeld() || table.order().flow() != RowOrder.Flow.THROUGH_LOOKUPS) {
            return Optional.empty();
        }
        for (Rel link : chain) {
            rel = link instanceof Rel.Join join
                    ? (live.isUnused(join) ? rel : checked(join, rel))
                    : link.withInputs(List.of(rel));
        }
        return Optional.of(new Output(
                table.withRel(rel).withOrder(new RowOrder(table.order().keys(), true)),
                output.format(),
                output.path(),
                output.shown(),
                output.parts()));
    }

    private static boolean isSmall(Rel table) {
        return table instanceof Rel.Limit
                || Rels.bytes(table) <= MOST_BYTES
                || (table instanceof Rel.Unary link && isSmall(link.input()));
    }

    /** Whether a join lies on the way from the rows' source to this node. */
    private static boolean joinsBelow(Rel rel) {
        return rel instanceof Rel.Join || rel.inputs().stream().anyMatch(OrderedLookups::joinsBelow);
    }

    private static Rel checked(Rel.Join join, Rel left) {
        String step = join.step();
        Definition place = Definition.of("place", Op.PLACE_IN_BATCH.of(true));
        Definition found = Definition.of("found", Exprs.TRUE);
        Definition moved = Definition.of("moved", Exprs.when(Exprs.not(Op.KEEPS_PLACE.of(place.column())), LOST));
        Rel lookup = new Rel.Join(
                step,
                new Rel.Compute(step, left, List.of(place)),
                join.right(),
                Rel.Join.How.LEFT,
                join.keys(),
                Stream.concat(join.fromRight().stream(), Stream.of(found)).toList());
        Rel kept = new Rel.Check(
                step, new Rel.Compute(step, lookup, List.of(moved)), moved.column(), Rel.Check.Action.REPLAN);
        return join.how() == Rel.Join.How.INNER ? new Rel.Filter(step, kept, Exprs.notNull(found.column())) : kept;
    }
}
