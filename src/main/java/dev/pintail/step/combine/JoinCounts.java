package dev.pintail.step.combine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.Pairing;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.step.Remark;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Tells how the rows of a join's sides matched. It counts each side by key, so it never forms the pairs. */
record JoinCounts(JoinKeys keys, boolean multiple, boolean always) implements Remark {
    static final int MEGABYTES = 50;

    @Override
    public List<Diagnostic> about(Probe allRows) {
        return always || Rels.bytes(keys.left().rel()) + Rels.bytes(keys.right().rel()) <= (long) MEGABYTES << 20
                ? aboutLoaded(allRows)
                : List.of(Diagnostic.note("Matches were not counted, since that takes a further pass.")
                        .withHint("Set 'count_matches' to have them counted."));
    }

    @Override
    public List<Diagnostic> aboutLoaded(Probe allRows) {
        Measure leftRows = Measure.of("left", Measure.Fold.COUNT);
        Measure rightRows = Measure.of("right", Measure.Fold.COUNT);
        Pairing pairing = new Pairing(
                byKey(keys.left(), Rel.Join.Key::left, leftRows), byKey(keys.right(), Rel.Join.Key::right, rightRows));
        Column left = leftRows.column();
        Column right = pairing.take(rightRows.column());
        List<Measure> totals = List.of(
                sum(left, Exprs.notNull(right)),
                sum(left, Exprs.isNull(right)),
                sum(right, Exprs.isNull(left)),
                sum(left, Op.LESS.of(1, right)),
                sum(Op.MULTIPLY.of(left, right), Op.LESS.of(1, right)));
        List<Long> counts = allRows
                .rows(pairing.join(Rel.Join.How.OUTER, keys.pairs())
                        .aggregate(List.of(), totals, true)
                        .query(totals.stream().map(Measure::column).toList()))
                .get(0)
                .stream()
                .<Long>map(total -> total instanceof Number number ? number.longValue() : 0L)
                .toList();
        String several = counts.get(3) == 0
                ? "none multiplied"
                : Words.count(counts.get(3), "left row")
                        + (multiple
                                ? " multiplied into " + Words.number(counts.get(4))
                                : " with several matches, none multiplied");
        return List.of(Diagnostic.note(Words.count(counts.get(0), "left row") + " matched; "
                + Words.number(counts.get(1)) + " unmatched on the left, " + Words.number(counts.get(2))
                + " unmatched on the right; " + several + "."));
    }

    private Table byKey(Table side, Function<Rel.Join.Key, Column> column, Measure rows) {
        List<Field> fields = IntStream.range(0, keys.pairs().size())
                .mapToObj(i -> new Field("key " + i, column.apply(keys.pairs().get(i))))
                .toList();
        return side.aggregate(fields, List.of(rows), false);
    }

    private static Measure sum(Expr rows, Expr where) {
        return Measure.of("rows", Measure.Fold.SUM, rows).where(where);
    }
}
