package dev.pintail.engine.output;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.BufferedRows;
import dev.pintail.engine.output.sheet.ColumnWidths;
import dev.pintail.engine.output.workbook.SheetData;
import dev.pintail.engine.output.workbook.WorkbookUpdate;
import dev.pintail.plan.Output;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Writes the rows that the engine holds to sheets of a workbook. */
public final class WorkbookWriter {
    private WorkbookWriter() {}

    public record Page(Output output, String name, BufferedRows rows) {}

    /** Stages the workbook with these sheets in place of its own, or beside them. */
    public static void write(
            DataFile workbook, Path staged, List<Page> sheets, AtomicFiles files, Consumer<Diagnostic> notes) {
        BooleanSupplier changed = AtomicFiles.watch(workbook);
        boolean keepsSheets = WorkbookUpdate.write(
                workbook, staged, sheets.stream().map(WorkbookWriter::data).toList(), notes);
        files.beforeCommit(() -> {
            List<String> names = sheets.stream().map(Page::name).toList();
            if (changed.getAsBoolean() && (keepsSheets || WorkbookUpdate.hasOtherSheets(workbook, names))) {
                throw AtomicFiles.changedMeanwhile(workbook);
            }
        });
    }

    private static SheetData data(Page page) {
        BufferedRows held = page.rows;
        SheetData.Rows rows = (count, receiver) ->
                new BufferedRows(held.session(), held.table(), held.fields(), count).forEach(receiver);
        Output.Sheet sheet = (Output.Sheet) page.output.format();
        List<Integer> widths =
                Arrays.stream(ColumnWidths.of(held, sheet)).boxed().toList();
        return new SheetData(page.output.step(), sheet, held.fields(), held.count(), rows, widths);
    }
}
