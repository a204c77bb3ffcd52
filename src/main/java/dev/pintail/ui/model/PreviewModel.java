package dev.pintail.ui.model;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.Control;
import dev.pintail.project.Port;
import dev.pintail.workspace.Document;
import dev.pintail.workspace.Preview;
import dev.pintail.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** Follows the project and the selection in the background. Each edit cancels the work on the one before. */
public final class PreviewModel implements AutoCloseable {
    private final ProjectModel model;
    private final Workspace workspace;
    private final Background background;
    private final ReadOnlyObjectWrapper<Optional<Look>> look = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Status> status = new ReadOnlyObjectWrapper<>(new Status(List.of(), Set.of()));
    private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
    private List<Diagnostic> findings = List.of();
    private Control control = new Control();

    /** @param waiting the steps that cannot be planned */
    public record Status(List<Diagnostic> diagnostics, Set<String> waiting) {
        public List<Diagnostic> of(String step) {
            return diagnostics.stream()
                    .filter(diagnostic -> step.equals(diagnostic.step()))
                    .toList();
        }
    }

    public PreviewModel(ProjectModel model, Workspace workspace, Background background) {
        this.model = model;
        this.workspace = workspace;
        this.background = background;
        model.selectionProperty().addListener((property, old, selected) -> refresh());
        model.documentProperty().addListener((property, old, current) -> {
            if (!current.project().computesSameAs(old.project())
                    || !current.file().equals(old.file())) {
                refresh();
            }
        });
    }

    public ReadOnlyObjectProperty<Optional<Look>> lookProperty() {
        return look.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Status> statusProperty() {
        return status.getReadOnlyProperty();
    }

    /** True until all that is shown rests on all the rows of the current project. */
    public ReadOnlyBooleanProperty busyProperty() {
        return busy.getReadOnlyProperty();
    }

    public Control.Progress progress() {
        return control.progress();
    }

    /** Looks again, as is needed when a file may have changed on disk. */
    public void refresh() {
        control.cancel();
        Control current = new Control();
        control = current;
        Document document = model.document();
        Optional<Port> selected = model.selectionProperty().get();
        if (selected.isEmpty()) {
            look.set(Optional.empty());
        }
        busy.set(true);
        background.start(current, () -> examine(document, selected, current), problems -> {
            status.set(new Status(problems, Set.of()));
            busy.set(false);
        });
    }

    private void examine(Document document, Optional<Port> selected, Control current) {
        current.report("Previewing", -1);
        List<String> ids = document.project().ids();
        Preview glance = workspace.glance(document, current);
        show(glance, selected, current);
        // What all the rows said of a step stands until they have been asked again, so that its mark does not flicker.
        Status planned = status(glance, ids, List.of());
        background.publish(
                current,
                () -> status.set(new Status(
                        Stream.concat(
                                        planned.diagnostics.stream(),
                                        findings.stream()
                                                .filter(old -> ids.contains(old.step())
                                                        && !planned.waiting.contains(old.step())))
                                .distinct()
                                .toList(),
                        planned.waiting)));

        current.report("Checking all rows", -1);
        Preview study = workspace.study(document, current);
        show(study, selected, current).stream()
                .flatMap(shown -> Stream.concat(shown.after().stream(), shown.before().stream()))
                .forEach(GridModel::countRows);
        List<Diagnostic> found =
                ids.stream().flatMap(id -> study.findings(id).stream()).toList();
        Status complete = status(study, ids, found);
        study.dropUnusedSources();
        background.publish(current, () -> {
            findings = found;
            status.set(complete);
            busy.set(false);
        });
    }

    private Optional<Look> show(Preview preview, Optional<Port> selected, Control current) {
        Optional<Look> shown = selected.map(port -> Look.at(preview, port, background, current));
        background.publish(current, () -> look.set(shown));
        return shown;
    }

    private static Status status(Preview preview, List<String> ids, List<Diagnostic> found) {
        Set<String> waiting = ids.stream().filter(id -> !preview.isPlanned(id)).collect(Collectors.toSet());
        return new Status(
                Stream.concat(preview.diagnostics().stream(), found.stream())
                        .distinct()
                        .toList(),
                waiting);
    }

    @Override
    public void close() {
        control.cancel();
    }
}
