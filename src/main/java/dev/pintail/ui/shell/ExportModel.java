package dev.pintail.ui.shell;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.ui.model.BackgroundTasks;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.edit.StepMessage;
import dev.pintail.workspace.export.ExportTarget;
import dev.pintail.workspace.export.Exporter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** The export that a dialog shows. It is made, verified and saved in the background. */
public final class ExportModel {
    private final Workspace workspace;
    private final BackgroundTasks background;
    private final ProjectDocument document;
    private final ReadOnlyObjectWrapper<State> state =
            new ReadOnlyObjectWrapper<>(new State(ExportTarget.DUCKDB, "", List.of(), false, false));
    private TaskMonitor monitor = new TaskMonitor();

    /** @param text empty until it is known, and if the target refuses the project */
    public record State(ExportTarget target, String text, List<String> findings, boolean failed, boolean busy) {}

    public ExportModel(Workspace workspace, BackgroundTasks background, ProjectDocument document) {
        this.workspace = workspace;
        this.background = background;
        this.document = document;
    }

    public ReadOnlyObjectProperty<State> stateProperty() {
        return state.getReadOnlyProperty();
    }

    public void show(ExportTarget target) {
        start(target, "", "Planning from all rows…", exporter -> {
            Exporter.Shown shown = exporter.show();
            return new State(target, shown.text(), lines(shown.warnings()), false, false);
        });
    }

    public void verify() {
        State shown = state.get();
        String activity = "Running the export and the project, into a temporary folder…";
        start(
                shown.target,
                shown.text,
                activity,
                exporter -> new State(shown.target, shown.text, exporter.verify(), false, false));
    }

    public void save(Path place) {
        State shown = state.get();
        start(shown.target, shown.text, "Writing…", exporter -> {
            List<String> findings = new ArrayList<>(lines(exporter.write(place)));
            findings.add(0, shown.target.written(document, place));
            return new State(shown.target, shown.text, findings, false, false);
        });
    }

    private List<String> lines(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .map(found -> StepMessage.of(found, document.project()).line(document.project()))
                .toList();
    }

    private void start(ExportTarget target, String text, String activity, Function<Exporter, State> work) {
        cancel();
        TaskMonitor current = new TaskMonitor();
        monitor = current;
        state.set(new State(target, text, List.of(activity), false, true));
        background.fetch(
                current,
                () -> work.apply(workspace.exporter(document, target, current)),
                state::set,
                problems -> state.set(new State(target, text, lines(problems), true, false)));
    }

    public void cancel() {
        monitor.cancel();
    }
}
