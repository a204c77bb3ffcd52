package dev.pintail.engine.output.workbook;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.output.sheet.ColumnTotal;
import dev.pintail.format.CellRange;
import dev.pintail.format.workbook.CellFormat;
import dev.pintail.format.workbook.OpenXml;
import dev.pintail.plan.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Gives a written sheet its Excel table, and that table the total row which the step asks for. */
final class SheetTable {
    private static final String LABEL = "Total";

    private final SheetLayout layout;
    private final SheetData data;
    private final CellStyles styles;
    private final long totalRow;
    private final List<Total> totals = new ArrayList<>();
    private boolean created;

    /** @param cell in the total row; it gets its formula once the rows have been written */
    record Total(int field, ColumnTotal value, String formula, XmlElement cell) {
        void finish() {
            String result = value.result();
            cell.add("f").setText(formula);
            (result.startsWith("#") ? cell.set("t", "e") : cell).add("v").setText(result);
        }
    }

    SheetTable(SheetLayout layout, SheetData data, CellStyles styles) {
        this.layout = layout;
        this.data = data;
        this.styles = styles;
        this.totalRow = layout.area().bottom() + 1;
    }

    List<Total> totals() {
        return totals;
    }

    boolean isNew() {
        return created;
    }

    /**
     * @param part the sheet's
     * @param usage what the workbook uses of the sheet
     * @param exclusive whether nothing but the table itself uses it
     */
    void place(WorkbookModel book, String part, SheetUsage usage, boolean exclusive, Consumer<Diagnostic> notes) {
        boolean wantsTotals = !data.options().totals().isEmpty();
        Optional<XmlElement> table = layout.old().header.table().map(WorkbookModel.Table::root);
        if (table.isEmpty() && !layout.inPlace() && data.options().table()) {
            table = create(book, part, notes);
        } else if (table.isEmpty() && wantsTotals) {
            throw refusal(
                    "has no Excel table, and the workbook refers to its cells.",
                    "Format its rows as a table in Excel, or write no total row.");
        }
        if (table.isEmpty()) {
            return;
        }
        boolean ownTotals = table.get().get("comment").equals(OpenXml.OWN_TOTALS)
                && table.get().number("totalsRowCount", 0) > 0;
        if (ownTotals && exclusive) {
            clearOwnTotals(table.get());
        } else if (ownTotals && !wantsTotals) {
            notes.accept(Diagnostic.note("The sheet " + Wording.quote(data.sheet())
                            + " keeps its total row, since formulas may refer to it.")
                    .withHint("Turn off Total Row in Excel's Table Design tab."));
        }
        if (wantsTotals) {
            if (table.get().number("totalsRowCount", 0) == 0) {
                addRow(table.get(), usage);
            }
            fillRow(table.get());
        }
    }

    private DiagnosticException refusal(String problem, String hint) {
        return Diagnostic.failed("A total row cannot be added to the sheet " + Wording.quote(data.sheet()) + ", which "
                        + problem)
                .withHint(hint)
                .inOption("total_row")
                .error();
    }

    private Optional<XmlElement> create(WorkbookModel book, String part, Consumer<Diagnostic> notes) {
        List<String> names = data.columns();
        Optional<String> unfit = SheetSettings.unfitForTable(names);
        if (unfit.isPresent() && !data.options().totals().isEmpty()) {
            throw refusal("needs an Excel table for it. A table " + unfit.get(), "Rename the column first.");
        } else if (unfit.isPresent()) {
            notes.accept(Diagnostic.note(
                    "The sheet " + Wording.quote(data.sheet()) + " gets no Excel table, which " + unfit.get()));
            return Optional.empty();
        }
        created = true;
        // Excel refuses a sheet's own filter over a table.
        layout.old().root.removeIf(child -> child.is("autoFilter"));
        XmlElement table = book.addTable(part, layout.old().root)
                .set("ref", layout.area().text())
                .set("totalsRowShown", 0);
        table.add("autoFilter").set("ref", layout.area().text());
        XmlElement list = table.add("tableColumns").set("count", names.size());
        for (int i = 0; i < names.size(); i++) {
            list.add("tableColumn").set("id", i + 1).set("name", SheetSettings.tableColumnName(names.get(i)));
        }
        XmlElement style = table.add("tableStyleInfo").set("name", "TableStyleMedium2");
        style.set("showFirstColumn", 0)
                .set("showLastColumn", 0)
                .set("showRowStripes", 1)
                .set("showColumnStripes", 0);
        return Optional.of(table);
    }

    private NavigableMap<Integer, XmlElement> cells() {
        return layout.kept().computeIfAbsent(totalRow, unused -> new TreeMap<>());
    }

    /** Empties the cells that an earlier run wrote. The row goes if it is not wanted and has nothing that was typed in. */
    private void clearOwnTotals(XmlElement table) {
        List<XmlElement> columns = table.child("tableColumns").all("tableColumn");
        Map<Integer, XmlElement> row =
                cells().subMap(layout.area().left(), layout.area().right() + 1);
        row.forEach((position, cell) -> {
            XmlElement column = columns.get(position - layout.area().left());
            boolean own = cell.first("f")
                    .filter(formula -> formula.text().matches("(?s)SUBTOTAL\\(10\\d,[^,(]*(\\[.*])?\\)"))
                    .isPresent();
            if (own || column.get("totalsRowLabel").equals(LABEL)) {
                clear(column, cell);
            }
        });
        if (data.options().totals().isEmpty() && row.values().stream().noneMatch(XmlRows::isFilled)) {
            row.clear();
            table.unset("totalsRowCount", "comment")
                    .set("totalsRowShown", 0)
                    .set("ref", layout.area().text());
        }
        layout.kept().values().removeIf(Map::isEmpty);
    }

    private static void clear(XmlElement column, XmlElement cell) {
        column.unset("totalsRowFunction", "totalsRowLabel").removeIf(child -> child.is("totalsRowFormula"));
        cell.unset("t", "vm", "cm").removeIf(child -> true);
    }

    private void addRow(XmlElement table, SheetUsage usage) {
        CellRange row =
                new CellRange(layout.area().left(), totalRow, layout.area().right(), totalRow);
        if (totalRow > Formula.LAST_ROW) {
            throw refusal("is full.", "Write fewer rows to a sheet.");
        }
        boolean taken =
                cells().subMap(row.left(), row.right() + 1).values().stream().anyMatch(XmlRows::isFilled);
        if (taken || (layout.inPlace() && layout.old().objects.keySet().stream().anyMatch(row::overlaps))) {
            throw refusal("has something else in " + row.text() + ".", "Move that, best to another sheet.");
        }
        for (CellRange area : usage.areas()) {
            if (area.overlaps(row) && area.bottom() > layout.old().data().bottom()) {
                throw refusal(
                        "the workbook uses down to row " + area.bottom()
                                + ", so that the total would be counted as data.",
                        "Refer to the table's columns, as in " + table.get("displayName")
                                + "[Amount], or write no total row.");
            }
        }
        layout.old().root.first("mergeCells").ifPresent(merges -> {
            if (merges.all("mergeCell").stream()
                    .anyMatch(merge -> Formula.area(merge.get("ref")).overlaps(row))) {
                throw refusal("has merged cells in " + row.text() + ".", "Unmerge them.");
            }
        });
        cells().subMap(row.left(), row.right() + 1).clear();
        // A table remembers the functions of a total row that was turned off.
        table.find("tableColumn").forEach(column -> clear(column, table.create("c")));
        table.unset("totalsRowShown")
                .set("totalsRowCount", 1)
                .set("ref", layout.area().withBottom(totalRow).text());
        if (table.get("comment").isEmpty()) {
            table.set("comment", OpenXml.OWN_TOTALS);
        }
    }

    private void fillRow(XmlElement table) {
        List<XmlElement> columns = table.child("tableColumns").all("tableColumn");
        for (int i = 0; i < columns.size(); i++) {
            ColumnLayout.Slot slot = layout.slots().get(i);
            int position = layout.area().left() + i;
            XmlElement cell = cells().computeIfAbsent(
                            position,
                            unused -> layout.old()
                                    .root
                                    .create("c")
                                    .set("s", styles.total(slot.old() == null ? 0 : slot.old().style)));
            XmlElement column = columns.get(i);
            Optional<Output.Sheet.Total> function = data.total(slot.field());
            if (function.isPresent()) {
                clear(column, cell);
                cell.set("s", style(cell.number("s", 0), i, function.get()));
                ColumnTotal value = new ColumnTotal(function.get());
                Optional<String> named = reference(table, slot.name());
                String formula = "SUBTOTAL(" + value.number() + ","
                        + named.orElse(new CellRange(position, layout.area().top() + 1, position, totalRow - 1).text())
                        + ")";
                column.set(
                        "totalsRowFunction",
                        named.isPresent() ? function.get().name().toLowerCase(Locale.ROOT) : "custom");
                if (named.isEmpty()) {
                    column.child("totalsRowFormula", "xmlColumnPr", "extLst").setText(formula);
                }
                totals.add(new Total(slot.field(), value, formula, cell));
            } else if (i == 0 && !XmlRows.isFilled(cell)) {
                column.set("totalsRowLabel", LABEL);
                cell.set("t", "inlineStr").add("is").add("t").setText(LABEL);
            }
        }
    }

    private int style(int base, int slot, Output.Sheet.Total function) {
        if (function == Output.Sheet.Total.COUNT) {
            return styles.withFormat(base, CellFormat.number(0, true));
        }
        Optional<CellFormat> format = format(layout.slots().get(slot));
        if (format.isEmpty()) {
            return base;
        }
        boolean needsPlaces = function == Output.Sheet.Total.AVERAGE
                && format.get().hasPlaces()
                && format.get().places() == 0;
        return styles.withFormat(base, needsPlaces ? format.get().withPlaces(1) : format.get());
    }

    /** The format that the step gives a column. One that it only proposes yields to what the user has set in the sheet. */
    Optional<CellFormat> format(ColumnLayout.Slot slot) {
        ExistingSheet.Column old = slot.old();
        boolean free = old == null
                || styles.hasOwnFormat(old.style)
                || (styles.isGeneral(old.style) && (created || !old.isNumeric()));
        return data.format(slot.field())
                .filter(format -> free
                        || data.options()
                                .chosen()
                                .contains(data.fields().get(slot.field()).name()));
    }

    /** A structured reference. Empty for a name that spreadsheets do not spell alike in one. */
    private static Optional<String> reference(XmlElement table, String name) {
        boolean plain = name.equals(name.strip())
                && !name.matches("(?s).*[\\[\\]#'@\"].*")
                && SheetSettings.tableColumnName(name).equals(name);
        return plain ? Optional.of(table.get("displayName") + "[" + name + "]") : Optional.empty();
    }
}
