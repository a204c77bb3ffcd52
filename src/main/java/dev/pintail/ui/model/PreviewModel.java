package dev.pintail.ui.model;

import dev.pintail.connector.remote.RemoteReads;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.ui.grid.GridModel;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.edit.Detections;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.Wire;
import dev.pintail.workspace.inspect.PortTotals;
import dev.pintail.workspace.preview.Dependency;
import dev.pintail.workspace.preview.Preview;
import dev.pintail.workspace.preview.RowFilter;
import dev.pintail.workspace.preview.cache.PreviewCache;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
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
    /** The full preview waits this long for the sample preview to be painted, or for the next keystroke. */
    private static final int PAINT_MILLIS = 40;

    private static final int KEYSTROKE_MILLIS = 200;

    private final ProjectModel model;
    private final Workspace workspace;
    private final PreviewCache previews;
    private final BackgroundTasks background;
    private final ReadOnlyObjectWrapper<Optional<StepPreview>> stepPreview =
            new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<PortData>> subject = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Topic> topic = new ReadOnlyObjectWrapper<>(new Topic(0, Optional.empty()));
    private final ReadOnlyObjectWrapper<Status> status = new ReadOnlyObjectWrapper<>(new Status(List.of(), Set.of()));
    private final ReadOnlyObjectWrapper<RowSelection> focus = new ReadOnlyObjectWrapper<>(RowSelection.ALL);
    private final ReadOnlyObjectWrapper<Optional<String>> pinned = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Set<String>> refused = new ReadOnlyObjectWrapper<>(Set.of());
    private final ReadOnlyObjectWrapper<List<Dependency>> dependencies = new ReadOnlyObjectWrapper<>(List.of());
    private final ObservableMap<Port, PortTotals> totals = FXCollections.observableHashMap();
    private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
    private final Set<String> agreed = ConcurrentHashMap.newKeySet();
    private List<Diagnostic> findings = List.of();
    private TaskMonitor monitor = new TaskMonitor();
    private boolean inline;

    /** @param waiting the steps that cannot be planned */
    public record Status(List<Diagnostic> diagnostics, Set<String> waiting) {
        public List<Diagnostic> of(String step) {
            return diagnostics.stream()
                    .filter(diagnostic -> step.equals(diagnostic.step()))
                    .toList();
        }
    }

    /** @param revision goes up whenever the rows may have changed */
    public record Topic(int revision, Optional<Port> port) {}

    private record Request(
            ProjectDocument document,
            Optional<Port> port,
            RowSelection focus,
            boolean inline,
            Optional<String> pinned,
            boolean typed,
            boolean detects,
            TaskMonitor monitor) {}

    public PreviewModel(ProjectModel model, Workspace workspace, BackgroundTasks background) {
        this.model = model;
        this.workspace = workspace;
        this.previews = new PreviewCache(workspace);
        this.background = background;
        model.selectionProperty().addListener((property, old, selected) -> {
            focus.set(RowSelection.ALL);
            topic.set(new Topic(topic.get().revision, selected));
            refresh();
        });
        model.documentProperty().addListener((property, old, current) -> {
            if (!current.project().computesSameAs(old.project())
                    || !current.file().equals(old.file())) {
                Set<String> affected = affected(old.project(), current.project());
                totals.keySet().removeIf(port -> affected.contains(port.step()));
                revise();
            }
        });
        model.openingsProperty().addListener((property, old, count) -> {
            agreed.clear();
            totals.clear();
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
        List<Wire> wires = StepGraph.wires(now);
        // Wiring a step's rejects changes its output.
        Stream.concat(wires.stream(), StepGraph.wires(old).stream())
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

    public ReadOnlyObjectProperty<Optional<StepPreview>> stepPreviewProperty() {
        return stepPreview.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Status> statusProperty() {
        return status.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Topic> topicProperty() {
        return topic.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Optional<PortData>> portDataProperty() {
        return subject.getReadOnlyProperty();
    }

    /** What the project looks for on disk. */
    public ReadOnlyObjectProperty<List<Dependency>> dependenciesProperty() {
        return dependencies.getReadOnlyProperty();
    }

    /** True until all that is shown rests on all the rows of the current project. */
    public ReadOnlyBooleanProperty busyProperty() {
        return busy.getReadOnlyProperty();
    }

    public TaskMonitor.Progress progress() {
        return monitor.progress();
    }

    /** What flows from each port that is in use, as far as it has been counted. */
    public ObservableMap<Port, PortTotals> totals() {
        return totals;
    }

    public ReadOnlyObjectProperty<RowSelection> focusProperty() {
        return focus.getReadOnlyProperty();
    }

    public void refocus(UnaryOperator<RowSelection> change) {
        RowSelection changed = change.apply(focus.get());
        if (!changed.equals(focus.get())) {
            focus.set(changed);
            refresh();
        }
    }

    /** Says whether the rows after a step are to have the step's changes among them. */
    public void showInline(boolean wanted) {
        boolean changed = wanted != inline;
        inline = wanted;
        if (changed && model.selectionProperty().get().isPresent()) {
            refresh();
        }
    }

    /** The column whose sum is shown on the wires. */
    public ReadOnlyObjectProperty<Optional<String>> pinnedProperty() {
        return pinned.getReadOnlyProperty();
    }

    public void pin(Optional<String> column) {
        totals.replaceAll((port, totals) -> new PortTotals(totals.rows(), Optional.empty()));
        pinned.set(column);
        refresh();
    }

    /** The databases and sites that the project needs, and that the user has not yet agreed to. */
    public ReadOnlyObjectProperty<Set<String>> refusedProperty() {
        return refused.getReadOnlyProperty();
    }

    public boolean isAgreed(String place) {
        return agreed.contains(place);
    }

    /** Agrees to those that have been asked about, until another project is opened. */
    public void agree() {
        agreed.addAll(refused.get());
        refused.set(Set.of());
        reload();
    }

    /** Takes back the consent, which ends a download. The window then asks again. */
    public void withdraw() {
        agreed.clear();
        reload();
    }

    public boolean isDownloading() {
        return busy.get() && progress().activity().startsWith(RemoteReads.DOWNLOADING);
    }

    /** Loads in the background what the first edit would wait for. */
    public void warmUp() {
        TaskMonitor own = new TaskMonitor();
        background.start(own, () -> previews.warmUp(own), problems -> {});
    }

    /** Forgets all that was known of the rows, since their sources have changed. */
    public void reload() {
        previews.forgetUnstamped();
        totals.clear();
        revise();
    }

    /** A run has read its databases anew, and nothing else tells that they have changed. */
    void followRun() {
        if (!agreed.isEmpty()) {
            reload();
        }
    }

    private void revise() {
        focus.set(focus.get().through(RowFilter.OUTPUT));
        topic.set(new Topic(topic.get().revision + 1, topic.get().port));
        refresh();
    }

    /** Looks again, as is needed when a file may have changed on disk. */
    public void refresh() {
        monitor.cancel();
        monitor = new TaskMonitor();
        Request request = new Request(
                model.document(),
                model.selectionProperty().get(),
                focus.get(),
                inline,
                pinned.get(),
                model.isAmidGesture(),
                model.detections().isPending(),
                monitor);
        subject.set(Optional.empty());
        if (request.port.isEmpty()) {
            stepPreview.set(Optional.empty());
        }
        busy.set(true);
        background.start(monitor, () -> examine(request), problems -> {
            status.set(new Status(problems, Set.of()));
            busy.set(false);
        });
    }

    private void examine(Request request) {
        TaskMonitor current = request.monitor;
        ProjectDocument document = request.document;
        current.report("Previewing", -1);
        List<String> ids = document.project().ids();
        Preview sample = previews.previewSample(document, current).allowing(agreed::contains);
        show(sample, request);
        workspace.warmUpFor(document);
        pause(PAINT_MILLIS, current);
        // A step keeps its last full preview's findings until the next has ended, so that its mark does not flicker.
        Status planned = status(sample, ids, List.of());
        List<Dependency> sought = sample.dependencies();
        background.publish(current, () -> {
            Stream<Diagnostic> standing =
                    findings.stream().filter(old -> ids.contains(old.step()) && !planned.waiting.contains(old.step()));
            Stream<Diagnostic> all = Stream.concat(planned.diagnostics.stream(), standing);
            status.set(new Status(all.distinct().toList(), planned.waiting));
            refused.set(sample.refused());
            dependencies.set(sought);
        });
        pause(request.typed ? KEYSTROKE_MILLIS : 0, current);
        current.report("Checking all rows", -1);
        Function<UnaryOperator<Project>, Preview> variant =
                edit -> previews.previewAll(document.with(edit.apply(document.project())), current)
                        .allowing(agreed::contains);
        Preview full = variant.apply(project -> project);
        // Storing a layout has the file loaded anew, so that comes before the load.
        if (request.detects) {
            storeDetections(full, current);
        }
        Optional<StepPreview> shown = show(full, request);

        shown.stream()
                .flatMap(each -> Stream.concat(each.after().stream(), each.before().stream()))
                .forEach(GridModel::countRows);
        Optional<PortData> portData = request.port.map(port -> new PortData(full, port, variant, background, current));
        background.publish(current, () -> subject.set(portData));
        if (!request.detects) {
            storeDetections(full, current);
        }
        portData.ifPresent(PortData::awaitDifference);
        Set<Port> ports = new LinkedHashSet<>(ids.stream().map(Port::main).toList());
        StepGraph.wires(document.project()).forEach(wire -> ports.add(wire.from()));
        for (Port port : ports) {
            Optional<PortTotals> counted = full.totals(port, request.pinned);
            background.publish(
                    current,
                    () -> counted.ifPresentOrElse(found -> totals.put(port, found), () -> totals.remove(port)));
        }
        List<Diagnostic> found =
                ids.stream().flatMap(id -> full.findings(id).stream()).toList();
        Status complete = status(full, ids, found);
        List<Dependency> read = full.dependencies();
        full.dropUnusedSources();
        background.publish(current, () -> {
            findings = found;
            status.set(complete);
            dependencies.set(read);
        });
        current.report("Preparing for edits", -1);
        request.port.ifPresent(port -> full.keepInputs(port.step()));
        background.publish(current, () -> busy.set(false));
    }

    private void storeDetections(Preview full, TaskMonitor current) {
        Detections found = full.detections();
        background.publish(current, () -> model.detections().store(found));
    }

    private static void pause(int millis, TaskMonitor monitor) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
        monitor.stopIfCancelled();
    }

    private Optional<StepPreview> show(Preview preview, Request request) {
        Optional<StepPreview> shown = request.port.map(
                port -> StepPreview.at(preview, port, request.focus, request.inline, background, request.monitor));
        background.publish(request.monitor, () -> stepPreview.set(shown));
        return shown;
    }

    private static Status status(Preview preview, List<String> ids, List<Diagnostic> found) {
        Set<String> waiting = ids.stream().filter(id -> !preview.isPlanned(id)).collect(Collectors.toSet());
        Stream<Diagnostic> all = Stream.concat(preview.diagnostics().stream(), found.stream());
        return new Status(all.distinct().toList(), waiting);
    }

    @Override
    public void close() {
        monitor.cancel();
    }
}
