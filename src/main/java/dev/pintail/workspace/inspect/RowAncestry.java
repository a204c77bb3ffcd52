package dev.pintail.workspace.inspect;

import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the rows of an earlier table from which some later rows were made, through joins, stacks and groups. */
final class RowAncestry {
    private final Table earlier;
    private final Set<Rel> closed = Rels.identitySet();
    private final List<Expr> marks = new ArrayList<>();
    private final List<Table> arrivals = new ArrayList<>();
    private Table marked;

    private RowAncestry(Table earlier) {
        this.earlier = earlier;
        this.marked = earlier;
    }

    static Table of(Table rows, Table earlier) {
        RowAncestry ancestry = new RowAncestry(earlier);
        ancestry.descend(rows.rel());
        return ancestry.marked.filter(Exprs.or(ancestry.marks));
    }

    /** The same rows with nothing but their order's keys. Where they all come one way, that takes no join. */
    static Table keys(Table rows, Table earlier) {
        RowAncestry ancestry = new RowAncestry(earlier);
        ancestry.descend(rows.rel());
        return ancestry.arrivals.size() == 1 ? ancestry.arrivals.get(0) : of(rows, earlier);
    }

    private void descend(Rel rows) {
        List<Column> keys = ColumnPropagator.keys(earlier);
        ColumnPropagator.Carried direct = ColumnPropagator.columns(rows, earlier.rel(), keys, closed);
        for (List<Column> route : direct.routes()) {
            ColumnPropagator.Marked found = ColumnPropagator.occurring(marked, keys, direct.rel(), route);
            marked = found.table();
            marks.add(found.mark());
            List<SortKey> order = IntStream.range(0, keys.size())
                    .mapToObj(i -> new SortKey(
                            route.get(i + 1), earlier.order().keys().get(i).descending()))
                    .toList();
            arrivals.add(ColumnPropagator.arrivals(earlier.withRel(direct.rel()), route)
                    .withOrder(new RowOrder(order, false)));
        }
        for (Rel rel : Rels.inputsFirst(List.of(rows))) {
            if (rel instanceof Rel.Aggregate groups && ColumnPropagator.reaches(groups.input(), earlier.rel())) {
                ColumnPropagator.Carried chosen = ColumnPropagator.columns(rows, groups, groups.keys(), closed);
                for (List<Column> route : chosen.routes()) {
                    ColumnPropagator.Marked members = ColumnPropagator.occurring(
                            earlier.withRel(groups.input()), groups.keys(), chosen.rel(), route);
                    // The lookup only picks the members; no row comes from it.
                    closed.add(members.table().rel().inputs().get(1));
                    descend(members.rows().rel());
                }
            }
        }
    }
}
