package dev.pintail.ui.grid;

/** The selected cells of a grid: all from the anchor to the cursor. */
public record GridSelection(long anchorRow, int anchorColumn, long row, int column) {
    static GridSelection of(long row, int column) {
        return new GridSelection(row, column, row, column);
    }

    GridSelection extendedTo(long otherRow, int otherColumn) {
        return new GridSelection(anchorRow, anchorColumn, otherRow, otherColumn);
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
