package dev.pintail.engine.output.workbook;

import dev.pintail.diagnostic.Wording;
import dev.pintail.format.CellRange;
import dev.pintail.format.workbook.OpenXml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which sheets, names and pivot tables of a workbook depend on the sheets that are replaced, and on which cells. */
final class SheetDependencies {
    private static final Set<String> FORMULA_ELEMENTS =
            Set.of("f", "formula", "formula1", "formula2", "calculatedColumnFormula", "totalsRowFormula");

    private final WorkbookModel book;

    /** A node is a name or a table by its key, a sheet by its key and "!", or a pivot cache by its part. */
    private final Map<String, Set<String>> inputs = new HashMap<>();

    private final Map<String, SheetUsage> usages = new HashMap<>();
    private final Map<String, WorkbookModel.Sheet> sheetOfTable = new HashMap<>();
    private final Map<String, WorkbookModel.Table> tables = new HashMap<>();
    private final Set<String> namesInFormulas = new HashSet<>();
    private final Map<String, XmlElement> settings = new HashMap<>();
    private final Set<String> stale = new HashSet<>();
    final FormulaChecks checks = new FormulaChecks(this::sheets);

    SheetDependencies(WorkbookModel book, List<WorkbookModel.Sheet> replaced) {
        this.book = book;
        for (WorkbookModel.Sheet sheet : replaced) {
            usages.put(sheet.key(), new SheetUsage());
            stale.add(node(sheet.key()));
        }
        if (replaced.isEmpty()) {
            return;
        }
        for (WorkbookModel.Sheet sheet : book.sheets) {
            for (WorkbookModel.Table table : sheet.tables()) {
                tables.put(Formula.key(table.name()), table);
                sheetOfTable.put(Formula.key(table.name()), sheet);
                inputsOf(Formula.key(table.name())).add(node(sheet.key()));
            }
        }
        // A sheet's own formulas tell only what it uses of other replaced sheets, and of names.
        boolean othersOnly = replaced.size() == 1
                && book.definedNames().stream()
                        .allMatch(name -> name.get("name").startsWith("_xlnm."));
        book.sheets.stream()
                .filter(sheet -> sheet.hasCells() && !(othersOnly && replaced.contains(sheet)))
                .forEach(this::scan);
        for (String chart : book.charts()) {
            formulas(book.parts.read(chart)).forEach(each -> note(Formula.parse(each.text()), "", "a chart", 0, 0));
        }
        book.definedNames()
                .forEach(name -> Formula.parse(name.text()).names().forEach(each -> namesInFormulas.add(each.key())));
        book.definedNames().forEach(this::scanName);
        book.pivotCaches().forEach(this::scanCache);
        int before;
        do {
            before = stale.size();
            inputs.forEach((node, own) -> {
                if (own.stream().anyMatch(stale::contains)) {
                    stale.add(node);
                }
            });
        } while (stale.size() > before);
    }

    private static String node(String sheet) {
        return sheet + "!";
    }

    private Set<String> inputsOf(String node) {
        return inputs.computeIfAbsent(node, unused -> new HashSet<>());
    }

    /** The elements that hold a formula, in a chart, a table or a sheet without its rows. */
    static Stream<XmlElement> formulas(XmlElement root) {
        return root.tree()
                .filter(element -> FORMULA_ELEMENTS.contains(element.name)
                        && !element.text().isBlank());
    }

    private void scan(WorkbookModel.Sheet sheet) {
        sheet.pivots().forEach(pivot -> inputsOf(node(sheet.key())).add(pivot.cache()));
        XmlElement root = XmlRows.read(book.parts, sheet.part(), row -> {
            row.cells().forEach((column, cell) -> {
                if (cell.has("f")) {
                    scanFormula(sheet, cell.child("f"), column, row.number());
                }
            });
            return true;
        });
        settings.put(sheet.key(), root);
        String place = "a rule on the sheet " + Wording.quote(sheet.name());
        formulas(root).forEach(each -> note(Formula.parse(each.text()), sheet.key(), place, 0, 0));
    }

    private void scanFormula(WorkbookModel.Sheet sheet, XmlElement element, int column, int row) {
        Formula formula = Formula.parse(element.text());
        inputsOf(node(sheet.key())).addAll(nodes(formula));
        String place = "the formula in " + sheet.name() + "!" + CellRange.address(column, row);
        // The cells that share a formula have no text of their own.
        boolean shared =
                element.get("t").equals("shared") && !element.get("ref").isEmpty();
        CellRange cells = shared ? Formula.area(element.get("ref")) : new CellRange(column, row, column, row);
        if (!usages.containsKey(sheet.key())) {
            checks.noteCells(formula, sheet.key(), cells, place, usages.keySet());
        }
        note(formula, sheet.key(), place, cells.right() - column, cells.bottom() - row);
    }

    /** Notes what a formula uses of the replaced sheets other than its own, if it is copied so far right and down. */
    private void note(Formula formula, String home, String place, int columns, long rows) {
        formula.names().forEach(name -> namesInFormulas.add(name.key()));
        usages.forEach((sheet, usage) -> {
            if (!sheet.equals(home)) {
                note(formula, home, sheet, usage, place, columns, rows);
            }
        });
    }

    /** Notes what a formula on a replaced sheet uses of that sheet. */
    void noteOwn(String formula, WorkbookModel.Sheet sheet, String place) {
        note(Formula.parse(formula), sheet.key(), sheet.key(), usage(sheet), place, 0, 0);
    }

    private void note(
            Formula formula, String home, String sheet, SheetUsage usage, String place, int columns, long rows) {
        boolean usesSheet = formula.mentions("indirect");
        for (Formula.Reference reference : formula.references()) {
            if (sheets(reference.sheetFrom(home)).contains(sheet)) {
                usesSheet = true;
                CellRange first = reference.area();
                CellRange last = reference.copied(columns, rows).area();
                if (reference.from().column() < 0 || formula.mentions("offset")) {
                    usage.useAnyPosition();
                }
                if (reference.isRunning()
                        || (first.top() == first.bottom() && !reference.to().fixedRow())) {
                    usage.useRowByRow(first.bottom(), last.bottom(), reference.isRunning(), place);
                }
                if (reference.from().column() >= 0) {
                    usage.usePosition(new CellRange(first.left(), first.top(), last.right(), last.bottom()), place);
                }
            }
        }
        if (usesSheet) {
            checks.note(formula, home, place, rows > 0);
        }
        if (formula.mentions("indirect")) {
            usage.useAnyPosition();
            formula.indirectReferences(home, sheet).stream()
                    .filter(reference -> !reference.sheet().isEmpty())
                    .forEach(reference -> usage.usePosition(reference.area(), place));
        }
        for (Formula.Name name : formula.names()) {
            WorkbookModel.Table table = tables.get(name.key());
            WorkbookModel.Sheet holder = sheetOfTable.get(name.key());
            if (table != null && holder != null && holder.key().equals(sheet)) {
                usage.useTable(table, name, place);
            }
        }
    }

    /** The keys of the sheets that a reference spans. */
    private List<String> sheets(String span) {
        int colon = span.indexOf(':');
        if (colon < 0) {
            return List.of(span);
        }
        List<String> all = book.sheets.stream().map(WorkbookModel.Sheet::key).toList();
        int first = all.indexOf(span.substring(0, colon));
        int last = all.indexOf(span.substring(colon + 1));
        return first < 0 || last < first ? List.of(span.substring(colon + 1)) : all.subList(first, last + 1);
    }

    private List<String> nodes(Formula formula) {
        List<String> nodes = new ArrayList<>();
        formula.references().forEach(reference -> sheets(reference.sheet()).forEach(sheet -> nodes.add(node(sheet))));
        formula.names().forEach(name -> nodes.add(name.key()));
        if (formula.mentions("indirect")) {
            usages.keySet().forEach(sheet -> nodes.add(node(sheet)));
        }
        return nodes;
    }

    private void scanName(XmlElement name) {
        String key = Formula.key(name.get("name"));
        Formula formula = Formula.parse(name.text());
        inputsOf(key).addAll(nodes(formula));
        // Print areas and filters follow the data, whatever its columns are.
        if (key.startsWith("_xlnm.")) {
            return;
        }
        String place = "the name " + Wording.quote(name.get("name"));
        if (!namesInFormulas.contains(key) && formula.names().isEmpty()) {
            formula.references()
                    .forEach(each -> usage(each.sheet()).ifPresent(usage -> usage.useAsList(each.area(), place)));
        } else {
            note(formula, "", place, 0, 0);
        }
    }

    private void scanCache(String part) {
        XmlElement cache = book.parts.read(part);
        String place = "a pivot table";
        Set<String> sources = inputsOf(part);
        for (XmlElement source : PivotCaches.sources(cache)) {
            String sheet = Formula.key(OpenXml.unescaped(source.get("sheet")));
            List<String> sheets = new ArrayList<>();
            if (source.get("ref").isEmpty()) {
                String name = Formula.key(source.get("name").replaceFirst("\\[.*", ""));
                sources.add(name);
                inputsOf(name).forEach(input -> sheets.add(input.replaceFirst("!$", "")));
            } else {
                sources.add(node(sheet));
                sheets.add(sheet);
                usage(sheet).ifPresent(usage -> usage.useAsList(Formula.area(source.get("ref")), place));
            }
            List<XmlElement> pivots = book.sheets.stream()
                    .flatMap(each -> each.pivots().stream())
                    .filter(pivot -> pivot.cache().equals(part))
                    .map(WorkbookModel.Pivot::root)
                    .toList();
            for (String each : source.is("worksheetSource") ? sheets : List.<String>of()) {
                usage(each)
                        .ifPresent(usage ->
                                PivotCaches.usedFields(cache, pivots).forEach(field -> usage.useColumn(field, place)));
            }
        }
    }

    private Optional<SheetUsage> usage(String sheet) {
        return Optional.ofNullable(usages.get(sheet));
    }

    SheetUsage usage(WorkbookModel.Sheet replaced) {
        return usage(replaced.key()).orElseThrow();
    }

    /** The sheet without its rows. Empty if no sheet is replaced, since none has then been read. */
    Optional<XmlElement> settings(WorkbookModel.Sheet sheet) {
        return Optional.ofNullable(settings.get(sheet.key()));
    }

    boolean isStale(WorkbookModel.Sheet sheet) {
        return stale.contains(node(sheet.key()));
    }

    boolean isStaleCache(String part) {
        return stale.contains(part);
    }

    boolean isStaleFormula(String formula) {
        return nodes(Formula.parse(formula)).stream().anyMatch(stale::contains);
    }
}
