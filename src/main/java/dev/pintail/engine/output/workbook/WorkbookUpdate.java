package dev.pintail.engine.output.workbook;

import static dev.pintail.diagnostic.DiagnosticException.inStep;
import static dev.pintail.diagnostic.DiagnosticException.runInStep;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.CellRange;
import dev.pintail.format.workbook.RawWorkbook;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Replaces or adds sheets of a workbook, and makes what depends on them follow. A new workbook starts as an empty one. */
public final class WorkbookUpdate {
    /** With a header, a list of the top ten. */
    private static final int MOST_ROWS_SHOWN = 11;

    private final WorkbookModel book;
    private final WorkbookPackage parts;
    private final @Nullable RawWorkbook stored;
    private final Consumer<Diagnostic> notes;
    private final RangeResizer resizes = new RangeResizer();
    private final Map<WorkbookModel.Sheet, SheetData> replaced = new LinkedHashMap<>();
    /** The replaced sheets to which no formula refers but those within their own data and footer. */
    private final Set<String> unreferenced = new HashSet<>();

    private final CellStyles styles;

    private WorkbookUpdate(WorkbookPackage parts, @Nullable RawWorkbook stored, Consumer<Diagnostic> notes) {
        this.parts = parts;
        this.book = new WorkbookModel(parts);
        this.stored = stored;
        this.notes = notes;
        this.styles = new CellStyles(
                parts.edit(book.styles()), style -> stored == null ? RawWorkbook.Shown.NUMBER : stored.shown(style));
    }

    /**
     * Writes to another file what the workbook becomes with these sheets.
     *
     * @return whether that holds sheets of the workbook that were not replaced
     */
    public static boolean write(DataFile workbook, Path result, List<SheetData> sheets, Consumer<Diagnostic> notes) {
        try {
            if (!Files.exists(workbook.path()) || Files.size(workbook.path()) == 0) {
                boolean macroEnabled = workbook.shown().toLowerCase(Locale.ROOT).endsWith(".xlsm");
                return new WorkbookUpdate(WorkbookModel.blank(macroEnabled), null, notes).write(result, sheets);
            }
            try (RawWorkbook stored = open(workbook);
                    WorkbookPackage parts = new WorkbookPackage(workbook.path())) {
                if (!parts.linked("", "origin").isEmpty()) {
                    throw workbook.failure("is digitally signed, and a change would break the signature.")
                            .withHint("Remove the signature, or write to another file.")
                            .error();
                }
                return new WorkbookUpdate(parts, stored, notes).write(result, sheets);
            }
        } catch (IOException e) {
            throw failure(workbook, e);
        } catch (UncheckedIOException e) {
            throw failure(workbook, Objects.requireNonNull(e.getCause()));
        } catch (NumberFormatException e) {
            throw failure(workbook, new ZipException("it has a number or a range that is none"));
        }
    }

    /** Whether the file is there and has a sheet, also one of a chart, that is not among these. */
    public static boolean hasOtherSheets(DataFile workbook, List<String> sheets) {
        if (!Files.exists(workbook.path())) {
            return false;
        }
        try (WorkbookPackage parts = new WorkbookPackage(workbook.path())) {
            return new WorkbookModel(parts)
                    .sheets.stream().anyMatch(sheet -> sheets.stream().noneMatch(sheet.name()::equalsIgnoreCase));
        } catch (IOException e) {
            throw failure(workbook, e);
        } catch (UncheckedIOException e) {
            throw failure(workbook, Objects.requireNonNull(e.getCause()));
        }
    }

    private static RawWorkbook open(DataFile workbook) {
        try {
            return new RawWorkbook(workbook);
        } catch (DiagnosticException e) {
            throw notUpdated(e.diagnostics().get(0));
        }
    }

    private static DiagnosticException failure(DataFile workbook, IOException e) {
        return e instanceof ZipException || e instanceof EOFException
                ? notUpdated(workbook.failure("is damaged: " + Wording.cause(e) + "."))
                : workbook.failure("cannot be written: " + Wording.cause(e) + ".")
                        .error();
    }

    private static DiagnosticException notUpdated(Diagnostic cause) {
        return cause.withHint(
                        "Its other sheets could not be kept. Save it as .xlsx with no password, delete it, or write to another file.")
                .error();
    }

    private boolean write(Path result, List<SheetData> sheets) throws IOException {
        List<SheetData> added = new ArrayList<>();
        for (SheetData data : sheets) {
            inStep(data.step(), () -> book.sheet(data.sheet()))
                    .ifPresentOrElse(sheet -> replaced.put(sheet, data), () -> added.add(data));
        }
        SheetDependencies dependencies = new SheetDependencies(book, List.copyOf(replaced.keySet()));
        Map<WorkbookModel.Sheet, SheetLayout> layouts = new LinkedHashMap<>();
        replaced.forEach((sheet, data) ->
                layouts.put(sheet, inStep(data.step(), () -> layOut(sheet, data, dependencies))));
        replaced.forEach((sheet, data) -> runInStep(
                data.step(),
                () -> dependencies.checks.check(sheet, Objects.requireNonNull(layouts.get(sheet)), resizes)));
        for (WorkbookModel.Sheet sheet : book.sheets) {
            SheetLayout layout = layouts.get(sheet);
            if (layout != null) {
                replace(sheet, layout, dependencies);
            } else if (sheet.hasCells()) {
                updateDependent(sheet, dependencies);
            }
        }
        if (!replaced.isEmpty()) {
            updateNamesChartsAndPivots(dependencies);
        }
        for (SheetData data : added) {
            SheetLayout layout = inStep(
                    data.step(),
                    () -> SheetLayout.cleared(new ExistingSheet(SheetSettings.newSheet(book, data)), data));
            String part = book.addSheet(data.sheet(), layout.old().root);
            fill(layout, data, part, new SheetUsage(), true);
        }
        parts.write(result, book.styles());
        return book.sheets.size() > replaced.size();
    }

    private SheetLayout layOut(WorkbookModel.Sheet sheet, SheetData data, SheetDependencies dependencies) {
        ExistingHeader header = ExistingHeader.find(book, sheet, Objects.requireNonNull(stored), data.columns());
        SheetUsage usage = dependencies.usage(sheet);
        DataEndDetector end = new DataEndDetector(book, sheet, Objects.requireNonNull(stored), header, usage);
        ExistingSheet old = new ExistingSheet(book, sheet, header, end, data.count());
        // Before the sheet's own formulas are noted, since those are filled down with the rows.
        SheetUsage.FilledDown filledDown =
                usage.filledDownTo(old.data().bottom()).orElse(null);
        if (usage.isEmpty()
                && old.around.values().stream()
                        .flatMap(row -> row.values().stream())
                        .noneMatch(cell -> cell.has("f"))) {
            unreferenced.add(sheet.key());
        }
        SheetLayout layout = SheetLayout.of(sheet, old, end, data, dependencies);
        Consumer<Diagnostic> own = note -> notes.accept(note.inStep(data.step()));
        layout.report(sheet.name(), own);
        if (filledDown != null
                && filledDown.rows() > 1
                && filledDown.last() < layout.area().bottom()) {
            own.accept(outgrown(sheet, layout, filledDown));
        }
        if (!old.columns.isEmpty()) {
            resizes.add(sheet, old.data(), layout.area(), layout.footerRows(), usage);
        }
        header.table().ifPresent(table -> SheetSettings.follow(layout, table));
        return layout;
    }

    /** A few such formulas may be meant to show the first rows. Many are meant to take them all. */
    private static Diagnostic outgrown(WorkbookModel.Sheet sheet, SheetLayout layout, SheetUsage.FilledDown formulas) {
        String message = "The sheet " + Wording.quote(sheet.name()) + " grows to row "
                + layout.area().bottom() + ", but the formulas that take one row each end with " + formulas.place()
                + ", at row " + formulas.last() + ".";
        if (formulas.rows() > MOST_ROWS_SHOWN) {
            throw Diagnostic.failed(message)
                    .withHint(
                            "Fill them down further, or move them beside the data, where they are filled down in each run.")
                    .error();
        }
        return Diagnostic.warning(message).withHint("If they are meant to take all rows, fill them down further.");
    }

    private void replace(WorkbookModel.Sheet sheet, SheetLayout layout, SheetDependencies dependencies) {
        SheetSettings.follow(layout, resizes, sheet.key());
        for (WorkbookModel.Table table : sheet.tables()) {
            resizes.inElements(table.root(), sheet.key());
            parts.put(table.part(), table.root());
        }
        SheetData data = Objects.requireNonNull(replaced.get(sheet));
        SheetWriter writer =
                fill(layout, data, sheet.part(), dependencies.usage(sheet), unreferenced.contains(sheet.key()));
        if (writer.updateFormulas(resizes, sheet.key(), new StaleValues(sheet, dependencies))) {
            book.calculateOnLoad();
        }
        parts.put(sheet.part(), layout.old().root);
    }

    private SheetWriter fill(SheetLayout layout, SheetData data, String part, SheetUsage usage, boolean exclusive) {
        SheetTable table = new SheetTable(layout, data, styles);
        runInStep(
                data.step(),
                () -> table.place(book, part, usage, exclusive, note -> notes.accept(note.inStep(data.step()))));
        SheetSettings.setSize(layout, data, table);
        SheetWriter writer = new SheetWriter(layout, data, table, styles, book.countsFrom1904());
        layout.old().root.child("sheetData").setContent(out -> {
            try {
                writer.writeTo(out, note -> notes.accept(note.inStep(data.step())));
            } catch (DiagnosticException e) {
                throw e.diagnostics().get(0).inStep(data.step()).error();
            }
        });
        return writer;
    }

    /** A sheet that uses nothing of the replaced ones stays as it is, with its results. */
    private void updateDependent(WorkbookModel.Sheet sheet, SheetDependencies dependencies) {
        Optional<XmlElement> settings = dependencies.settings(sheet);
        boolean stale = dependencies.isStale(sheet);
        if (settings.isEmpty() || !(resizes.inElements(settings.get(), sheet.key()) || stale)) {
            return;
        }
        StaleValues values = new StaleValues(sheet, dependencies);
        parts.put(sheet.part(), settings.get())
                .child("sheetData")
                .setContent(out -> XmlRows.read(parts, sheet.part(), row -> {
                    if (stale) {
                        row.cells().forEach((column, cell) -> {
                            values.clear(cell, column, row.number());
                            cell.first("f").ifPresent(formula -> follow(formula, sheet));
                        });
                    }
                    row.element().write(out);
                    return true;
                }));
        for (WorkbookModel.Table table : sheet.tables()) {
            if (resizes.inElements(table.root(), sheet.key())) {
                parts.put(table.part(), table.root());
            }
        }
        if (stale) {
            book.calculateOnLoad();
        }
    }

    private void follow(XmlElement formula, WorkbookModel.Sheet sheet) {
        if (!formula.text().isEmpty()) {
            boolean shared =
                    formula.get("t").equals("shared") && !formula.get("ref").isEmpty();
            CellRange cells = shared ? Formula.area(formula.get("ref")) : null;
            boolean filledDown = cells != null && cells.top() < cells.bottom();
            formula.setText(resizes.inFormula(formula.text(), sheet.key(), filledDown));
        }
    }

    private void updateNamesChartsAndPivots(SheetDependencies dependencies) {
        book.dropCalculationChain();
        for (XmlElement name : book.definedNames()) {
            String formula = resizes.inList(name.text(), "");
            if (!formula.equals(name.text())) {
                name.setText(formula);
                book.changed();
            }
        }
        for (String part : book.charts()) {
            XmlElement chart = parts.read(part);
            boolean changed = resizes.inElements(chart, "");
            for (XmlElement values : chart.tree().toList()) {
                if (values.has("f")
                        && dependencies.isStaleFormula(values.child("f").text())) {
                    changed |= values.removeIf(child -> child.name.matches("(num|str|multiLvlStr)Cache"));
                }
            }
            if (changed) {
                parts.put(part, chart);
            }
        }
        book.pivotCaches().stream()
                .filter(dependencies::isStaleCache)
                .forEach(part -> PivotCaches.refreshOnLoad(parts.edit(part), resizes));
        if (book.hasDataModel()) {
            notes.accept(Diagnostic.warning("The workbook has a data model, which still holds the old rows.")
                    .withHint("Choose Data, Refresh All in Excel.")
                    .inStep(replaced.values().iterator().next().step()));
        }
    }
}
