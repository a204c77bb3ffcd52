package dev.pintail.engine.output.workbook;

import dev.pintail.format.CellRange;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a workbook uses of a sheet that is replaced. Each use has its place, in words such as "a chart". */
final class SheetUsage {
    private final Map<CellRange, String> positions = new LinkedHashMap<>();
    private final Map<CellRange, String> lists = new LinkedHashMap<>();
    private final Map<String, String> columns = new LinkedHashMap<>();
    private final Map<Long, String> singleRows = new HashMap<>();
    private final NavigableSet<Long> runningEnds = new TreeSet<>();
    private boolean anyPosition;

    /** The cells must go on meaning what they do. */
    void usePosition(CellRange area, String place) {
        positions.putIfAbsent(area, place);
    }

    /** As a pivot table uses its source: if the area has all columns, their order does not matter. */
    void useAsList(CellRange area, String place) {
        lists.putIfAbsent(area, place);
    }

    void useColumn(String name, String place) {
        columns.putIfAbsent(Formula.key(name), place);
    }

    /** A formula takes one row, or all rows up to it, and has been filled down from the first to the last of these. */
    void useRowByRow(long first, long last, boolean running, String place) {
        for (long row = first; row <= last; row++) {
            singleRows.putIfAbsent(row, place);
        }
        if (running) {
            runningEnds.add(first);
        }
    }

    /** Whether a range such as B$2:B9 is one of a series of running totals, and not a sum of all rows. */
    boolean hasRunningTotals(CellRange data) {
        return !runningEnds.subSet(data.top(), data.bottom()).isEmpty();
    }

    /** A formula works out which cells it takes. */
    void useAnyPosition() {
        anyPosition = true;
    }

    void useTable(WorkbookModel.Table table, Formula.Name reference, String place) {
        CellRange area = table.area();
        List<String> named = reference.columns();
        List<String> names = table.columns().stream().map(Formula::key).toList();
        if (named.isEmpty()) {
            usePosition(area, place);
        } else if (reference.span()) {
            int first = names.indexOf(Formula.key(named.get(0)));
            int last = names.indexOf(Formula.key(named.get(named.size() - 1)));
            usePosition(new CellRange(area.left() + first, area.top(), area.left() + last, area.bottom()), place);
        } else {
            named.forEach(column -> useColumn(column, place));
        }
    }

    List<CellRange> areas() {
        return Stream.concat(positions.keySet().stream(), lists.keySet().stream())
                .toList();
    }

    boolean isEmpty() {
        return positions.isEmpty() && lists.isEmpty() && columns.isEmpty();
    }

    boolean usesAnyPosition() {
        return anyPosition;
    }

    /** What uses a column of the data by its position. */
    Optional<String> ofPosition(CellRange data, int column) {
        CellRange cells = new CellRange(column, data.top(), column, data.bottom());
        for (Map.Entry<CellRange, String> use : positions.entrySet()) {
            if (use.getKey().overlaps(cells)) {
                return Optional.of(use.getValue());
            }
        }
        for (Map.Entry<CellRange, String> use : lists.entrySet()) {
            CellRange area = use.getKey();
            if (area.overlaps(cells) && (area.left() != data.left() || area.right() != data.right())) {
                return Optional.of(use.getValue());
            }
        }
        return Optional.empty();
    }

    /** What uses a column's values in any way. */
    Optional<String> ofValues(CellRange data, ExistingSheet.Column column) {
        return ofPosition(data, column.position).or(() -> Optional.ofNullable(columns.get(Formula.key(column.name))));
    }

    /** Formulas that take one row each, for so many rows up to the last. */
    record FilledDown(long rows, long last, String place) {}

    /** Those that reach this row. */
    Optional<FilledDown> filledDownTo(long row) {
        if (!singleRows.containsKey(row)) {
            return Optional.empty();
        }
        long first = row;
        long last = row;
        while (singleRows.containsKey(first - 1)) {
            first--;
        }
        while (singleRows.containsKey(last + 1)) {
            last++;
        }
        return Optional.of(new FilledDown(last - first + 1, last, singleRows.getOrDefault(last, "")));
    }
}
