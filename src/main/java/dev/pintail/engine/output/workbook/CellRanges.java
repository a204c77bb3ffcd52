package dev.pintail.engine.output.workbook;

import dev.pintail.format.CellRange;

/** Rectangles of cells. */
final class CellRanges {
    private CellRanges() {}

    /** Of an attribute such as ref. */
    static CellRange parse(String text) {
        return Formula.parse(text).references().stream()
                .findFirst()
                .orElseThrow(() -> new NumberFormatException(text))
                .area();
    }

    static boolean overlap(CellRange one, CellRange other) {
        return shareColumns(one, other) && one.top() <= other.bottom() && other.top() <= one.bottom();
    }

    static boolean shareColumns(CellRange one, CellRange other) {
        return one.left() <= other.right() && other.left() <= one.right();
    }

    static boolean contains(CellRange area, int column, long row) {
        return column >= area.left() && column <= area.right() && row >= area.top() && row <= area.bottom();
    }

    static CellRange withBottom(CellRange area, long bottom) {
        return new CellRange(area.left(), area.top(), area.right(), bottom);
    }
}
