package dev.pintail.engine.output.workbook;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.output.workbook.ColumnLayout.Slot;
import dev.pintail.engine.output.workbook.ExistingSheet.Column;
import dev.pintail.engine.output.workbook.WorkbookModel.Sheet;
import dev.pintail.format.CellRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Where a sheet's new data goes, and which of its old cells stay.
 *
 * @param area the header and the rows, of which there is always one
 * @param inPlace whether the data takes the old data's place among cells that stay, or else the sheet is cleared
 * @param kept the cells that stay, by their new row and column
 */
record SheetLayout(
        ExistingSheet old,
        List<Slot> slots,
        CellRange area,
        boolean inPlace,
        NavigableMap<Long, NavigableMap<Integer, XmlElement>> kept) {

    /** For a sheet that is added, or on which nothing depends. */
    static SheetLayout cleared(ExistingSheet old, SheetData data) {
        List<Slot> slots = new ColumnLayout(old, data.columns()).asGiven();
        return new SheetLayout(old, slots, area(0, 1, slots, data, 0), false, new TreeMap<>());
    }

    static SheetLayout of(
            Sheet sheet, ExistingSheet old, DataEndDetector end, SheetData data, SheetDependencies dependencies) {
        ColumnLayout columns = new ColumnLayout(old, data.columns());
        SheetUsage usage = dependencies.usage(sheet);
        boolean ownFormulas = !columns.formulaColumns().isEmpty()
                || Stream.concat(old.around.values().stream(), old.footer.values().stream())
                        .flatMap(row -> row.values().stream())
                        .anyMatch(cell -> cell.has("f"));
        boolean used =
                !usage.isEmpty() || !sheet.tables().isEmpty() || !sheet.pivots().isEmpty();
        boolean inPlace = used || (old.header.matches() > 0 && (ownFormulas || usage.usesAnyPosition()));
        if (!inPlace) {
            return cleared(old, data);
        }
        end.requireClear(data);
        noteOwnFormulas(sheet, old, columns, dependencies);
        List<Slot> slots = columns.fitting(usage, sheet.name());
        CellRange area = area(old.header.left(), old.header.row(), slots, data, old.footerRows());
        SheetLayout layout = new SheetLayout(old, slots, area, true, new TreeMap<>());
        layout.keepCells(sheet.name(), end.firstBelow());
        FormulaColumnChecks.check(sheet, layout);
        return layout;
    }

    private static CellRange area(int left, long top, List<Slot> slots, SheetData data, long footerRows) {
        CellRange area = new CellRange(left, top, left + slots.size() - 1, top + Math.max(1, data.count()));
        if (area.bottom() + footerRows > Formula.LAST_ROW || area.right() > Formula.LAST_COLUMN) {
            String rows = Wording.count(Formula.LAST_ROW - top - footerRows, "row");
            String columns = Wording.count(Formula.LAST_COLUMN + 1L - left, "column");
            throw Diagnostic.failed("A sheet holds at most " + rows + " of " + columns + ", and there are "
                            + Wording.number(data.count()) + " of " + Wording.number(slots.size()) + ".")
                    .withHint("Set 'batch_rows', or write CSV or Parquet.")
                    .error();
        }
        return area;
    }

    private static void noteOwnFormulas(
            Sheet sheet, ExistingSheet old, ColumnLayout columns, SheetDependencies dependencies) {
        for (Column column : columns.formulaColumns()) {
            String place = "the formulas of the column " + Wording.quote(column.name);
            for (XmlElement cell : column.formulaCells()) {
                dependencies.noteOwn(cell.child("f").text(), sheet, place);
            }
        }
        CellRange oldArea = old.withFooter();
        Stream.of(old.around, old.footer)
                .forEach(rows -> rows.forEach((row, cells) -> cells.forEach((column, cell) -> {
                    if (cell.has("f") && (!oldArea.contains(column, row) || columns.stays(old.columnAt(column)))) {
                        String place = "the formula in " + sheet.name() + "!" + CellRange.address(column, row);
                        dependencies.noteOwn(cell.child("f").text(), sheet, place);
                    }
                })));
    }

    private void keepCells(String sheet, long firstBelow) {
        CellRange all = withFooter();
        old.objects.forEach((object, what) -> {
            if (object.overlaps(all)) {
                throw inTheWay(sheet, what + " at " + object.text());
            }
        });
        old.around.forEach((row, cells) -> cells.forEach((column, cell) -> {
            if (!all.contains(column, row)) {
                keep(column, row, cell);
            } else if (XmlRows.isFilled(cell)) {
                throw inTheWay(sheet, "the cell " + CellRange.address(column, row));
            }
        }));
        old.footer.forEach((row, cells) -> {
            // A total goes with its column. What else lies below the data must not.
            cells.forEach((column, cell) -> {
                if (row >= firstBelow && XmlRows.isFilled(cell) && !cell.has("f") && !keeps(old.columnAt(column))) {
                    throw inTheWay(sheet, "the cell " + CellRange.address(column, row));
                }
            });
            for (int i = 0; i < slots.size(); i++) {
                Slot slot = slots.get(i);
                XmlElement cell = slot.old() == null || isGap(slot) ? null : cells.get(slot.old().position);
                if (cell != null) {
                    keep(area.left() + i, row + area.bottom() - old.data().bottom(), cell);
                }
            }
        });
    }

    private boolean keeps(Column column) {
        return slots.stream().anyMatch(slot -> column.equals(slot.old()) && !isGap(slot));
    }

    private static boolean isGap(Slot slot) {
        return slot.field() < 0 && !slot.calculated();
    }

    private void keep(int column, long row, XmlElement cell) {
        kept.computeIfAbsent(row, unused -> new TreeMap<>()).put(column, cell);
    }

    private DiagnosticException inTheWay(String sheet, String what) {
        return Diagnostic.failed("The rows need " + withFooter().text() + " of the sheet " + Wording.quote(sheet)
                        + ", and " + what + " is in the way.")
                .withHint("Move it, best to another sheet.")
                .error();
    }

    long footerRows() {
        return inPlace ? old.footerRows() : 0;
    }

    CellRange withFooter() {
        return area.withBottom(area.bottom() + footerRows());
    }

    Map<Long, XmlElement> rowFormats() {
        return inPlace ? old.rowFormats : Map.of();
    }

    private void reportLosses(String sheet, Consumer<Diagnostic> receiver) {
        List<String> lost = old.columns.stream()
                .filter(column -> column.hasValues() && !keeps(column))
                .map(column -> column.name.isEmpty() ? CellRange.letters(column.position) : column.name)
                .toList();
        if (!lost.isEmpty()) {
            receiver.accept(Diagnostic.warning("The sheet " + Wording.quote(sheet) + " loses what it had in "
                            + Wording.list(lost) + ", since the rows have no such column.")
                    .withHint("Keep what is typed by hand on another sheet, and look it up by a key."));
        }
        List<String> overwritten = slots.stream()
                .filter(slot ->
                        slot.field() >= 0 && slot.old() != null && slot.old().hasFormulas())
                .map(Slot::name)
                .toList();
        if (!overwritten.isEmpty()) {
            receiver.accept(Diagnostic.warning("Values replace the formulas in " + Wording.list(overwritten)
                    + " of the sheet " + Wording.quote(sheet) + "."));
        }
    }

    /** Says where the sheet is not what the rows are. */
    void report(String sheet, Consumer<Diagnostic> receiver) {
        if (inPlace || old.header.matches() > 0) {
            reportLosses(sheet, receiver);
        }
        List<String> gaps = new ArrayList<>();
        List<Integer> fields = new ArrayList<>();
        for (Slot slot : slots) {
            if (isGap(slot)) {
                gaps.add(slot.name());
            } else if (!slot.calculated()) {
                fields.add(slot.field());
            }
        }
        if (!fields.stream().sorted().toList().equals(fields)) {
            receiver.accept(Diagnostic.note("The sheet " + Wording.quote(sheet)
                    + " keeps the places of the columns that the workbook refers to, so their order is "
                    + Wording.list(slots.stream().map(Slot::name).toList()) + "."));
        }
        if (!gaps.isEmpty()) {
            receiver.accept(Diagnostic.note("The rows lack " + Wording.list(gaps) + ", which the sheet "
                    + Wording.quote(sheet) + " keeps with no values, so that later columns stay in place."));
        }
    }
}
