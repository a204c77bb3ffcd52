package dev.pintail.ui.model;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Column;
import dev.pintail.project.Port;
import dev.pintail.ui.grid.ColumnMarks;
import dev.pintail.ui.grid.GridModel;
import dev.pintail.workspace.edit.Wire;
import dev.pintail.workspace.inspect.ColumnChanges;
import dev.pintail.workspace.inspect.StepComparison;
import dev.pintail.workspace.preview.BeforeAfterRows;
import dev.pintail.workspace.preview.PagedTable;
import dev.pintail.workspace.preview.Preview;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the data pane shows of one step.
 *
 * @param inputs the columns that reach it, by the name of each input
 * @param aligned whether a row before is the row after at the same place
 * @param grouped whether a row after stands for a group of rows before
 * @param inline whether the side after also shows what the step has changed and removed
 * @param obstacle why there is no output, or ""
 */
public record StepPreview(
        Port port,
        RowSelection focus,
        Map<String, Schema> inputs,
        Optional<GridModel> before,
        Optional<GridModel> after,
        boolean aligned,
        boolean grouped,
        boolean inline,
        Supplier<String> sql,
        String obstacle) {

    /** Fetches the first rows, so it is called off the JavaFX thread. */
    static StepPreview at(
            Preview preview,
            Port port,
            RowSelection focus,
            boolean inline,
            BackgroundTasks background,
            TaskMonitor monitor) {
        Map<String, Schema> schemas = new LinkedHashMap<>();
        Optional<GridModel> before = Optional.empty();
        try {
            Map<String, PagedTable> inputs = preview.inputs(port.step());
            inputs.forEach((name, view) -> schemas.put(name, view.schema()));
            Optional<PagedTable> input = Optional.ofNullable(inputs.get(Wire.INPUT));
            Optional<PagedTable> output = preview.view(port);
            Set<Column> made = new HashSet<>();
            if (input.isPresent() && output.isPresent()) {
                made.addAll(output.get().schema().columns());
                input.get().schema().columns().forEach(made::remove);
            }
            Optional<StepComparison> change = preview.change(port);
            if (made.isEmpty()) {
                change.map(StepComparison::deciding).ifPresent(made::addAll);
            }
            Set<Column> used = input.map(
                            view -> Column.madeFrom(made, view.schema().columns()))
                    .orElse(Set.of());
            BeforeAfterRows sides = change.map(found -> focus.on(found, inline))
                    .orElseGet(() -> focus.arrange(new BeforeAfterRows(input, output, false)));
            Schema from = input.map(PagedTable::schema).orElse(new Schema(List.of()));
            Schema to = output.map(PagedTable::schema).orElse(from);
            ColumnChanges columns = input.isPresent() ? ColumnChanges.between(from, to) : ColumnChanges.NONE;
            Optional<Output.Sheet> sheet =
                    preview.sheet(port.step()).filter(unused -> port.name().equals(Port.MAIN));
            List<String> chosen =
                    new ArrayList<>(focus.filter().column().stream().toList());
            sheet.map(Output.Sheet::chosen)
                    .filter(names -> !names.isEmpty())
                    .ifPresent(names -> chosen.add(names.get(names.size() - 1)));
            ColumnMarks marks = new ColumnMarks(
                    names(output, made),
                    inline ? columns : ColumnChanges.NONE,
                    leads(chosen, columns, from, to),
                    sheet);
            Optional<GridModel> after =
                    sides.after().map(view -> new GridModel(view, marks, sides.before(), background, monitor));

            List<String> earlier =
                    new ArrayList<>(after.flatMap(GridModel::leadName).stream().toList());
            earlier.replaceAll(name -> columns.renamed().getOrDefault(name, name));
            Set<String> sources = new LinkedHashSet<>(names(input, used));
            if (sources.isEmpty()) {
                columns.removed().forEach(field -> sources.add(field.name()));
            }
            ColumnMarks ofInput = new ColumnMarks(sources, ColumnChanges.NONE, earlier, Optional.empty());
            before = sides.before().map(view -> new GridModel(view, ofInput, Optional.empty(), background, monitor));
            boolean grouped = change.filter(StepComparison::isGrouped).isPresent();
            Supplier<String> sql = preview.sqlOnDemand(port).orElse(() -> "");
            String obstacle = output.isPresent() ? "" : obstacle(preview, port);
            return new StepPreview(
                    port, focus, schemas, before, after, sides.aligned(), grouped, inline, sql, obstacle);
        } catch (DiagnosticException e) {
            String obstacle = e.diagnostics().get(0).advice();
            return new StepPreview(
                    port, focus, schemas, before, Optional.empty(), false, false, inline, () -> "", obstacle);
        }
    }

    /** The columns that a user would look for first. Without any, a grid finds one whose cells have changed. */
    private static List<String> leads(List<String> chosen, ColumnChanges columns, Schema from, Schema to) {
        return Stream.of(
                        chosen,
                        columns.added(),
                        columns.renamed().keySet(),
                        ColumnChanges.moved(from.names(), to.names()).stream().toList())
                .flatMap(Collection::stream)
                .toList();
    }

    private static Set<String> names(Optional<PagedTable> view, Set<Column> columns) {
        return view.stream()
                .flatMap(rows -> rows.schema().fields().stream())
                .filter(field -> columns.contains(field.column()))
                .map(Field::name)
                .collect(Collectors.toSet());
    }

    private static String obstacle(Preview preview, Port port) {
        for (Diagnostic diagnostic : preview.diagnostics(port.step())) {
            if (diagnostic.severity().isError()) {
                return preview.worded(diagnostic).labelled();
            }
        }
        return preview.isPlanned(port.step())
                ? "This step is disabled."
                : "A step before this one has an error, or is not set up yet.";
    }
}
