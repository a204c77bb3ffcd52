package dev.pintail.ui.view;

/** The selected cells of a grid: all from the anchor to the cursor. */
record CellRange(long anchorRow, int anchorColumn, long row, int column) {
    static CellRange of(long row, int column) {
        return new CellRange(row, column, row, column);
    }

    CellRange extendedTo(long otherRow, int otherColumn) {
        return new CellRange(anchorRow, anchorColumn, otherRow, otherColumn);
    }

    long top() {
        return Math.min(anchorRow, row);
    }

    long bottom() {
        return Math.max(anchorRow, row);
    }

    int left() {
        return Math.min(anchorColumn, column);
    }

    int right() {
        return Math.max(anchorColumn, column);
    }

    boolean contains(long otherRow, int otherColumn) {
        return otherRow >= top() && otherRow <= bottom() && otherColumn >= left() && otherColumn <= right();
    }
}
