package dev.pintail.format;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** An open workbook, and the rows of one of its sheets. */
final class SheetCursor implements Cells.Cursor {
    private static final int OVERLAP = 100;

    private final Content content;
    private final ReadableWorkbook workbook;
    private final SheetCells cells;
    private Iterator<Row> rows = Collections.emptyIterator();
    private CellRange range = CellRange.ALL;
    private @Nullable Row waiting;
    private long line;
    private long withoutValue;
    private String firstWithoutValue = "";

    private interface Access<T> {
        T get() throws IOException;
    }

    /** @param strict what {@link #inspect} has said */
    SheetCursor(Content content, boolean strict) {
        this.content = content;
        ReadingOptions options = new ReadingOptions(true, false);
        this.workbook = guarded(content, () -> {
            if (!content.isPacked() && !strict) {
                return new ReadableWorkbook(content.file().path().toFile(), options);
            }
            try (InputStream bytes = strict ? StrictWorkbook.respelt(content) : content.open()) {
                return new ReadableWorkbook(bytes, options);
            }
        });
        this.cells = new SheetCells(workbook.isDate1904());
    }

    /** Refuses a workbook that unpacks past the limit, and says whether it is a {@link StrictWorkbook}. */
    static boolean inspect(Content content) {
        AtomicBoolean strict = new AtomicBoolean();
        byte[] buffer = new byte[1 << 16];
        return guarded(content, () -> {
            content.forEachPart((name, bytes) -> {
                String seen = "";
                for (int count = bytes.read(buffer, 0, buffer.length);
                        count >= 0;
                        count = bytes.read(buffer, 0, buffer.length)) {
                    seen = seen.substring(Math.max(0, seen.length() - OVERLAP))
                            + new String(buffer, 0, count, StandardCharsets.ISO_8859_1);
                    strict.compareAndSet(false, StrictWorkbook.showsIn(name, seen));
                }
            });
            return strict.get();
        });
    }

    /** The library answers a damaged file with exceptions of any kind. */
    private static <T> T guarded(Content content, Access<T> access) {
        try {
            return access.get();
        } catch (DiagnosticException e) {
            throw e;
        } catch (FileSystemException e) {
            throw content.unreadable(e);
        } catch (IOException | RuntimeException e) {
            throw content.failure("is no .xlsx workbook, or is damaged or protected by a password.")
                    .withHint("Open it in a spreadsheet, and save it as .xlsx.")
                    .error();
        }
    }

    List<String> sheets(boolean hiddenToo) {
        return workbook.getSheets()
                .filter(sheet -> hiddenToo || sheet.getVisibility() == SheetVisibility.VISIBLE)
                .map(Sheet::getName)
                .toList();
    }

    SheetCursor at(String sheet, CellRange wanted) {
        rows = guarded(
                content,
                () -> workbook.findSheet(sheet).orElseThrow().openStream().iterator());
        range = wanted;
        waiting = null;
        line = 0;
        withoutValue = 0;
        return this;
    }

    @Override
    public @Nullable Cells next() {
        Row row = waiting != null
                ? waiting
                : guarded(content, () -> Optional.ofNullable(rows.hasNext() ? rows.next() : null))
                        .orElse(null);
        if (row == null || row.getRowNum() > range.bottom()) {
            return null;
        }
        long first = line + 1;
        // A sheet does not store its empty rows.
        waiting = row.getRowNum() > first ? row : null;
        line = waiting == null ? first : row.getRowNum() - 1L;
        List<String> texts = new ArrayList<>();
        List<@Nullable Object> values = new ArrayList<>();
        int end = waiting != null || line < range.top() ? 0 : Math.min(row.getCellCount(), range.right() + 1);
        for (int column = range.left(); column < end; column++) {
            Cell cell = row.getCell(column);
            boolean broken = cell != null && SheetCells.hasNoValue(cell);
            if (broken && withoutValue++ == 0) {
                firstWithoutValue = cell.getAddress().toString();
            }
            Object value = cell == null || broken ? null : cells.value(cell);
            values.add(value);
            texts.add(broken ? "n/a" : SheetCells.text(value));
        }
        int reach = new Cells(first, line, texts, values).reach();
        return new Cells(first, line, texts.subList(0, reach), values.subList(0, reach));
    }

    List<Diagnostic> warnings() {
        return withoutValue == 0
                ? List.of()
                : List.of(content.warning("has " + Words.count(withoutValue, "cell")
                        + " with an error, or a formula that was saved without its result, read as None. The first is "
                        + firstWithoutValue + "."));
    }

    @Override
    public void close() {
        try {
            workbook.close();
        } catch (IOException e) {
            throw content.unreadable(e);
        }
    }
}
