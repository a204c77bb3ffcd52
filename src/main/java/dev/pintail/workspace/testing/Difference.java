package dev.pintail.workspace.testing;

import dev.pintail.diagnostic.Wording;

/**
 * One way in which an output is not as it was recorded.
 *
 * @param row counted from 1: in the output, or for a row that is gone in the recording; 0 for the whole output
 * @param column empty unless it is about one
 * @param label for a cell, some unchanged cells by which a reader knows its row
 */
public record Difference(Kind kind, int row, String column, String expected, String actual, String label) {
    Difference(Kind kind, int row, String column, String expected, String actual) {
        this(kind, row, column, expected, actual, "");
    }

    public enum Kind {
        OUTPUT_ADDED,
        OUTPUT_REMOVED,
        TARGET,
        COLUMN_ADDED,
        COLUMN_REMOVED,
        COLUMN_TYPE,
        COLUMN_ORDER,
        ROW_ORDER,
        ROW_ADDED,
        ROW_REMOVED,
        CELL
    }

    public String sentence() {
        String change = " was " + expected + ", and is now " + actual;
        return Wording.oneLine(
                switch (kind) {
                    case OUTPUT_ADDED -> "The output is new, with " + actual;
                    case OUTPUT_REMOVED -> "The output is no longer written";
                    case TARGET -> "The target" + change;
                    case COLUMN_ADDED -> "Column " + Wording.quote(column) + " is new";
                    case COLUMN_REMOVED -> "Column " + Wording.quote(column) + " is gone";
                    case COLUMN_TYPE -> "Column " + Wording.quote(column) + change;
                    case COLUMN_ORDER -> "The order of the columns" + change;
                    case ROW_ORDER -> "The rows are in another order: row " + row + " was row " + expected;
                    case ROW_ADDED -> "Row " + row + " is new: " + actual;
                    case ROW_REMOVED -> "Recorded row " + row + " is gone: " + expected;
                    case CELL ->
                        "Row " + row + (label.isEmpty() ? "" : " (" + label + ")") + ": " + Wording.quote(column)
                                + change;
                });
    }
}
