package dev.pintail.format.workbook;

import dev.pintail.format.CellRange;
import dev.pintail.format.RawRecord;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a range of a sheet, as records. Those above it, and those that the sheet does not store, are blank. */
final class SheetCursor implements RawRecord.Cursor {
    private final SheetRows rows;
    private final CellRange range;
    private final MergedCells merges;
    /** About the rows that have been read. */
    final SheetChecks checks = new SheetChecks();

    private SheetRows.@Nullable Row waiting;
    private long line;

    SheetCursor(SheetRows rows, CellRange range, MergedCells merges) {
        this.rows = rows;
        this.range = range;
        this.merges = merges;
    }

    /** With nothing repeated, which spares a pass through the sheet. */
    static SheetCursor asStored(Workbook workbook, Workbook.Sheet sheet) {
        return new SheetCursor(workbook.rows(sheet, false), CellRange.ALL, new MergedCells(List.of(), false, false));
    }

    @Override
    public @Nullable RawRecord next() {
        SheetRows.Row row = peek();
        if (row == null || line >= range.bottom()) {
            return null;
        }
        long first = line + 1;
        if (row.number() > first) {
            line = Math.min(row.number() - 1L, range.bottom());
            return new RawRecord(first, line, List.of(), List.of());
        }
        waiting = null;
        line = first;
        merges.apply(row);
        if (line < range.top()) {
            return new RawRecord(line, line, List.of(), List.of());
        }
        checks.note(row, range);
        return cells(row);
    }

    private SheetRows.@Nullable Row peek() {
        waiting = waiting == null ? rows.next() : waiting;
        return waiting;
    }

    /** Once all of the range has been read, the row right below it. */
    @Nullable
    RawRecord below() {
        SheetRows.Row row = peek();
        return row != null && row.number() - 1L == range.bottom() ? cells(row) : null;
    }

    private RawRecord cells(SheetRows.Row row) {
        List<String> texts = new ArrayList<>();
        List<@Nullable Object> values = new ArrayList<>();
        int reach = 0;
        for (int column = range.left(); column < Math.min(row.values().size(), range.right() + 1); column++) {
            Object value = row.get(column);
            boolean missing = value instanceof SheetRows.Missing;
            String text = missing ? "n/a" : CellValues.text(value);
            values.add(missing ? null : value);
            texts.add(text);
            reach = text.isBlank() ? reach : texts.size();
        }
        texts.subList(reach, texts.size()).clear();
        values.subList(reach, values.size()).clear();
        return new RawRecord(row.number(), row.number(), texts, values);
    }

    @Override
    public void close() {
        rows.close();
    }
}
