package dev.pintail.ui.grid;

import dev.pintail.plan.Field;
import dev.pintail.workspace.preview.GridRow;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Where a grid's columns lie. A width that the user has set outlasts new rows. */
public final class GridColumns {
    private static final double NARROWEST = 48;
    private static final int ROWS_MEASURED = 50;

    private final Map<String, Double> resized = new HashMap<>();
    private List<Field> fields = List.of();
    private List<Field> shown = List.of();
    private double[] natural = {};
    /** The part of each column's natural width that its old values take. */
    private double[] forOldValues = {};

    void show(Optional<GridModel> rows, boolean withOldValues) {
        fields = rows.map(GridModel::fields).orElse(List.of());
        shown = rows.map(GridModel::shownColumns).orElse(List.of());
        natural = new double[shown.size()];
        forOldValues = new double[shown.size()];
        rows.ifPresent(model -> {
            List<GridRow> first = LongStream.range(0, ROWS_MEASURED)
                    .mapToObj(model::line)
                    .flatMap(Optional::stream)
                    .toList();
            Arrays.setAll(natural, column -> GridPainter.naturalWidth(model, first, column));
            if (withOldValues) {
                makeRoomForOldValues(first);
            }
        });
    }

    /** In the columns in which these are the first rows with a change. */
    void makeRoomForOldValues(List<GridRow> lines) {
        for (int column :
                lines.stream().flatMap(line -> line.was().keySet().stream()).collect(Collectors.toSet())) {
            if (column < fields.size() && forOldValues[column] == 0) {
                forOldValues[column] = GridPainter.widthOfOldValues(lines, column);
                natural[column] += forOldValues[column];
            }
        }
    }

    double widthOfOldValues(int column) {
        return Math.rint(width(column) * forOldValues[column] / natural[column]);
    }

    /** The {@link #fields}, and then the removed columns, which take no gestures. */
    List<Field> shown() {
        return shown;
    }

    void forgetWidths() {
        resized.clear();
    }

    List<Field> fields() {
        return fields;
    }

    public double width(int column) {
        return resized.getOrDefault(shown.get(column).name(), natural[column]);
    }

    void resize(int column, double width) {
        resized.put(fields.get(column).name(), Math.rint(Math.max(NARROWEST, width)));
    }

    double left(int column) {
        return IntStream.range(0, column).mapToDouble(this::width).sum();
    }

    double total() {
        return left(shown.size());
    }

    /** The column at a distance from the first one's left edge, or the number of {@link #fields} if there is none. */
    int at(double x) {
        return Math.min(fields.size(), shownAt(x));
    }

    int shownAt(double x) {
        int column = 0;
        for (double right = 0; column < shown.size(); column++) {
            right += width(column);
            if (x < right) {
                break;
            }
        }
        return column;
    }
}
