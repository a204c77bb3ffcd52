package dev.pintail.ui.model;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.ui.shell.ExportModel;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.run.RunReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** Runs the project in the background, one run at a time. */
public final class RunModel implements AutoCloseable {
    private static final int MOST_NAMED = 2;

    private final Workspace workspace;
    private final BackgroundTasks background;
    private final ReadOnlyBooleanWrapper running = new ReadOnlyBooleanWrapper();
    private final ReadOnlyObjectWrapper<Outcome> outcome =
            new ReadOnlyObjectWrapper<>(new Outcome("", false, List.of()));
    private TaskMonitor monitor = new TaskMonitor();

    /** @param files those that the run has written */
    public record Outcome(String headline, boolean failed, List<Diagnostic> diagnostics, List<Path> files) {
        public Outcome(String headline, boolean failed, List<Diagnostic> diagnostics) {
            this(headline, failed, diagnostics, List.of());
        }
    }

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

    /** @param pinned the column whose sum at each step goes into the history */
    public void run(ProjectDocument document, Optional<String> pinned) {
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
                () -> attempt(document, pinned, current),
                this::finish,
                problems -> finish(new Outcome("The run failed. No output was changed.", true, problems)));
    }

    private Outcome attempt(ProjectDocument document, Optional<String> pinned, TaskMonitor current) {
        try {
            long start = System.nanoTime();
            RunReport report = workspace.runRecorded(document, pinned, current);
            StringJoiner headline = new StringJoiner(" ");
            headline.add(String.format(Locale.ROOT, "Ran in %.1f s.", (System.nanoTime() - start) / 1e9));
            List<RunReport.Written> written = report.written();
            written.stream().limit(MOST_NAMED).forEach(output -> headline.add(output.sentence()));
            if (written.isEmpty()) {
                headline.add("No output was changed.");
            } else if (written.size() > MOST_NAMED) {
                headline.add("Wrote " + Wording.count(written.size() - MOST_NAMED, "more output") + ".");
            }
            List<Path> files = written.stream()
                    .flatMap(output -> output.file().stream())
                    .distinct()
                    .toList();
            return new Outcome(headline.toString(), false, report.diagnostics(), files);
        } catch (CancellationException e) {
            return new Outcome("Cancelled. No output was changed.", false, List.of());
        }
    }

    private void finish(Outcome result) {
        outcome.set(result);
        running.set(false);
    }

    /** Another project has been opened, to which the last run's files and messages do not belong. */
    void forget() {
        outcome.set(new Outcome("", false, List.of()));
    }

    public void cancel() {
        monitor.cancel();
    }

    @Override
    public void close() {
        cancel();
    }
}
