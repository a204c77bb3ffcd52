package dev.pintail.plan;

import dev.pintail.plan.Rel.Join.JoinType;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.SortKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds a join: first ask for the right side's columns, then for the joined table. */
public final class JoinBuilder {
    private final Table left;
    private final Table right;
    private final Map<Column, Definition> fromRight = new LinkedHashMap<>();

    public JoinBuilder(Table left, Table right) {
        this.left = left;
        this.right = right;
    }

    /** The joined table's column for a column of the right side. */
    public Column take(Column column) {
        return fromRight
                .computeIfAbsent(column, unused -> Definition.of(column.hint(), column))
                .column();
    }

    /** The left rows, each with the columns taken from the one right row that matches it. */
    public Table lookup(List<Rel.Join.Key> keys) {
        return left.withRel(rel(left, JoinType.LOOKUP, keys))
                .withOrder(left.order().afterLookup());
    }

    /** The same, where the last key matches the right's nearest value that is not greater. */
    public Table asOf(List<Rel.Join.Key> keys) {
        return left.withRel(rel(left, JoinType.AS_OF, keys))
                .withOrder(left.order().lost());
    }

    /** Pairs in the left's order and then the right's; unmatched right rows come last and keep their own origin. */
    public Table join(JoinType joinType, List<Rel.Join.Key> keys) {
        List<SortKey> order = new ArrayList<>(left.order().keys());
        right.order().keys().forEach(key -> order.add(new SortKey(take(key.column()), key.descending())));
        if (!joinType.keepsRight()) {
            return left.withRel(rel(left, joinType, keys)).withOrder(new RowOrder(order, false));
        }
        Block marking = new Block();
        Column hasLeft = marking.define("has_left", Exprs.TRUE);
        order.add(0, SortKey.ascending(hasLeft));
        RowOrigin ours = left.origin();
        RowOrigin theirs = right.origin().carried(this::take);
        Block merging = new Block();
        // A variable stands for an index that a script cannot have.
        Expr record = Stream.of(ours.record(), theirs.record())
                .filter(Expr.Variable.class::isInstance)
                .findFirst()
                .orElseGet(() -> merging.define("row", Exprs.when(hasLeft, ours.record(), theirs.record())));
        RowOrigin origin = new RowOrigin(
                merging.define("file", Exprs.when(hasLeft, ours.file(), theirs.file())),
                record,
                Stream.concat(ours.files().stream(), theirs.files().stream())
                        .distinct()
                        .toList(),
                ours.meta());
        return left.withRel(rel(left.compute(marking), joinType, keys))
                .compute(merging)
                .withOrder(new RowOrder(order, false))
                .withOrigin(origin);
    }

    private Rel rel(Table from, JoinType joinType, List<Rel.Join.Key> keys) {
        return new Rel.Join(left.step(), from.rel(), right.rel(), joinType, keys, List.copyOf(fromRight.values()));
    }
}
