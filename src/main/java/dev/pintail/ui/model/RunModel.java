package dev.pintail.ui.model;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.ui.shell.ExportModel;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.run.RunReport;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** Runs the project in the background, one run at a time. */
public final class RunModel implements AutoCloseable {
    private final Workspace workspace;
    private final BackgroundTasks background;
    private final ReadOnlyBooleanWrapper running = new ReadOnlyBooleanWrapper();
    private final ReadOnlyObjectWrapper<Outcome> outcome =
            new ReadOnlyObjectWrapper<>(new Outcome("", false, List.of()));
    private TaskMonitor monitor = new TaskMonitor();

    public record Outcome(String headline, boolean failed, List<Diagnostic> diagnostics) {}

    public RunModel(Workspace workspace, BackgroundTasks background) {
        this.workspace = workspace;
        this.background = background;
    }

    public ReadOnlyBooleanProperty runningProperty() {
        return running.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Outcome> outcomeProperty() {
        return outcome.getReadOnlyProperty();
    }

    public TaskMonitor.Progress progress() {
        return monitor.progress();
    }

    public ExportModel export(ProjectDocument document) {
        return new ExportModel(workspace, background, document);
    }

    public void run(ProjectDocument document) {
        if (running.get()) {
            return;
        }
        TaskMonitor current = new TaskMonitor();
        monitor = current;
        outcome.set(new Outcome("", false, List.of()));
        running.set(true);
        // Never cancelled: only the work itself knows whether a cancel came before its outputs were in place.
        TaskMonitor reporting = new TaskMonitor();
        background.fetch(
                reporting,
                () -> attempt(document, current),
                this::finish,
                problems -> finish(new Outcome("The run failed. No output was changed.", true, problems)));
    }

    private Outcome attempt(ProjectDocument document, TaskMonitor current) {
        try {
            long start = System.nanoTime();
            RunReport report = workspace.run(document, current);
            StringJoiner headline = new StringJoiner(" ");
            headline.add(String.format(Locale.ROOT, "Ran in %.1f s.", (System.nanoTime() - start) / 1e9));
            report.written().forEach(written -> headline.add(written.sentence()));
            return new Outcome(headline.toString(), false, report.diagnostics());
        } catch (CancellationException e) {
            return new Outcome("Cancelled. No output was changed.", false, List.of());
        }
    }

    private void finish(Outcome result) {
        outcome.set(result);
        running.set(false);
    }

    public void cancel() {
        monitor.cancel();
    }

    @Override
    public void close() {
        cancel();
    }
}
