package dev.pintail.engine.output.workbook;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.output.workbook.WorkbookModel.Sheet;
import dev.pintail.format.CellRange;
import dev.pintail.format.workbook.RawWorkbook;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where the old rows under a plain header end, by the blank rows among them and by the workbook's own ranges. */
final class DataEndDetector {
    private static final Pattern TOTAL =
            Pattern.compile("(?i)((grand |sub-?)?totals?|sum|summe|gesamt|totaal|totale):?");

    private final ExistingHeader header;
    private final RawWorkbook stored;
    private final Sheet sheet;
    private final Set<CellRange> used;
    private final List<Row> rows = new ArrayList<>();
    private final double[] sums;

    /** The bottoms of the ranges that start with the data. */
    private final BitSet ends = new BitSet();

    /** The rows to which a formula two or more rows further down refers by itself, as a closing balance does. */
    private final BitSet quoted = new BitSet();

    private long lastRowBeside;
    private long lastSummary;

    /** How many of the rows are data. */
    private int count;

    /**
     * A row with something under the header.
     *
     * @param typed the number of its cells that are no formulas
     * @param numbers a bit for each column with a typed number; texts likewise
     * @param total its label, if it is a total that was typed
     */
    private record Row(
            int number,
            int typed,
            BitSet numbers,
            BitSet texts,
            @Nullable String total) {}

    DataEndDetector(WorkbookModel book, Sheet sheet, RawWorkbook stored, ExistingHeader header, SheetUsage usage) {
        this.header = header;
        this.stored = stored;
        this.sheet = sheet;
        this.used = new HashSet<>(usage.areas());
        this.sums = new double[header.names().size()];
        if (header.table().isPresent() || header.names().isEmpty()) {
            return;
        }
        List<CellRange> objects = sheet.objectAreas();
        objects.removeIf(area -> area.top() <= header.row() || !isUnderHeader(area));
        XmlRows.read(book.parts, sheet.part(), row -> {
            take(row);
            return objects.stream().noneMatch(area -> area.top() <= row.number());
        });
        rows.removeIf(row -> objects.stream().anyMatch(area -> area.top() <= row.number));
        used.removeIf(area -> !isUnderHeader(area) || area.bottom() <= header.row());
        used.stream()
                .filter(area -> startsWithData(area) && area.bottom() > area.top())
                .forEach(area -> ends.set((int) area.bottom()));
        while (count < rows.size() && continuesData()) {
            count++;
        }
        leaveOutFootnotes();
    }

    private boolean isUnderHeader(CellRange area) {
        return area.left() <= header.right() && area.right() >= header.left();
    }

    private boolean startsWithData(CellRange area) {
        return area.top() <= header.row() + 1;
    }

    /** Also of a cell with nothing but spaces. */
    boolean isBlank(XmlElement cell) {
        return !cell.has("f") && ExistingHeader.text(cell, stored).isBlank();
    }

    private void take(XmlRows.Row row) {
        BitSet numbers = new BitSet();
        BitSet texts = new BitSet();
        boolean filled = false;
        boolean addsUp = rows.size() > 1;
        String label = "";
        boolean calculates = false;
        for (Map.Entry<Integer, XmlElement> each : row.cells().entrySet()) {
            XmlElement cell = each.getValue();
            int index = each.getKey() - header.left();
            calculates |=
                    cell.first("f").filter(f -> noteRanges(f, row.number())).isPresent();
            if (row.number() <= header.row() || isBlank(cell)) {
                continue;
            } else if (index < 0 || index >= sums.length) {
                lastRowBeside = row.number();
                continue;
            }
            filled = true;
            if (cell.has("f")) {
                continue;
            }
            String text = ExistingHeader.text(cell, stored).strip();
            if (XmlRows.isNumber(cell) && cell.has("v")) {
                double value = Double.parseDouble(text);
                addsUp &= value != 0 && Math.abs(value - sums[index]) <= Math.abs(value) * 1e-9;
                sums[index] += value;
                numbers.set(index);
            } else {
                label = texts.isEmpty() ? text : label;
                texts.set(index);
            }
        }
        if (filled) {
            int typed = numbers.cardinality() + texts.cardinality();
            boolean total = !calculates
                    && !numbers.isEmpty()
                    && (TOTAL.matcher(label).matches() || (addsUp && typed < rows.get(0).typed));
            rows.add(new Row(row.number(), typed, numbers, texts, total ? label : null));
        }
    }

    /** Returns whether the formula takes rows above its own. */
    private boolean noteRanges(XmlElement formula, int row) {
        boolean above = false;
        for (Formula.Reference reference : Formula.parse(formula.text()).references()) {
            CellRange area = reference.area();
            if (reference.sheetFrom(sheet.key()).equals(sheet.key()) && isUnderHeader(area)) {
                boolean endsAbove = area.bottom() < row && area.bottom() > header.row();
                above |= endsAbove;
                if (!reference.isRange() && area.top() < row - 1) {
                    quoted.set((int) area.top());
                }
                if (reference.isRange() ? area.bottom() != row : reference.to().fixedRow()) {
                    used.add(area);
                }
                if (endsAbove && reference.isRange() && startsWithData(area)) {
                    lastSummary = row;
                }
            }
        }
        return above;
    }

    private long lastRow() {
        return count == 0 ? header.row() : rows.get(count - 1).number;
    }

    /** A blank row ends the data, unless a range or the look of the next row says otherwise. */
    private boolean continuesData() {
        Row next = rows.get(count);
        if (next.number == lastRow() + 1) {
            return true;
        }
        int last = count;
        while (last + 1 < rows.size() && rows.get(last + 1).number == rows.get(last).number + 1) {
            last++;
        }
        if (count > 0 && !ends.get((int) lastRow(), next.number).isEmpty()) {
            return ends.get(rows.get(last).number) && looksLikeData(next);
        } else if (rows.subList(last, rows.size()).stream().anyMatch(row -> ends.get(row.number))) {
            return true;
        }
        Predicate<CellRange> separates =
                area -> count == 0 ? area.bottom() < next.number : area.top() > lastRow() && area.top() <= next.number;
        return looksLikeData(next) && used.stream().noneMatch(separates);
    }

    private boolean looksLikeData(Row row) {
        if (count == 0) {
            return row.typed * 2 > sums.length;
        }
        BitSet strayTexts = (BitSet) row.texts.clone();
        rows.subList(0, count).forEach(each -> strayTexts.andNot(each.texts));
        return strayTexts.isEmpty() && row.typed >= fewestTyped(count);
    }

    private int fewestTyped(int first) {
        return rows.subList(0, first).stream().mapToInt(Row::typed).min().orElse(0);
    }

    /** Rows with no typed number, such as a source line, may follow the end of a range with no blank row. */
    private void leaveOutFootnotes() {
        int most = 0;
        for (int i = count - 1; i > 0 && rows.get(i).numbers.isEmpty(); i--) {
            most = Math.max(most, rows.get(i).typed);
            if (most > 0 && ends.get(rows.get(i).number)) {
                return;
            } else if (ends.get(rows.get(i - 1).number) && most < fewestTyped(i)) {
                count = i;
                return;
            }
        }
    }

    /** The first row with something that is not data. */
    long firstBelow() {
        return count < rows.size() ? rows.get(count).number : Formula.LAST_ROW + 1L;
    }

    /** Whether what lies below moves with the end of the data. It stays if it can, and never moves in part. */
    boolean movesBelow(long newRows) {
        boolean mustMove = quoted.get((int) lastRow()) || header.row() + newRows + 1 >= firstBelow();
        return count < rows.size() && (lastSummary >= firstBelow() || (mustMove && lastRowBeside < firstBelow()));
    }

    /** Stops if the old rows cannot be told from other cells, or a typed total would be out of date. */
    void requireClear(SheetData data) {
        for (Row row : rows.subList(Math.max(0, count - 1), Math.min(rows.size(), count + 1))) {
            if (row.total != null && !ends.get(row.number) && !isWrittenAgain(row, data)) {
                throw failure(row, "is a total that was typed in, so it would not follow the new rows.")
                        .withHint("Make it a formula, such as SUM over the rows above, or delete it.")
                        .error();
            }
        }
        for (CellRange area : used) {
            boolean spansRows = area.bottom() > area.top() && area.bottom() >= lastRow();
            if (count > 0 && spansRows && !startsWithData(area) && area.top() == rows.get(0).number) {
                throw failure(rows.get(0), "starts the range " + area.text() + ", but the new rows start higher up.")
                        .withHint("Delete the blank rows under the header.")
                        .error();
            }
            boolean open = startsWithData(area) && ends.previousSetBit((int) firstBelow() - 1) < lastRow();
            for (Row row : open ? rows.subList(count, rows.size()) : List.<Row>of()) {
                int column = row.numbers.nextSetBit(Math.max(0, area.left() - header.left()));
                if (column >= 0
                        && area.contains(header.left() + column, row.number)
                        && used.stream().noneMatch(own -> own.top() >= firstBelow() && own.top() <= row.number)) {
                    throw failure(row, "comes after a blank row, and it is not clear whether it is old data.")
                            .withHint("If it is, delete the blank row. If not, move it to another sheet.")
                            .error();
                }
            }
        }
    }

    /** Whether the new rows bring their own total, and whatever takes the old one will find it. */
    private boolean isWrittenAgain(Row total, SheetData data) {
        if (total.number > lastRow()) {
            return false;
        }
        boolean[] found = {false};
        try {
            data.rows().forEach(data.count(), row -> {
                found[0] = row.stream()
                        .anyMatch(value -> Objects.requireNonNullElse(value, "").equals(total.total));
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return found[0]
                && (total.number == header.row() + data.count()
                        || used.stream()
                                .noneMatch(area -> area.top() == total.number || area.bottom() == total.number - 1));
    }

    private Diagnostic failure(Row row, String problem) {
        return Diagnostic.failed("Row " + row.number + " of the sheet " + Wording.quote(sheet.name()) + " " + problem);
    }
}
