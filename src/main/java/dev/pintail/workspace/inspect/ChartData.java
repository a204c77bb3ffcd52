package dev.pintail.workspace.inspect;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.workspace.preview.PagedTable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The points of a chart.
 *
 * @param caption what they are, and what is left out
 */
public record ChartData(List<Point> points, String caption) {
    public enum Shape {
        BAR(30),
        LINE(1000),
        SCATTER(2000);

        private final int mostPoints;

        Shape(int mostPoints) {
            this.mostPoints = mostPoints;
        }
    }

    /** @param x the value as a number, or NaN if it is none */
    public record Point(String label, double x, double y) {}

    /** Bars and lines sum {@code y} for each value of {@code x}, or without it count the rows. */
    public static ChartData of(PagedTable view, Shape shape, Field x, Optional<Field> y) {
        Table rows = view.table();
        boolean largestFirst = shape == Shape.BAR && x.type().is(Type.Kind.TEXT);
        Column height;
        String caption;
        if (shape == Shape.SCATTER) {
            if (y.isEmpty() || !x.type().isNumber()) {
                return new ChartData(List.of(), "A scatter chart needs two number columns.");
            }
            height = y.get().column();
            rows = rows.filter(Exprs.notNull(x.column()));
            caption = y.get().name() + " against " + x.name();
        } else {
            AggregateCall total = y.map(
                            field -> AggregateCall.of("total", AggregateCall.AggregateFunction.SUM, field.column()))
                    .orElseGet(() -> AggregateCall.of("rows", AggregateCall.AggregateFunction.COUNT));
            height = total.column();
            rows = rows.aggregate(List.of(x), List.of(total), true)
                    .sortBy(largestFirst ? List.of(new SortKey(height, true)) : List.of());
            caption = y.map(field -> "Sum of " + field.name()).orElse("Rows") + " by " + x.name();
        }
        Block block = new Block();
        List<Column> columns = List.of(
                block.define("label", Exprs.coalesce(Exprs.asText(x.column()), "None")),
                block.define("x", x.type().isNumber() ? Exprs.cast(x.column(), Type.FLOAT) : Exprs.none(Type.FLOAT)),
                block.define("y", Exprs.cast(height, Type.FLOAT)));
        Table points = rows.compute(block).filter(Op.IS_FINITE.of(columns.get(2)));
        List<Point> found = view.queries().rows(points.query(columns).first(shape.mostPoints)).stream()
                .map(row -> new Point(String.valueOf(row.get(0)), real(row.get(1)), real(row.get(2))))
                .toList();
        long all =
                found.size() < shape.mostPoints ? found.size() : view.queries().count(points);
        String part =
                (largestFirst ? "largest " : "first ") + Wording.number(found.size()) + " of " + Wording.number(all);
        return new ChartData(found, caption + (all == found.size() ? ", over all rows" : ": only the " + part));
    }

    private static double real(@Nullable Object value) {
        return value instanceof Double real ? real : Double.NaN;
    }
}
