package dev.pintail.ui.grid;

import dev.pintail.plan.Field;
import dev.pintail.workspace.preview.GridRow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Where a grid's columns lie. A width that the user has set outlasts new rows. */
public final class GridColumns {
    private static final double NARROWEST = 48;
    private static final int ROWS_MEASURED = 50;

    private final Map<String, Double> resized = new HashMap<>();
    private List<Field> fields = List.of();
    private double[] natural = {};

    void show(Optional<GridModel> rows, boolean withOldValues) {
        fields = rows.map(GridModel::fields).orElse(List.of());
        List<GridRow> first = LongStream.range(0, ROWS_MEASURED)
                .mapToObj(row -> rows.flatMap(model -> model.line(row)))
                .flatMap(Optional::stream)
                .toList();
        natural = IntStream.range(0, fields.size())
                .mapToDouble(column -> GridPainter.naturalWidth(first, fields.get(column), column, withOldValues))
                .toArray();
    }

    void forgetWidths() {
        resized.clear();
    }

    List<Field> fields() {
        return fields;
    }

    public double width(int column) {
        return resized.getOrDefault(fields.get(column).name(), natural[column]);
    }

    void resize(int column, double width) {
        resized.put(fields.get(column).name(), Math.rint(Math.max(NARROWEST, width)));
    }

    double left(int column) {
        return IntStream.range(0, column).mapToDouble(this::width).sum();
    }

    double total() {
        return left(fields.size());
    }

    /** The column at a distance from the first one's left edge, or their number if there is none. */
    int at(double x) {
        int column = 0;
        for (double right = 0; column < fields.size(); column++) {
            right += width(column);
            if (x < right) {
                break;
            }
        }
        return column;
    }
}
