package dev.pintail.engine.output.workbook;

import dev.pintail.format.CellRange;
import java.util.ArrayList;
import java.util.List;

/**
 * Drops the results that a sheet has stored from the old data, as its cells come by in their order. LibreOffice would
 * show them without calculating, and any other reader would take them for true.
 */
final class StaleValues {
    private final List<CellRange> pivots;

    /** The cells that an array formula has filled. */
    private final List<CellRange> arrays = new ArrayList<>();

    private boolean hadFormulas;

    StaleValues(WorkbookModel.Sheet sheet, SheetDependencies dependencies) {
        this.pivots = sheet.pivots().stream()
                .filter(pivot -> dependencies.isStaleCache(pivot.cache()))
                .map(WorkbookModel.Pivot::area)
                .toList();
    }

    void clear(XmlElement cell, int column, long row) {
        arrays.removeIf(area -> area.bottom() < row);
        if (cell.has("f")) {
            XmlElement formula = cell.child("f");
            if (!formula.get("t").equals("shared") && formula.get("ref").contains(":")) {
                arrays.add(Formula.area(formula.get("ref")));
            }
            hadFormulas = true;
            XmlRows.clearValue(cell);
        } else if (isIn(arrays, column, row) || (XmlRows.isNumber(cell) && isIn(pivots, column, row))) {
            XmlRows.clearValue(cell);
        }
    }

    private static boolean isIn(List<CellRange> areas, int column, long row) {
        return !areas.isEmpty() && areas.stream().anyMatch(area -> area.contains(column, row));
    }

    boolean hadFormulas() {
        return hadFormulas;
    }
}
