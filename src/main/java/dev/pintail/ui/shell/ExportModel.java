package dev.pintail.ui.shell;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.ui.model.BackgroundTasks;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.edit.StepMessage;
import dev.pintail.workspace.export.BundleExporter;
import dev.pintail.workspace.export.ExportTarget;
import dev.pintail.workspace.export.Exporter;
import dev.pintail.workspace.export.bundle.Bundle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** The export that a dialog shows. It is made, verified and saved in the background. */
public final class ExportModel {
    private final Workspace workspace;
    private final BackgroundTasks background;
    private final ProjectDocument document;
    private final ReadOnlyObjectWrapper<State> state = new ReadOnlyObjectWrapper<>(
            new State(new Choice(ExportTarget.DUCKDB, "", false), Map.of(), "", List.of(), false, false));
    private TaskMonitor monitor = new TaskMonitor();

    /**
     * @param select the step whose rows are wanted as a single SELECT, or "" for the whole export
     * @param withData whether a bundle includes the input files
     */
    public record Choice(ExportTarget target, String select, boolean withData) {}

    /**
     * @param selects what each step writes, of those that can be had as a single SELECT
     * @param text empty until it is known, and if the target refuses the project
     */
    public record State(
            Choice choice,
            Map<String, String> selects,
            String text,
            List<String> findings,
            boolean failed,
            boolean busy) {
        State with(List<String> others, boolean hasFailed, boolean isBusy) {
            return new State(choice, selects, text, others, hasFailed, isBusy);
        }
    }

    public ExportModel(Workspace workspace, BackgroundTasks background, ProjectDocument document) {
        this.workspace = workspace;
        this.background = background;
        this.document = document;
    }

    public ReadOnlyObjectProperty<State> stateProperty() {
        return state.getReadOnlyProperty();
    }

    /** @param allowed whether the user has agreed to contact a database */
    public void showFirstThatWorks(Predicate<String> allowed) {
        start(state.get(), "Finding a target that takes the project…", current -> {
            ExportTarget.Offer offer = ExportTarget.firstThatWorks(workspace, document, allowed, current);
            return showing(new Choice(offer.target(), "", false), offer.exporter(), offer.shown());
        });
    }

    public void show(Choice choice) {
        Map<String, String> selects = choice.target == state.get().choice.target ? state.get().selects : Map.of();
        start(new State(choice, selects, "", List.of(), false, false), "Planning from all rows…", current -> {
            Exporter exporter = exporter(choice, current);
            return showing(
                    choice, exporter, choice.select.isEmpty() ? exporter.show() : exporter.showSelect(choice.select));
        });
    }

    private State showing(Choice choice, Exporter exporter, Exporter.Shown shown) {
        return new State(choice, exporter.selects(), shown.text(), lines(shown.warnings()), false, false);
    }

    public void verify() {
        State shown = state.get();
        String select = shown.choice.select;
        start(shown, "Running the export and the project, without changing their outputs…", current -> {
            Exporter exporter = exporter(shown.choice, current);
            return shown.with(select.isEmpty() ? exporter.verify() : exporter.verifySelect(select), false, false);
        });
    }

    /** Where it is saved, unless the user chooses. */
    public Path suggestion() {
        Choice choice = state.get().choice;
        return choice.select.isEmpty()
                ? choice.target.suggestion(document)
                : document.folder().resolve(choice.select.replaceAll("[^\\pL\\pN_-]", "_") + ".sql");
    }

    public void save(Path place) {
        State shown = state.get();
        Choice choice = shown.choice;
        start(shown, "Writing…", current -> {
            Exporter exporter = exporter(choice, current);
            boolean whole = choice.select.isEmpty();
            List<String> findings =
                    new ArrayList<>(lines(whole ? exporter.write(place) : exporter.writeSelect(choice.select, place)));
            findings.add(0, whole ? choice.target.written(document, place) : "Wrote " + place + ".");
            return shown.with(findings, false, false);
        });
    }

    private Exporter exporter(Choice choice, TaskMonitor current) {
        return choice.target == ExportTarget.BUNDLE
                ? new BundleExporter(workspace, document, new Bundle.Options(choice.withData, false), current)
                : workspace.exporter(document, choice.target, current);
    }

    private List<String> lines(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .map(found -> StepMessage.of(found, document.project()).line(document.project()))
                .toList();
    }

    private void start(State from, String activity, Function<TaskMonitor, State> work) {
        cancel();
        TaskMonitor current = new TaskMonitor();
        monitor = current;
        state.set(from.with(List.of(activity), false, true));
        background.fetch(
                current,
                () -> work.apply(current),
                state::set,
                problems -> state.set(from.with(lines(problems), true, false)));
    }

    public void cancel() {
        monitor.cancel();
    }
}
