package dev.pintail.workspace;

import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.SortKey;
import dev.pintail.plan.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the rows of an earlier table from which some later rows were made, through joins, stacks and groups. */
final class Ancestry {
    private final Table earlier;
    private final Set<Rel> closed = Rels.identitySet();
    private final List<Expr> marks = new ArrayList<>();
    private final List<Table> arrivals = new ArrayList<>();
    private Table marked;

    private Ancestry(Table earlier) {
        this.earlier = earlier;
        this.marked = earlier;
    }

    static Table of(Table rows, Table earlier) {
        Ancestry ancestry = new Ancestry(earlier);
        ancestry.descend(rows.rel());
        return ancestry.marked.filter(Exprs.or(ancestry.marks));
    }

    /** The same rows with nothing but their order's keys. Where they all come one way, that takes no join. */
    static Table keys(Table rows, Table earlier) {
        Ancestry ancestry = new Ancestry(earlier);
        ancestry.descend(rows.rel());
        return ancestry.arrivals.size() == 1 ? ancestry.arrivals.get(0) : of(rows, earlier);
    }

    private void descend(Rel rows) {
        List<Column> keys = Carry.keys(earlier);
        Carry.Carried direct = Carry.columns(rows, earlier.rel(), keys, closed);
        for (List<Column> route : direct.routes()) {
            Carry.Marked found = Carry.occurring(marked, keys, direct.rel(), route);
            marked = found.table();
            marks.add(found.mark());
            List<SortKey> order = IntStream.range(0, keys.size())
                    .mapToObj(i -> new SortKey(
                            route.get(i + 1), earlier.order().keys().get(i).descending()))
                    .toList();
            arrivals.add(Carry.arrivals(earlier.withRel(direct.rel()), route).withOrder(new RowOrder(order, false)));
        }
        for (Rel rel : Rels.inputsFirst(List.of(rows))) {
            if (rel instanceof Rel.Aggregate groups && Carry.reaches(groups.input(), earlier.rel())) {
                Carry.Carried chosen = Carry.columns(rows, groups, groups.keys(), closed);
                for (List<Column> route : chosen.routes()) {
                    Carry.Marked members =
                            Carry.occurring(earlier.withRel(groups.input()), groups.keys(), chosen.rel(), route);
                    // The lookup only picks the members; no row comes from it.
                    closed.add(members.table().rel().inputs().get(1));
                    descend(members.rows().rel());
                }
            }
        }
    }
}
