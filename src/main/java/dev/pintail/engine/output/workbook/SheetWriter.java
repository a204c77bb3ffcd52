package dev.pintail.engine.output.workbook;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.output.workbook.ColumnLayout.Slot;
import dev.pintail.format.CellRange;
import dev.pintail.format.workbook.CellFormat;
import dev.pintail.plan.expr.Type;
import java.io.IOException;
import java.io.Writer;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the rows of a sheet: the new data, its calculated columns, and the old cells that stay. */
final class SheetWriter {
    private static final Set<Type.Kind> RIGHT_ALIGNED =
            EnumSet.of(Type.Kind.INTEGER, Type.Kind.DECIMAL, Type.Kind.FLOAT, Type.Kind.DATE, Type.Kind.TIMESTAMP);
    /** What is smaller is left over from binary arithmetic, and is best shown as zero. */
    private static final double RESIDUE = 1e-9;

    private final SheetLayout layout;
    private final SheetData data;
    private final CellWriter cells;
    private final XmlElement root;
    private final List<Slot> slots;
    private final List<String> letters;
    private final int[] headerStyles;
    private final Set<String> longNumbers = new LinkedHashSet<>();
    private final int[] columnStyles;
    /** Null for a column that the step gives no format. */
    private final @Nullable CellFormat[] formats;

    private final double[] smallestShown;
    private final List<SheetTable.Total> totals;
    private final Map<String, String> shownAsZero = new LinkedHashMap<>();
    private long row;

    SheetWriter(SheetLayout layout, SheetData data, SheetTable table, CellStyles styles, boolean from1904) {
        this.layout = layout;
        this.data = data;
        this.root = layout.old().root;
        this.cells = new CellWriter(styles, from1904, root.prefix);
        this.slots = layout.slots();
        this.letters = IntStream.rangeClosed(layout.area().left(), layout.area().right())
                .mapToObj(CellRange::letters)
                .toList();
        List<ExistingSheet.Column> old = layout.old().columns;
        boolean sameKind =
                !old.isEmpty() && (layout.inPlace() || layout.old().header.matches() > 0);
        int newHeader = sameKind ? old.get(old.size() - 1).headerStyle : styles.bold();
        boolean styled = old.stream().anyMatch(column -> styles.isTableHeader(column.headerStyle));
        this.totals = table.totals();
        this.headerStyles = new int[slots.size()];
        this.columnStyles = new int[slots.size()];
        this.formats = new CellFormat[slots.size()];
        this.smallestShown = new double[slots.size()];
        Map<List<Object>, Integer> known = new HashMap<>();
        for (int i = 0; i < slots.size(); i++) {
            Slot slot = slots.get(i);
            headerStyles[i] = slot.old() == null ? newHeader : slot.old().headerStyle;
            if (slot.field() >= 0
                    && ((styled && slot.old() == null) || (table.isNew() && (!sameKind || newHeader == 0)))) {
                boolean right = RIGHT_ALIGNED.contains(
                        data.fields().get(slot.field()).type().kind());
                boolean wraps = slot.name().contains("\n");
                headerStyles[i] =
                        known.computeIfAbsent(List.of(right, wraps), unused -> styles.tableHeader(right, wraps));
            }
            int base = slot.old() == null ? 0 : slot.old().style;
            CellFormat format = table.format(slot).orElse(null);
            formats[i] = format;
            columnStyles[i] = format == null
                    ? base
                    : known.computeIfAbsent(List.of(base, format.code()), unused -> styles.withFormat(base, format));
            smallestShown[i] = format == null ? 0 : format.smallestShown();
        }
    }

    /** Makes the formulas that stay follow the data, and drops their results. Returns whether there are any. */
    boolean updateFormulas(RangeResizer resizes, String sheet, StaleValues stale) {
        layout.kept()
                .forEach((number, kept) -> kept.forEach((column, cell) -> {
                    stale.clear(cell, column, number);
                    if (cell.has("f")) {
                        boolean inFooter = number > layout.area().bottom()
                                && layout.withFooter().contains(column, number);
                        String text = cell.child("f").text();
                        String moved = inFooter ? resizes.inFooter(text, sheet) : resizes.inFormula(text, sheet, false);
                        cell.child("f").setText(moved);
                    }
                }));
        for (Slot slot : slots) {
            ExistingSheet.Column old = slot.old();
            if (old != null && slot.calculated()) {
                for (XmlElement cell : old.formulaCells()) {
                    XmlRows.clearValue(cell);
                    XmlElement formula = cell.child("f");
                    formula.setText(resizes.inFormula(formula.text(), sheet, true));
                }
            }
        }
        return stale.hadFormulas() || slots.stream().anyMatch(Slot::calculated);
    }

    void writeTo(Writer out, Consumer<Diagnostic> notes) throws IOException {
        CellRange area = layout.area();
        TreeSet<Long> others = new TreeSet<>(layout.kept().keySet());
        others.addAll(layout.rowFormats().keySet());
        for (long number : others.headSet(area.top())) {
            writeRow(out, number, null);
        }
        row = area.top();
        writeRow(out, row, Collections.unmodifiableList(data.columns()));
        data.rows().forEach(data.count(), values -> {
            writeRow(out, ++row, values);
            addToTotals(values);
        });
        totals.forEach(SheetTable.Total::finish);
        if (data.count() == 0 && layout.inPlace()) {
            writeRow(out, ++row, Collections.nCopies(data.columns().size(), null));
        }
        for (long number : others.tailSet(row, false)) {
            writeRow(out, number, null);
        }
        shownAsZero.forEach((column, value) -> notes.accept(Diagnostic.note("The format of " + Wording.quote(column)
                        + " shows " + value + " as zero. The cell holds the exact value.")
                .withHint("Give the column more decimals if that matters.")
                .inOption("formats")));
        if (!longNumbers.isEmpty()) {
            notes.accept(Diagnostic.warning("Numbers of more than 15 digits in " + Wording.list(longNumbers)
                            + " are written as text, which keeps every digit but which a spreadsheet's SUM leaves out.")
                    .withHint("If they are amounts, round them first. If they are ids, make them text."));
        }
    }

    private void addToTotals(List<@Nullable Object> values) {
        for (SheetTable.Total total : totals) {
            Object value = values.get(total.field());
            if (value != null && total.value().needsNumbers() && cells.isText(value)) {
                throw Diagnostic.failed("The total of "
                                + Wording.quote(data.fields().get(total.field()).name()) + " would leave out "
                                + CellWriter.text(value) + " in row "
                                + (row - layout.area().top()) + ", which a cell can hold only as text.")
                        .withHint("Round it to 15 digits or replace it first, or give the column no total.")
                        .error();
            }
            total.value().add(value);
        }
    }

    /** @param values null for a row with no data */
    private void writeRow(Writer out, long number, @Nullable List<@Nullable Object> values) throws IOException {
        XmlElement format = layout.rowFormats().get(number);
        XmlElement element = (format == null ? root.create("row") : format).set("r", number);
        NavigableMap<Integer, XmlElement> kept = layout.kept().getOrDefault(number, Collections.emptyNavigableMap());
        element.writeStart(out);
        writeKept(out, number, kept.headMap(layout.area().left(), false));
        for (int i = 0; values != null && i < slots.size(); i++) {
            writeCell(out, number, i, values);
        }
        writeKept(out, number, kept.tailMap(layout.area().left(), true));
        element.writeEnd(out);
    }

    private static void writeKept(Writer out, long number, Map<Integer, XmlElement> kept) throws IOException {
        for (Map.Entry<Integer, XmlElement> cell : kept.entrySet()) {
            write(out, cell.getValue(), CellRange.address(cell.getKey(), number), text -> text);
        }
    }

    private static void write(Writer out, XmlElement stored, String address, UnaryOperator<String> change)
            throws IOException {
        XmlElement cell = stored.copy().set("r", address);
        cell.first("f").ifPresent(formula -> {
            formula.setText(change.apply(formula.text()));
            // An array formula in one cell names that cell.
            if (!formula.get("ref").isEmpty() && !formula.get("ref").contains(":")) {
                formula.set("ref", address);
            }
        });
        cell.write(out);
    }

    private void writeCell(Writer out, long number, int index, List<@Nullable Object> values) throws IOException {
        Slot slot = slots.get(index);
        ExistingSheet.Column old = slot.old();
        long top = layout.area().top();
        if (number == top) {
            CellWriter.requireFit(slot.name(), slot.name(), 0);
            cells.write(out, letters.get(index), number, headerStyles[index], false, slot.name());
        } else if (old != null && slot.calculated()) {
            boolean first = number == top + 1 || old.formula == null;
            long distance = number - (first ? top + 1 : old.formulaRow);
            XmlElement formula = first ? old.firstFormula : old.formula;
            if (formula != null) {
                write(out, formula, letters.get(index) + number, text -> Formula.copied(text, 0, distance));
            }
        } else if (slot.field() >= 0) {
            Object value = values.get(slot.field());
            CellWriter.requireFit(value, slot.name(), number - top);
            if (old != null && old.needsNumbers != null && value != null && cells.isText(value)) {
                String hint = value instanceof String
                        ? "Convert it first, with convertnumbers or convertdates."
                        : "A cell holds 15 digits, and no date before its calendar starts. Round or replace the value first.";
                String shown = Wording.quote(CellWriter.text(value)) + " in row " + (number - top);
                throw Diagnostic.failed("Column " + Wording.quote(slot.name()) + " would be the text " + shown
                                + ". The sheet " + Wording.quote(data.sheet()) + " has numbers or dates there, and "
                                + old.needsNumbers + " would pass over text.")
                        .withHint(hint)
                        .error();
            } else if (CellWriter.isLongNumber(value)) {
                longNumbers.add(slot.name());
            }
            if (smallestShown[index] > 0 && value instanceof Number amount) {
                double size = Math.abs(amount.doubleValue());
                if (size < smallestShown[index] && size > RESIDUE) {
                    shownAsZero.putIfAbsent(slot.name(), CellWriter.text(value));
                }
            }
            cells.write(out, letters.get(index), number, columnStyles[index], formats[index] != null, value);
        }
    }
}
