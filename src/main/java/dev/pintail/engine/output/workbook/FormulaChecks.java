package dev.pintail.engine.output.workbook;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.CellRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Stops a refresh after which a formula would give a wrong number, since its references cannot follow the rows. */
final class FormulaChecks {
    private static final Pattern ADDS = Pattern.compile("sum.*|subtotal|aggregate");
    private static final Pattern COUNTS_ZEROS = Pattern.compile(
            "average.*|count.*|(min|max)(a|ifs)?|median|small|product|(stdev|var|percentile|quartile).*");

    private final Function<String, List<String>> spannedSheets;
    private final List<Use> uses = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();

    /** By the key of the sheet whose cells they take. */
    private final Map<String, Map<Aggregate, String>> aggregates = new HashMap<>();

    private record Use(Formula formula, String home, String place, boolean filledDown) {}

    /** Cells that each take one row of another sheet. Those with an IF are taken to allow for a blank one. */
    private record Link(String home, CellRange cells, String sheet, long firstRow, boolean allowsBlank) {
        long lastRow() {
            return firstRow + cells.bottom() - cells.top();
        }
    }

    private record Aggregate(CellRange area, boolean countsZeros) {}

    FormulaChecks(Function<String, List<String>> spannedSheets) {
        this.spannedSheets = spannedSheets;
    }

    /** Notes a formula that may use a replaced sheet. */
    void note(Formula formula, String home, String place, boolean filledDown) {
        if (formula.references().size() > 1
                || formula.mentions("indirect")
                || formula.references().stream().anyMatch(each -> each.sheet().contains(":"))) {
            uses.add(new Use(formula, home, place, filledDown));
        }
    }

    /** Notes the formula of these cells. */
    void noteCells(Formula formula, String home, CellRange cells, String place, Set<String> replaced) {
        boolean countsZeros = formula.mentions(COUNTS_ZEROS);
        for (Formula.Reference reference : formula.references()) {
            String sheet = reference.sheetFrom(home);
            CellRange area = reference.area();
            if (!replaced.contains(sheet)) {
                if (area.top() < area.bottom() && (countsZeros || formula.mentions(ADDS))) {
                    aggregates
                            .computeIfAbsent(sheet, unused -> new LinkedHashMap<>())
                            .putIfAbsent(new Aggregate(area, countsZeros), place);
                }
            } else if (area.top() == area.bottom() && (!reference.to().fixedRow() || cells.top() == cells.bottom())) {
                links.add(new Link(home, cells, sheet, area.top(), formula.mentions("if")));
            }
        }
    }

    void check(WorkbookModel.Sheet sheet, SheetLayout layout, RangeResizer resizes) {
        CellRange before = layout.old().data();
        if (layout.old().columns.isEmpty() || before.bottom() == layout.area().bottom()) {
            return;
        }
        for (Use use : uses) {
            checkUnchangeable(use, sheet, layout, resizes);
            checkPairs(use, sheet, resizes);
            checkRowByRow(use, sheet, before);
        }
        checkLinks(sheet, layout);
    }

    /** A reference that spans sheets, or is text, cannot be resized. Blank cells at its end do no harm. */
    private void checkUnchangeable(Use use, WorkbookModel.Sheet sheet, SheetLayout layout, RangeResizer resizes) {
        if (layout.area().bottom() < layout.old().data().bottom() && layout.footerRows() == 0) {
            return;
        }
        for (Formula.Reference reference : use.formula.references()) {
            if (reference.sheet().contains(":")
                    && spannedSheets.apply(reference.sheet()).contains(sheet.key())
                    && !resizes.resized(reference, sheet.key(), false).equals(reference)) {
                String problem = " takes " + reference.area().text() + " of several sheets at once";
                throw failure(sheet, use.place + problem, "Use whole columns, or a range for each sheet.");
            }
        }
        for (Formula.Reference reference : use.formula.indirectReferences(use.home, sheet.key())) {
            if (!resizes.resized(reference, sheet.key(), false).equals(reference)) {
                String problem = " gives INDIRECT " + reference.area().text() + " as text";
                throw failure(sheet, use.place + problem, "Use whole columns, or a plain reference.");
            }
        }
    }

    private static void checkPairs(Use use, WorkbookModel.Sheet sheet, RangeResizer resizes) {
        for (List<Formula.Reference> ranges : PairedRanges.of(use.formula.text())) {
            Map<Long, Long> newHeights = new HashMap<>();
            for (Formula.Reference range : ranges) {
                long height = height(resizes.resized(range, range.sheetFrom(use.home), use.filledDown));
                if (newHeights.computeIfAbsent(height(range), unused -> height) != height
                        && ranges.stream()
                                .anyMatch(each -> each.sheetFrom(use.home).equals(sheet.key()))) {
                    String problem = use.place + " pairs them row by row with a range that would have another length";
                    throw failure(
                            sheet,
                            problem,
                            "Look the other values up by a key, or write both sheets with as many rows.");
                }
            }
        }
    }

    private static long height(Formula.Reference range) {
        return range.area().bottom() - range.area().top();
    }

    /** As in C2+C3+C4. */
    private static void checkRowByRow(Use use, WorkbookModel.Sheet sheet, CellRange before) {
        Map<Integer, Long> rowsByColumn = use.formula.references().stream()
                .filter(each -> !each.isRange() && each.sheetFrom(use.home).equals(sheet.key()))
                .map(Formula.Reference::area)
                .filter(cell -> cell.top() > before.top() && cell.overlaps(before))
                .distinct()
                .collect(Collectors.groupingBy(CellRange::left, Collectors.counting()));
        long rows = before.bottom() - before.top();
        // Of two rows, anything but a plain sum is more likely a comparison.
        if (rowsByColumn.containsValue(rows)
                && (rows > 2
                        || (rows == 2 && !use.filledDown && use.formula.text().matches("[^-/*]*\\+[^-/*]*")))) {
            throw failure(sheet, use.place + " names each old row by itself", "Use a range, as in SUM(C2:C9).");
        }
    }

    private void checkLinks(WorkbookModel.Sheet sheet, SheetLayout layout) {
        long oldEnd = layout.old().data().bottom();
        long newEnd = layout.area().bottom();
        long top = layout.area().top();
        Map<String, List<Link>> byHome = links.stream()
                .filter(link -> link.sheet.equals(sheet.key()) && link.lastRow() > top)
                .collect(Collectors.groupingBy(Link::home));
        byHome.forEach((home, all) -> aggregates.getOrDefault(home, Map.of()).forEach((aggregate, place) -> {
            List<Link> taken = all.stream()
                    .filter(link -> link.cells.overlaps(aggregate.area))
                    .toList();
            long first = taken.stream().mapToLong(Link::firstRow).min().orElse(0);
            long last = taken.stream().mapToLong(Link::lastRow).max().orElse(0);
            if (first == last || first > top + 1) {
                return;
            } else if (last < newEnd
                    && taken.stream().anyMatch(link -> link.firstRow <= oldEnd && link.lastRow() >= oldEnd)) {
                String problem = place + " takes them through a formula for each row, and those end at row " + last;
                throw failure(sheet, problem, "Fill those down further, or have it take a range of the sheet itself.");
            }
            boolean wrong = taken.stream()
                    .filter(link -> link.lastRow() > newEnd && link.firstRow <= oldEnd)
                    .anyMatch(link -> layout.footerRows() > 0 || (aggregate.countsZeros && !link.allowsBlank));
            if (newEnd < oldEnd && wrong) {
                String problem = " would count the formulas that point past row " + newEnd;
                throw failure(sheet, place + problem, "Have it take a range of the sheet itself.");
            }
        }));
    }

    private static DiagnosticException failure(WorkbookModel.Sheet sheet, String problem, String hint) {
        return Diagnostic.failed("The sheet " + Wording.quote(sheet.name()) + " gets another number of rows, but "
                        + problem + ".")
                .withHint(hint)
                .error();
    }
}
