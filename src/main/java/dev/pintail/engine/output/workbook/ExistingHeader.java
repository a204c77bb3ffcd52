package dev.pintail.engine.output.workbook;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.CellRange;
import dev.pintail.format.workbook.OpenXml;
import dev.pintail.format.workbook.RawWorkbook;
import dev.pintail.plan.NameMatching;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The header of the data that a sheet holds before it is replaced.
 *
 * @param names empty if the sheet is
 * @param matches how many of them the new data has too
 * @param table the Excel table that it heads
 */
record ExistingHeader(int left, long row, List<String> names, long matches, Optional<WorkbookModel.Table> table) {
    static final ExistingHeader NONE = new ExistingHeader(0, 1, List.of(), 0, Optional.empty());

    private static final int MOST_TITLE_ROWS = 50;

    /** The one that has most of the new columns: of a table, or of plain cells. */
    static ExistingHeader find(
            WorkbookModel book, WorkbookModel.Sheet sheet, RawWorkbook stored, List<String> columns) {
        Set<String> wanted = columns.stream().map(NameMatching::key).collect(Collectors.toSet());
        List<ExistingHeader> candidates = new ArrayList<>();
        for (WorkbookModel.Table table : sheet.tables()) {
            candidates.add(of(table.area().left(), table.area().top(), table.columns(), wanted, Optional.of(table)));
        }
        NavigableMap<Integer, NavigableMap<Integer, String>> rows = firstRows(book, sheet, stored);
        rows.forEach((number, texts) -> {
            Map<Integer, String> below = rows.getOrDefault(number + 1, new TreeMap<>());
            int column = texts.firstKey();
            while (column <= texts.lastKey()) {
                List<String> names = new ArrayList<>();
                int left = texts.ceilingKey(column);
                for (column = left; texts.containsKey(column) || below.containsKey(column); column++) {
                    names.add(texts.getOrDefault(column, ""));
                }
                ExistingHeader header = of(left, number, names, wanted, Optional.empty());
                // Further down, a value may happen to be a column's name.
                if (number.equals(rows.firstKey()) || header.matches * 2 > Math.min(names.size(), wanted.size())) {
                    candidates.add(header);
                }
            }
        });
        ExistingHeader best = candidates.stream()
                .max(Comparator.comparingLong(ExistingHeader::matches))
                .orElse(NONE);
        if (best.table.isPresent()) {
            best.requireUsable(sheet, candidates);
        }
        return best;
    }

    private static ExistingHeader of(
            int left, long row, List<String> names, Set<String> wanted, Optional<WorkbookModel.Table> table) {
        Stream<String> keys = names.stream().map(NameMatching::key).distinct();
        long matches = keys.filter(wanted::contains).count();
        return new ExistingHeader(left, row, names, matches, table);
    }

    private void requireUsable(WorkbookModel.Sheet sheet, List<ExistingHeader> candidates) {
        List<String> tied = candidates.stream()
                .filter(each -> each.matches == matches)
                .flatMap(each -> each.table.stream().map(WorkbookModel.Table::name))
                .toList();
        if (tied.size() > 1) {
            throw Diagnostic.failed("The sheet " + Wording.quote(sheet.name()) + " has the tables " + Wording.list(tied)
                            + ", and the columns do not tell which one to fill.")
                    .withHint("Give that table a sheet of its own.")
                    .error();
        } else if (table.orElseThrow().root().number("headerRowCount", 1) == 0) {
            throw Diagnostic.failed("The table " + Wording.quote(tied.get(0)) + " hides its header row.")
                    .withHint("Turn on Header Row in Excel's Table Design tab.")
                    .error();
        }
    }

    /** The texts by row and column, outside tables and pivot tables. */
    private static NavigableMap<Integer, NavigableMap<Integer, String>> firstRows(
            WorkbookModel book, WorkbookModel.Sheet sheet, RawWorkbook stored) {
        List<CellRange> taken = sheet.objectAreas();
        NavigableMap<Integer, NavigableMap<Integer, String>> rows = new TreeMap<>();
        XmlRows.read(book.parts, sheet.part(), row -> {
            row.cells().forEach((column, cell) -> {
                if (XmlRows.isFilled(cell) && taken.stream().noneMatch(area -> area.contains(column, row.number()))) {
                    rows.computeIfAbsent(row.number(), unused -> new TreeMap<>())
                            .put(column, text(cell, stored));
                }
            });
            return rows.size() <= MOST_TITLE_ROWS;
        });
        return rows;
    }

    static String text(XmlElement cell, RawWorkbook stored) {
        String value = cell.first("v").map(XmlElement::text).orElse("");
        if (cell.get("t").equals("s") && !value.isBlank()) {
            return stored.sharedString(Integer.parseInt(value.strip()));
        }
        return OpenXml.unescaped(
                value + cell.find("t").stream().map(XmlElement::text).collect(Collectors.joining()));
    }

    int right() {
        return left + names.size() - 1;
    }
}
