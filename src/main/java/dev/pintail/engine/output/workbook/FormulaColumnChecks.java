package dev.pintail.engine.output.workbook;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.CellRange;
import java.util.Collections;
import java.util.Map;

/** Stops a refresh after which a column of formulas on the data's own sheet would be wrong. */
final class FormulaColumnChecks {
    private FormulaColumnChecks() {}

    static void check(WorkbookModel.Sheet sheet, SheetLayout layout) {
        long newEnd = layout.area().bottom();
        boolean oneRow = newEnd == layout.area().top() + 1;
        for (ColumnLayout.Slot slot : layout.slots()) {
            if (oneRow && slot.calculated() && slot.old() != null && slot.old().startsDifferently()) {
                throw Diagnostic.failed(
                                "With fewer than two rows, the column " + Wording.quote(slot.name()) + " of the sheet "
                                        + Wording.quote(sheet.name()) + " would lose the formula of its later rows.")
                        .withHint("Use one formula for the whole column, such as SUM(B$2:B2) for a running total.")
                        .error();
            }
        }
        ExistingSheet old = layout.old();
        long oldEnd = old.data().bottom();
        for (int column : cellsAround(old, oldEnd).keySet()) {
            // One formula beside the last row is as likely a part of another block.
            boolean filledDown = takesOwnRow(sheet, old, column, oldEnd)
                    && (oldEnd == old.data().top() + 1 || takesOwnRow(sheet, old, column, oldEnd - 1));
            if (filledDown && newEnd > oldEnd && !takesOwnRow(sheet, old, column, newEnd)) {
                throw Diagnostic.failed("The sheet " + Wording.quote(sheet.name()) + " grows to row "
                                + newEnd + ", but the formulas in column " + CellRange.letters(column)
                                + " end before that.")
                        .withHint(
                                "Put them right beside the data, or within its table, where they are filled down in each run.")
                        .error();
            }
        }
    }

    private static boolean takesOwnRow(WorkbookModel.Sheet sheet, ExistingSheet old, int column, long row) {
        XmlElement cell = cellsAround(old, row).get(column);
        if (cell == null || !cell.has("f")) {
            return false;
        }
        return Formula.parse(cell.child("f").text()).references().stream()
                .anyMatch(reference -> reference.sheetFrom(sheet.key()).equals(sheet.key())
                        && (reference.area().top() == row || reference.isRunning())
                        && reference.area().bottom() == row
                        && reference.area().sharesColumns(old.data()));
    }

    private static Map<Integer, XmlElement> cellsAround(ExistingSheet old, long row) {
        return old.around.getOrDefault(row, Collections.emptyNavigableMap());
    }
}
