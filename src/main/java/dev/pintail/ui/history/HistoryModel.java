package dev.pintail.ui.history;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.history.RunHistory;
import dev.pintail.workspace.history.RunRecord;
import dev.pintail.workspace.incremental.TakenFiles;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The open project's runs, and the files that they have taken. */
final class HistoryModel {
    final ObjectProperty<Snapshot> snapshot = new SimpleObjectProperty<>(new Snapshot(List.of(), false, 0));

    private final DesignerModel designer;
    private final Consumer<List<Diagnostic>> onFailure;
    private TaskMonitor monitor = new TaskMonitor();

    /**
     * @param runs the latest first
     * @param drifted whether a stopped run is waiting to be accepted
     */
    record Snapshot(List<RunRecord> runs, boolean drifted, long takenFiles) {}

    HistoryModel(DesignerModel designer, Consumer<List<Diagnostic>> onFailure) {
        this.designer = designer;
        this.onFailure = onFailure;
    }

    void reload() {
        ProjectDocument document = designer.project().document();
        monitor.cancel();
        monitor = new TaskMonitor();
        designer.background()
                .fetch(
                        monitor,
                        () -> {
                            RunHistory history = new RunHistory(document);
                            return new Snapshot(
                                    history.runs().toList(), history.drifted().isPresent(), TakenFiles.count(document));
                        },
                        snapshot::set,
                        onFailure);
    }

    void accept() {
        new RunHistory(designer.project().document()).accept();
        reload();
    }

    void reset() {
        TakenFiles.reset(designer.project().document());
        reload();
    }
}
