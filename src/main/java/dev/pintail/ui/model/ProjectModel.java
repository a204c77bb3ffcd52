package dev.pintail.ui.model;

import dev.pintail.project.History;
import dev.pintail.project.Port;
import dev.pintail.project.Position;
import dev.pintail.project.Project;
import dev.pintail.project.ProjectFile;
import dev.pintail.project.Step;
import dev.pintail.step.StepType;
import dev.pintail.workspace.Document;
import dev.pintail.workspace.Graph;
import dev.pintail.workspace.Wire;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** The open project, its history and the selection. Every change to the project goes through here. */
public final class ProjectModel {
    private static final String UNTITLED = "untitled" + ProjectFile.EXTENSION;

    private final ReadOnlyObjectWrapper<Document> document = new ReadOnlyObjectWrapper<>(untitled());
    private final ReadOnlyObjectWrapper<Optional<Port>> selection = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyBooleanWrapper changed = new ReadOnlyBooleanWrapper();
    private final ReadOnlyBooleanWrapper canUndo = new ReadOnlyBooleanWrapper();
    private final ReadOnlyBooleanWrapper canRedo = new ReadOnlyBooleanWrapper();
    private History history = new History(Project.EMPTY);
    private Project saved = Project.EMPTY;
    private boolean hasFile;

    private static Document untitled() {
        return new Document(Project.EMPTY, Path.of(UNTITLED));
    }

    public ReadOnlyObjectProperty<Document> documentProperty() {
        return document.getReadOnlyProperty();
    }

    public Document document() {
        return document.get();
    }

    public Project project() {
        return document().project();
    }

    /** The selected step, with the port whose rows are shown. */
    public ReadOnlyObjectProperty<Optional<Port>> selectionProperty() {
        return selection.getReadOnlyProperty();
    }

    public Optional<Step> selectedStep() {
        return selection.get().flatMap(port -> project().step(port.step()));
    }

    public ReadOnlyBooleanProperty changedProperty() {
        return changed.getReadOnlyProperty();
    }

    public ReadOnlyBooleanProperty canUndoProperty() {
        return canUndo.getReadOnlyProperty();
    }

    public ReadOnlyBooleanProperty canRedoProperty() {
        return canRedo.getReadOnlyProperty();
    }

    /** Whether the project has been given a file yet. */
    public boolean hasFile() {
        return hasFile;
    }

    public void select(Optional<Port> port) {
        history.endGesture();
        selection.set(port);
    }

    public void startNew() {
        start(untitled(), false);
    }

    /** Opens a project on its first step that computes something, so that there is data to see. */
    public void open(Path file) {
        start(Document.open(file), true);
        List<Step> steps = project().steps();
        select(steps.stream()
                .filter(step -> step.input() != null)
                .findFirst()
                .or(() -> steps.stream().findFirst())
                .map(step -> Port.main(step.id())));
    }

    private void start(Document opened, boolean stored) {
        select(Optional.empty());
        history = new History(opened.project());
        saved = opened.project();
        hasFile = stored;
        publish(opened);
    }

    public void save() {
        document().save();
        saved = project();
        publish(document());
    }

    public void saveAs(Path file) {
        Document from = document();
        Document moved = from.movedTo(file);
        moved.save();
        // Earlier versions too, or an undo would bring back paths that lead nowhere from here.
        history.changeAll(version -> from.with(version).movedTo(file).project());
        saved = moved.project();
        hasFile = true;
        publish(moved);
    }

    public void undo() {
        history.undo();
        publish(document().with(history.present()));
    }

    public void redo() {
        history.redo();
        publish(document().with(history.present()));
    }

    public void endGesture() {
        history.endGesture();
    }

    /** Adds a step, fed by a port if one is given, and selects it. */
    public void add(StepType type, Position place, Optional<Port> feed) {
        add(
                new Step(
                        project().freeId(type.name()),
                        type.name(),
                        feed.filter(port -> !type.source()).map(Port::reference).orElse(null),
                        Map.of()),
                place,
                project -> project);
    }

    /** Adds a step behind the selected one. */
    public void append(StepType type) {
        Optional<Port> feed = selection.get().filter(port -> !type.source());
        add(type, Layout.freePlace(project(), feed.map(Port::step)), feed);
    }

    /** Adds a step in the middle of a wire. */
    public void insert(StepType type, Position place, Wire wire) {
        String id = project().freeId(type.name());
        add(
                new Step(id, type.name(), wire.from().reference(), Map.of()),
                place,
                project -> Graph.connect(project, new Wire(Port.main(id), wire.to(), wire.option())));
    }

    /** Adds a step that reads the file, named after it. */
    public void addFile(Path file, Position place) {
        String stem = String.valueOf(file.getFileName()).replaceFirst("\\..*", "");
        add(
                new Step(
                        project().freeId(stem.isBlank() ? "read" : stem),
                        "read",
                        null,
                        Map.of("path", document().pathTo(file))),
                place,
                project -> project);
    }

    private void add(Step step, Position place, UnaryOperator<Project> wiring) {
        edit(wiring.apply(Layout.pinned(project()).add(step).place(Map.of(step.id(), place))), null);
        select(Optional.of(Port.main(step.id())));
    }

    public void move(String id, Position place) {
        edit(Layout.pinned(project()).place(Map.of(id, place)), "move " + id);
    }

    public void connect(Wire wire) {
        edit(Graph.connect(Layout.pinned(project()), wire), null);
    }

    public void disconnect(Wire wire) {
        edit(Graph.disconnect(Layout.pinned(project()), wire), null);
    }

    public void delete(String id) {
        edit(Graph.delete(Layout.pinned(project()), id), null);
    }

    public void rename(String id, String wanted) {
        edit(Graph.rename(project(), id, wanted), null);
        select(Optional.of(Port.main(wanted)));
    }

    /** @param typed whether it comes from typing, of which a whole run undoes as one */
    public void setOption(String id, String option, @Nullable Object value, boolean typed) {
        edit(project().change(id, step -> step.with(option, value)), typed ? "type " + id + " " + option : null);
    }

    public void setParameters(Map<String, @Nullable Object> parameters) {
        edit(project().withSetting(Project.PARAMETERS, parameters.isEmpty() ? null : parameters), "type parameters");
    }

    private void edit(Project edited, @Nullable String gesture) {
        history.record(edited, gesture);
        publish(document().with(history.present()));
    }

    private void publish(Document current) {
        if (selection
                .get()
                .filter(port -> current.project().step(port.step()).isEmpty())
                .isPresent()) {
            selection.set(Optional.empty());
        }
        if (!current.equals(document())) {
            document.set(current);
        }
        changed.set(!current.project().equals(saved));
        canUndo.set(history.canUndo());
        canRedo.set(history.canRedo());
    }
}
