package dev.pintail.ui.model;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Column;
import dev.pintail.project.Port;
import dev.pintail.ui.grid.GridModel;
import dev.pintail.workspace.edit.Wire;
import dev.pintail.workspace.inspect.StepComparison;
import dev.pintail.workspace.preview.BeforeAfterRows;
import dev.pintail.workspace.preview.PagedTable;
import dev.pintail.workspace.preview.Preview;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What the data pane shows of one step.
 *
 * @param inputs the columns that reach it, by the name of each input
 * @param aligned whether a row before is the row after at the same place
 * @param grouped whether a row after stands for a group of rows before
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
        Supplier<String> sql,
        String obstacle) {

    /** Fetches the first rows, so it is called off the JavaFX thread. */
    static StepPreview at(
            Preview preview, Port port, RowSelection focus, BackgroundTasks background, TaskMonitor monitor) {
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
            BeforeAfterRows sides =
                    change.map(focus::on).orElseGet(() -> focus.arrange(new BeforeAfterRows(input, output, false)));
            before = sides.before().map(view -> new GridModel(view, names(input, used), background, monitor));
            Optional<GridModel> after =
                    sides.after().map(view -> new GridModel(view, names(output, made), background, monitor));
            boolean grouped = change.filter(StepComparison::isGrouped).isPresent();
            Supplier<String> sql = preview.sqlOnDemand(port).orElse(() -> "");
            String obstacle = output.isPresent() ? "" : obstacle(preview, port);
            return new StepPreview(port, focus, schemas, before, after, sides.aligned(), grouped, sql, obstacle);
        } catch (DiagnosticException e) {
            String obstacle = e.diagnostics().get(0).advice();
            return new StepPreview(port, focus, schemas, before, Optional.empty(), false, false, () -> "", obstacle);
        }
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
