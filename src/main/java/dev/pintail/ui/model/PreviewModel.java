package dev.pintail.ui.model;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.Control;
import dev.pintail.plan.SourceFile;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.workspace.Detections;
import dev.pintail.workspace.Document;
import dev.pintail.workspace.Graph;
import dev.pintail.workspace.Intermediates;
import dev.pintail.workspace.Lens;
import dev.pintail.workspace.Preview;
import dev.pintail.workspace.Tally;
import dev.pintail.workspace.Wire;
import dev.pintail.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;

/** Follows the project and the selection in the background. Each edit cancels the work on the one before. */
public final class PreviewModel implements AutoCloseable {
    /** After a glance, all rows wait so long: for it to be painted, or for the next keystroke. */
    private static final int PAINT_MILLIS = 40;

    private static final int KEYSTROKE_MILLIS = 200;

    private final ProjectModel model;
    private final Intermediates previews;
    private final Background background;
    private final ReadOnlyObjectWrapper<Optional<Look>> look = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<Subject>> subject = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Topic> topic = new ReadOnlyObjectWrapper<>(new Topic(0, Optional.empty()));
    private final ReadOnlyObjectWrapper<Status> status = new ReadOnlyObjectWrapper<>(new Status(List.of(), Set.of()));
    private final ReadOnlyObjectWrapper<Focus> focus = new ReadOnlyObjectWrapper<>(Focus.ALL);
    private final ReadOnlyObjectWrapper<Optional<String>> pinned = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Set<String>> refused = new ReadOnlyObjectWrapper<>(Set.of());
    private final ReadOnlyObjectWrapper<List<Path>> files = new ReadOnlyObjectWrapper<>(List.of());
    private final ObservableMap<Port, Tally> tallies = FXCollections.observableHashMap();
    private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
    private final Set<String> agreed = ConcurrentHashMap.newKeySet();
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

    /** @param revision goes up whenever the rows may have become others */
    public record Topic(int revision, Optional<Port> port) {}

    private record Request(
            Document document,
            Optional<Port> port,
            Focus focus,
            Optional<String> pinned,
            boolean typed,
            boolean detects,
            Control control) {}

    public PreviewModel(ProjectModel model, Workspace workspace, Background background) {
        this.model = model;
        this.previews = new Intermediates(workspace);
        this.background = background;
        model.selectionProperty().addListener((property, old, selected) -> {
            focus.set(Focus.ALL);
            topic.set(new Topic(topic.get().revision, selected));
            refresh();
        });
        model.documentProperty().addListener((property, old, current) -> {
            if (!current.project().computesSameAs(old.project())
                    || !current.file().equals(old.file())) {
                Set<String> affected = affected(old.project(), current.project());
                tallies.keySet().removeIf(port -> affected.contains(port.step()));
                revise();
            }
        });
        model.openingsProperty().addListener((property, old, count) -> {
            agreed.clear();
            tallies.clear();
            refused.set(Set.of());
            pinned.set(Optional.empty());
        });
    }

    /** The steps whose rows an edit may have changed. */
    private static Set<String> affected(Project old, Project now) {
        Set<String> affected = new HashSet<>(old.ids());
        if (old.settings().equals(now.settings())) {
            Set<Step> unchanged = Set.copyOf(old.steps());
            now.steps().forEach(step -> {
                if (unchanged.contains(step)) {
                    affected.remove(step.id());
                } else {
                    affected.add(step.id());
                }
            });
        }
        List<Wire> wires = Graph.wires(now);
        // Wiring a step's rejects changes its output.
        Stream.concat(wires.stream(), Graph.wires(old).stream())
                .filter(wire -> wire.from().name().equals(Port.REJECTS) && affected.contains(wire.to()))
                .toList()
                .forEach(wire -> affected.add(wire.from().step()));
        Map<String, List<Wire>> leaving =
                wires.stream().collect(Collectors.groupingBy(wire -> wire.from().step()));
        for (Deque<String> open = new ArrayDeque<>(affected); !open.isEmpty(); ) {
            leaving.getOrDefault(open.pop(), List.of()).stream()
                    .map(Wire::to)
                    .filter(affected::add)
                    .forEach(open::add);
        }
        return affected;
    }

    public ReadOnlyObjectProperty<Optional<Look>> lookProperty() {
        return look.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Status> statusProperty() {
        return status.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Topic> topicProperty() {
        return topic.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<Optional<Subject>> subjectProperty() {
        return subject.getReadOnlyProperty();
    }

    /** The data files that the project reads. */
    ReadOnlyObjectProperty<List<Path>> filesProperty() {
        return files.getReadOnlyProperty();
    }

    /** True until all that is shown rests on all the rows of the current project. */
    public ReadOnlyBooleanProperty busyProperty() {
        return busy.getReadOnlyProperty();
    }

    public Control.Progress progress() {
        return control.progress();
    }

    /** What flows from each port that is in use, as far as it has been counted. */
    public ObservableMap<Port, Tally> tallies() {
        return tallies;
    }

    public ReadOnlyObjectProperty<Focus> focusProperty() {
        return focus.getReadOnlyProperty();
    }

    public void refocus(UnaryOperator<Focus> change) {
        Focus changed = change.apply(focus.get());
        if (!changed.equals(focus.get())) {
            focus.set(changed);
            refresh();
        }
    }

    /** The column whose sum is shown on the wires. */
    public ReadOnlyObjectProperty<Optional<String>> pinnedProperty() {
        return pinned.getReadOnlyProperty();
    }

    public void pin(Optional<String> column) {
        tallies.replaceAll((port, tally) -> new Tally(tally.rows(), Optional.empty()));
        pinned.set(column);
        refresh();
    }

    /** The databases and sites that the project needs, and that the user has not yet agreed to. */
    public ReadOnlyObjectProperty<Set<String>> refusedProperty() {
        return refused.getReadOnlyProperty();
    }

    /** Agrees to those that have been asked about, until another project is opened. */
    public void agree() {
        agreed.addAll(refused.get());
        refused.set(Set.of());
        reload();
    }

    /** Loads in the background what the first edit would wait for. */
    public void warmUp() {
        Control own = new Control();
        background.start(own, () -> previews.warmUp(own), problems -> {});
    }

    /** Forgets all that was known of the rows, since their sources have changed. */
    void reload() {
        tallies.clear();
        revise();
    }

    private void revise() {
        focus.set(focus.get().through(Lens.OUTPUT));
        topic.set(new Topic(topic.get().revision + 1, topic.get().port));
        refresh();
    }

    /** Looks again, as is needed when a file may have changed on disk. */
    public void refresh() {
        control.cancel();
        control = new Control();
        Request request = new Request(
                model.document(),
                model.selectionProperty().get(),
                focus.get(),
                pinned.get(),
                model.isAmidGesture(),
                model.detections().isPending(),
                control);
        subject.set(Optional.empty());
        if (request.port.isEmpty()) {
            look.set(Optional.empty());
        }
        busy.set(true);
        background.start(control, () -> examine(request), problems -> {
            status.set(new Status(problems, Set.of()));
            busy.set(false);
        });
    }

    private void examine(Request request) {
        Control current = request.control;
        Document document = request.document;
        current.report("Previewing", -1);
        List<String> ids = document.project().ids();
        Preview glance = previews.glance(document, current).allowing(agreed::contains);
        show(glance, request);
        pause(PAINT_MILLIS, current);
        // What all the rows said of a step stands until they have been asked again, so that its mark does not flicker.
        Status planned = status(glance, ids, List.of());
        background.publish(current, () -> {
            Stream<Diagnostic> standing =
                    findings.stream().filter(old -> ids.contains(old.step()) && !planned.waiting.contains(old.step()));
            status.set(new Status(
                    Stream.concat(planned.diagnostics.stream(), standing)
                            .distinct()
                            .toList(),
                    planned.waiting));
            refused.set(glance.refused());
        });
        pause(request.typed ? KEYSTROKE_MILLIS : 0, current);
        current.report("Checking all rows", -1);
        Function<UnaryOperator<Project>, Preview> variant =
                edit -> previews.study(document.with(edit.apply(document.project())), current)
                        .allowing(agreed::contains);
        Preview study = variant.apply(project -> project);
        // Storing a layout has the file loaded anew, so that comes before the load.
        if (request.detects) {
            storeDetections(study, current);
        }
        Optional<Look> shown = show(study, request);

        shown.stream()
                .flatMap(each -> Stream.concat(each.after().stream(), each.before().stream()))
                .forEach(GridModel::countRows);
        Optional<Subject> studied = request.port.map(port -> new Subject(study, port, variant, background, current));
        background.publish(current, () -> subject.set(studied));
        if (!request.detects) {
            storeDetections(study, current);
        }
        studied.ifPresent(Subject::awaitDifference);
        Stream.concat(
                        ids.stream().map(Port::main),
                        Graph.wires(document.project()).stream().map(Wire::from))
                .distinct()
                .forEach(port -> {
                    Optional<Tally> tally = study.tally(port, request.pinned);
                    background.publish(
                            current,
                            () -> tally.ifPresentOrElse(found -> tallies.put(port, found), () -> tallies.remove(port)));
                });
        List<Diagnostic> found =
                ids.stream().flatMap(id -> study.findings(id).stream()).toList();
        Status complete = status(study, ids, found);
        List<Path> read =
                study.files().stream().map(SourceFile::path).distinct().toList();
        study.dropUnusedSources();
        background.publish(current, () -> {
            findings = found;
            status.set(complete);
            files.set(read);
        });
        current.report("Preparing for edits", -1);
        request.port.ifPresent(port -> study.keepInputs(port.step()));
        background.publish(current, () -> busy.set(false));
    }

    private void storeDetections(Preview study, Control current) {
        Detections found = study.detections();
        background.publish(current, () -> model.detections().store(found));
    }

    private static void pause(int millis, Control control) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
        control.stopIfCancelled();
    }

    private Optional<Look> show(Preview preview, Request request) {
        Optional<Look> shown =
                request.port.map(port -> Look.at(preview, port, request.focus, background, request.control));
        background.publish(request.control, () -> look.set(shown));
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
