package dev.pintail.engine.output.workbook;

import dev.pintail.format.CellRange;
import java.util.HashMap;
import java.util.Map;

/** Makes the references to the old data of the replaced sheets cover the new data. */
final class RangeResizer {
    private final Map<String, Resize> bySheet = new HashMap<>();

    /**
     * @param before the header and the rows of data
     * @param footerRows so many rows below them, such as a total, move with their end
     */
    private record Resize(CellRange before, CellRange after, long footerRows, boolean runningTotals) {
        Formula.Reference apply(Formula.Reference reference, boolean widen, boolean filledDown) {
            CellRange area = reference.area();
            boolean relativeEnd = !reference.to().fixedRow();
            boolean running = runningTotals && reference.isRunning();
            if (!area.sharesColumns(before) || running || (filledDown && relativeEnd)) {
                return reference;
            }
            long growth = after.bottom() - before.bottom();
            long end = before.bottom() + footerRows;
            if (area.top() > before.bottom() && area.bottom() <= end) {
                return reference.over(
                        new CellRange(area.left(), area.top() + growth, area.right(), area.bottom() + growth));
            } else if (!reference.isRange() || area.top() > before.top() + 1 || area.bottom() < before.bottom()) {
                return reference;
            }
            boolean allColumns = area.left() == before.left() && area.right() == before.right();
            int right = widen && allColumns ? after.right() : area.right();
            long bottom = area.bottom() <= end
                    ? area.bottom() + growth
                    : Math.max(area.bottom(), after.bottom() + footerRows);
            return reference.over(new CellRange(area.left(), area.top(), right, bottom));
        }
    }

    void add(WorkbookModel.Sheet sheet, CellRange before, CellRange after, long footerRows, SheetUsage usage) {
        bySheet.put(sheet.key(), new Resize(before, after, footerRows, usage.hasRunningTotals(before)));
    }

    /**
     * @param home the key of the formula's sheet
     * @param filledDown whether it stands for several rows, so that its relative rows move with those
     */
    String inFormula(String formula, String home, boolean filledDown) {
        return Formula.changed(formula, reference -> resized(reference, reference.sheetFrom(home), filledDown));
    }

    /** Under the data, a reference to a cell of its last row, as for a closing balance, stays with the last row. */
    String inFooter(String formula, String home) {
        return Formula.changed(formula, reference -> {
            Resize resize = bySheet.get(reference.sheetFrom(home));
            CellRange cell = reference.area();
            if (resize != null
                    && !reference.isRange()
                    && reference.sheetFrom(home).equals(home)) {
                CellRange old = resize.before;
                if (cell.top() == old.bottom() && cell.top() > old.top() + 1 && cell.sharesColumns(old)) {
                    long last = resize.after.bottom();
                    return reference.over(new CellRange(cell.left(), last, cell.right(), last));
                }
            }
            return resized(reference, reference.sheetFrom(home), false);
        });
    }

    /** What the reference becomes if it is to this sheet. */
    Formula.Reference resized(Formula.Reference reference, String sheet, boolean filledDown) {
        Resize resize = bySheet.get(sheet);
        return resize == null ? reference : resize.apply(reference, false, filledDown);
    }

    /** For a name, a filter or a pivot table's source, which also takes in new columns if it had all the old ones. */
    String inList(String formula, String home) {
        return Formula.changed(formula, reference -> {
            Resize resize = bySheet.get(reference.sheetFrom(home));
            if (resize == null) {
                return reference;
            }
            boolean oneColumn = resize.before.left() == resize.before.right();
            return resize.apply(reference, !oneColumn || reference.area().top() == resize.before.top(), false);
        });
    }

    /** Changes the formulas of a chart, a table or a sheet without its rows, and returns whether any changed. */
    boolean inElements(XmlElement root, String home) {
        boolean changed = false;
        for (XmlElement element : SheetDependencies.formulas(root).toList()) {
            String formula = inFormula(element.text(), home, element.is("calculatedColumnFormula"));
            changed |= !formula.equals(element.text());
            element.setText(formula);
        }
        return changed;
    }
}
