package dev.pintail.engine.output.workbook;

import dev.pintail.engine.output.workbook.Formula.Reference;
import dev.pintail.engine.output.workbook.WorkbookModel.Sheet;
import dev.pintail.format.CellRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a sheet holds before it is replaced: its data, the footer below that, and the cells around them. */
final class ExistingSheet {
    final ExistingHeader header;
    final List<Column> columns = new ArrayList<>();
    final NavigableMap<Long, NavigableMap<Integer, XmlElement>> around = new TreeMap<>();
    /** By row and column. */
    final NavigableMap<Long, NavigableMap<Integer, XmlElement>> footer = new TreeMap<>();
    /** The row elements, without cells, whose height and style may stay. */
    final Map<Long, XmlElement> rowFormats = new HashMap<>();

    /** The other tables and the pivot tables, in words. */
    final Map<CellRange, String> objects = new LinkedHashMap<>();

    private final Map<String, SharedFormula> shared = new HashMap<>();
    /** The sheet without its rows. */
    final XmlElement root;

    private long lastRow;

    /** The last row that the data or its footer may have. */
    private long limit = Formula.LAST_ROW;

    private record SharedFormula(String text, int column, int row) {}

    /** A column of the old data. */
    static final class Column {
        final String name;
        final int position;
        int headerStyle;
        int style;

        /** The cell in the first row, if it has a formula. It may differ from the others, as in a running total. */
        @Nullable
        XmlElement firstFormula;

        /** The next cell with a formula, and its row. */
        @Nullable
        XmlElement formula;

        long formulaRow;

        /** What calculates with its cells, if they are all numbers or dates. */
        @Nullable
        String needsNumbers;

        private boolean hasNumbers;
        private boolean hasOthers;
        private long formulas;
        private long lastFormulaRow;
        private boolean irregular;
        private boolean startsFilled;

        private Column(String name, int position) {
            this.name = name;
            this.position = position;
        }

        boolean isNumeric() {
            return hasNumbers && !hasOthers;
        }

        boolean hasValues() {
            return hasNumbers || hasOthers;
        }

        boolean hasFormulas() {
            return formulas > 0;
        }

        /** Those of {@link #firstFormula} and {@link #formula} that it has. */
        List<XmlElement> formulaCells() {
            return Stream.of(firstFormula, formula).filter(Objects::nonNull).toList();
        }

        /** Whether the first row does not give the formula of the others. */
        boolean startsDifferently() {
            return formula != null
                    && (firstFormula == null
                            || !Formula.copied(firstFormula.child("f").text(), 0, 1)
                                    .equals(formula.child("f").text()));
        }
    }

    /** A sheet that is not there yet. */
    ExistingSheet(XmlElement root) {
        this.header = ExistingHeader.NONE;
        this.root = root;
        this.lastRow = header.row() + 1;
    }

    ExistingSheet(WorkbookModel book, Sheet sheet, ExistingHeader header, DataEndDetector end, long newRows) {
        this.header = header;
        for (String name : header.names()) {
            columns.add(new Column(name, header.left() + columns.size()));
        }
        sheet.pivots().forEach(pivot -> objects.put(pivot.area(), "a pivot table"));
        sheet.tables().stream()
                .filter(table -> !header.table().equals(Optional.of(table)))
                .forEach(table -> objects.put(table.area(), "the table " + table.name()));
        this.lastRow = header.row() + 1;
        if (header.table().isPresent()) {
            limit = header.table().get().area().bottom();
            lastRow = Math.max(lastRow, limit - header.table().get().root().number("totalsRowCount", 0));
        }
        for (CellRange object : objects.keySet()) {
            if (object.sharesColumns(data()) && object.top() > header.row()) {
                limit = Math.min(limit, object.top() - 1);
            }
        }
        boolean movesBelow = end.movesBelow(newRows);
        this.root = XmlRows.read(book.parts, sheet.part(), row -> {
            if (header.table().isEmpty() && row.number() > header.row()) {
                row.cells().subMap(header.left(), header.right() + 1).values().stream()
                        .filter(end::isBlank)
                        .forEach(XmlRows::clearValue);
            }
            take(row, sheet, row.number() >= end.firstBelow(), movesBelow);
            return true;
        });
    }

    private void take(XmlRows.Row row, Sheet sheet, boolean below, boolean movesBelow) {
        long number = row.number();
        row.cells().forEach((column, cell) -> unshare(cell, column, row.number()));
        boolean within = number >= header.row() && number <= limit && (!below || movesBelow || !footer.isEmpty());
        boolean inFooter = within
                && (header.table().isPresent() ? number > lastRow : below || !footer.isEmpty() || isTotal(row, sheet));
        row.cells().forEach((column, cell) -> {
            if (!within || column < header.left() || column > header.right()) {
                if (XmlRows.isFilled(cell) || cell.number("s", 0) != 0) {
                    around.computeIfAbsent(number, unused -> new TreeMap<>()).put(column, cell);
                }
            } else if (inFooter) {
                if (XmlRows.isFilled(cell) || footer.isEmpty() || footer.containsKey(number)) {
                    footer.computeIfAbsent(number, unused -> new TreeMap<>()).put(column, cell);
                }
            } else {
                takeData(columnAt(column), cell, number);
            }
        });
        if (number <= header.row() || !within || around.containsKey(number)) {
            row.element().unset("spans").removeIf(child -> true);
            rowFormats.put(
                    number, number > header.row() && within ? row.element().unset("hidden") : row.element());
        }
    }

    /** Gives the cell its own text, since the cell whose formula it shares may go. */
    private void unshare(XmlElement cell, int column, int row) {
        cell.first("f").filter(formula -> formula.get("t").equals("shared")).ifPresent(formula -> {
            SharedFormula first =
                    shared.computeIfAbsent(formula.get("si"), unused -> new SharedFormula(formula.text(), column, row));
            formula.unset("t", "si", "ref").setText(Formula.copied(first.text, column - first.column, row - first.row));
        });
    }

    /** Whether a formula in the row takes in the rows of data above it, and is not one of a column of formulas. */
    private boolean isTotal(XmlRows.Row row, Sheet sheet) {
        for (Column column : row.number() > header.row() + 1 ? columns : List.<Column>of()) {
            XmlElement cell = row.cells().get(column.position);
            if (cell == null || !cell.has("f")) {
                continue;
            }
            List<Reference> references = Formula.parse(cell.child("f").text()).references();
            if (!column.hasFormulas() && namesRowsAbove(references, column, row.number())) {
                return true;
            }
            for (Reference reference : references) {
                CellRange area = reference.area();
                boolean ownColumn = area.contains(column.position, header.row() + 1);
                boolean local = reference.sheetFrom(sheet.key()).equals(sheet.key());
                boolean spansData =
                        area.top() <= header.row() + 1 && area.bottom() >= lastRow && area.bottom() < row.number();
                if (reference.isRange() && local && spansData && (ownColumn || !column.hasFormulas())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** As in C2+C3+C4. */
    private boolean namesRowsAbove(List<Reference> references, Column column, long row) {
        return row > header.row() + 2
                && LongStream.range(header.row() + 1, row)
                        .allMatch(above -> references.stream()
                                .anyMatch(each -> each.sheet().isEmpty()
                                        && !each.isRange()
                                        && each.area().contains(column.position, above)));
    }

    private void takeData(Column column, XmlElement cell, long row) {
        if (row == header.row()) {
            column.headerStyle = cell.number("s", 0);
            return;
        } else if (row == header.row() + 1) {
            column.style = cell.number("s", 0);
            column.startsFilled = XmlRows.isFilled(cell);
        }
        if (XmlRows.isFilled(cell)) {
            lastRow = Math.max(lastRow, row);
            boolean number = XmlRows.isNumber(cell) || cell.get("t").equals("d");
            column.hasNumbers |= number && cell.has("v");
            column.hasOthers |= !number;
        }
        if (!cell.has("f")) {
            return;
        }
        column.formulas++;
        column.lastFormulaRow = row;
        column.irregular |= cell.child("f").get("ref").contains(":");
        if (row == header.row() + 1) {
            column.firstFormula = cell;
        } else if (column.formula == null) {
            column.formula = cell;
            column.formulaRow = row;
        } else if (!column.irregular) {
            column.irregular = !Formula.copied(column.formula.child("f").text(), 0, row - column.formulaRow)
                    .equals(cell.child("f").text());
        }
    }

    /** Whether one formula has been filled down the column, with no other value among its cells. The first may be blank. */
    boolean isCalculated(Column column) {
        long rows = lastRow - header.row() - (column.startsFilled ? 0 : 1);
        return column.hasFormulas() && !column.irregular && column.lastFormulaRow == lastRow && column.formulas == rows;
    }

    Column columnAt(int position) {
        return columns.get(position - header.left());
    }

    /** The header and the rows, of which there is always one, as in an Excel table. */
    CellRange data() {
        return new CellRange(header.left(), header.row(), header.right(), lastRow);
    }

    CellRange withFooter() {
        return data().withBottom(lastRow + footerRows());
    }

    /** With the blank rows above it. */
    long footerRows() {
        if (header.table().isPresent()) {
            return Math.max(0, header.table().get().area().bottom() - lastRow);
        }
        return footer.isEmpty() ? 0 : footer.lastKey() - lastRow;
    }
}
