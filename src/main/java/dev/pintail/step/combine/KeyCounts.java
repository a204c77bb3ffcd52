package dev.pintail.step.combine;

import dev.pintail.plan.Field;
import dev.pintail.plan.JoinBuilder;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.convert.ValueQuery;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How the rows of a join's sides match. It counts each side by key, so it never forms the pairs.
 *
 * @param several the left rows with more than one match, and {@code multiplied} the pairs that they make
 */
public record KeyCounts(
        long leftMatched, long leftUnmatched, long rightMatched, long rightUnmatched, long several, long multiplied) {
    public static KeyCounts of(Table leftSide, Table rightSide, List<Rel.Join.Key> keys, Probe allRows) {
        AggregateCall leftRows = AggregateCall.of("left", AggregateFunction.COUNT);
        AggregateCall rightRows = AggregateCall.of("right", AggregateFunction.COUNT);
        JoinBuilder pairing = new JoinBuilder(
                byKey(leftSide, keys.stream().map(Rel.Join.Key::left).toList(), leftRows),
                byKey(rightSide, keys.stream().map(Rel.Join.Key::right).toList(), rightRows));
        Column left = leftRows.column();
        Column right = pairing.take(rightRows.column());
        List<AggregateCall> totals = List.of(
                sum(left, Exprs.notNull(right)),
                sum(left, Exprs.isNull(right)),
                sum(right, Exprs.notNull(left)),
                sum(right, Exprs.isNull(left)),
                sum(left, Op.LESS.of(1, right)),
                sum(Op.MULTIPLY.of(left, right), Op.LESS.of(1, right)));
        Table joined = pairing.join(Rel.Join.JoinType.OUTER, keys);
        long[] counts = ValueQuery.totals(allRows, joined, totals).values().stream()
                .mapToLong(total -> total instanceof Number number ? number.longValue() : 0L)
                .toArray();
        return new KeyCounts(counts[0], counts[1], counts[2], counts[3], counts[4], counts[5]);
    }

    static Table byKey(Table side, List<Column> keys, AggregateCall rows) {
        List<Field> fields = IntStream.range(0, keys.size())
                .mapToObj(i -> new Field("key " + i, keys.get(i)))
                .toList();
        return side.aggregate(fields, List.of(rows), false);
    }

    private static AggregateCall sum(Expr rows, Expr where) {
        return AggregateCall.of("rows", AggregateFunction.SUM, rows).where(where);
    }
}
