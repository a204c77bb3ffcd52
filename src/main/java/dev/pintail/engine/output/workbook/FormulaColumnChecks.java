package dev.pintail.engine.output.workbook;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.CellRange;
import java.util.Collections;
import java.util.Optional;

/** Stops a refresh after which a column of formulas on the data's own sheet would be wrong. */
final class FormulaColumnChecks {
    private FormulaColumnChecks() {}

    static void check(WorkbookModel.Sheet sheet, SheetLayout layout) {
        if (layout.area().bottom() == layout.area().top() + 1) {
            layout.slots().stream()
                    .filter(slot -> slot.calculated()
                            && slot.old() != null
                            && slot.old().startsDifferently())
                    .findFirst()
                    .ifPresent(slot -> {
                        throw Diagnostic.failed("With fewer than two rows, the column " + Wording.quote(slot.name())
                                        + " of the sheet " + Wording.quote(sheet.name())
                                        + " would lose the formula of its later rows.")
                                .withHint(
                                        "Use one formula for the whole column, such as SUM(B$2:B2) for a running total.")
                                .error();
                    });
        }
        ExistingSheet old = layout.old();
        long oldEnd = old.data().bottom();
        for (int column : old.around()
                .getOrDefault(oldEnd, Collections.emptyNavigableMap())
                .keySet()) {
            // One formula beside the last row is as likely a part of another block.
            boolean filledDown = takesOwnRow(sheet, old, column, oldEnd)
                    && (oldEnd == old.data().top() + 1 || takesOwnRow(sheet, old, column, oldEnd - 1));
            if (filledDown
                    && layout.area().bottom() > oldEnd
                    && !takesOwnRow(sheet, old, column, layout.area().bottom())) {
                throw Diagnostic.failed("The sheet " + Wording.quote(sheet.name()) + " grows to row "
                                + layout.area().bottom() + ", but the formulas in column " + CellRange.letters(column)
                                + " end before that.")
                        .withHint(
                                "Put them right beside the data, or within its table, where they are filled down in each run.")
                        .error();
            }
        }
    }

    private static boolean takesOwnRow(WorkbookModel.Sheet sheet, ExistingSheet old, int column, long row) {
        return Optional.ofNullable(old.around()
                        .getOrDefault(row, Collections.emptyNavigableMap())
                        .get(column))
                .flatMap(cell -> cell.first("f"))
                .stream()
                .flatMap(formula -> Formula.parse(formula.text()).references().stream())
                .anyMatch(reference -> reference.sheetFrom(sheet.key()).equals(sheet.key())
                        && (reference.area().top() == row || reference.isRunning())
                        && reference.area().bottom() == row
                        && CellRanges.shareColumns(reference.area(), old.data()));
    }
}
