package dev.pintail.ui.view;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.project.Port;
import dev.pintail.project.Position;
import dev.pintail.project.Project;
import dev.pintail.project.ProjectFile;
import dev.pintail.project.Step;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.ui.model.Layout;
import dev.pintail.ui.model.PreviewModel;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.workspace.Graph;
import dev.pintail.workspace.Wire;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.geometry.BoundingBox;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.DragEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.TransferMode;

/** The steps and wires. It draws the model, and turns gestures into the model's edits. */
final class CanvasView extends Viewport {
    private static final int SNAP = 10;

    private final ProjectModel model;
    private final PreviewModel preview;
    private final Consumer<Runnable> attempt;
    private final Consumer<Path> openProject;
    private final Group wireLayer = new Group();
    private final Group nodeLayer = new Group();
    private final Map<String, NodeView> nodes = new HashMap<>();
    private final Map<Wire, WireView> wires = new HashMap<>();
    private final Label emptyHint =
            Controls.label("Drop a CSV or JSON file here, or drag a step from the left.", "empty-hint");
    private Optional<Wire> selectedWire = Optional.empty();

    /** @param attempt does an edit, or tells the user why it cannot be done */
    CanvasView(ProjectModel model, PreviewModel preview, Consumer<Runnable> attempt, Consumer<Path> openProject) {
        this.model = model;
        this.preview = preview;
        this.attempt = attempt;
        this.openProject = openProject;
        setId("canvas");
        plane.getChildren().addAll(wireLayer, nodeLayer);
        emptyHint.setMouseTransparent(true);
        emptyHint
                .layoutXProperty()
                .bind(widthProperty().subtract(emptyHint.widthProperty()).divide(2));
        emptyHint
                .layoutYProperty()
                .bind(heightProperty().subtract(emptyHint.heightProperty()).divide(2));
        getChildren().add(emptyHint);

        model.documentProperty().addListener((property, old, current) -> draw());
        preview.statusProperty()
                .addListener((property, old, status) -> nodes.values().forEach(this::showStatus));
        model.selectionProperty().addListener((property, old, selected) -> {
            selectedWire = Optional.empty();
            showSelection();
            selected.map(port -> nodes.get(port.step()))
                    .filter(node -> !node.isPressed())
                    .ifPresent(
                            node -> reveal(node.localToParent(new BoundingBox(0, 0, NodeView.WIDTH, NodeView.HEIGHT))));
        });
        setOnMouseClicked(event -> {
            if (equals(event.getTarget()) && event.isStillSincePress()) {
                selectWire(Optional.empty());
            }
        });
        addEventFilter(MouseEvent.MOUSE_PRESSED, event -> requestFocus());
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.DELETE || event.getCode() == KeyCode.BACK_SPACE) {
                deleteSelected();
            }
        });
        setOnDragOver(event -> {
            if (event.getDragboard().hasFiles() || draggedStep(event).isPresent()) {
                event.acceptTransferModes(TransferMode.COPY);
            }
        });
        setOnDragDropped(event -> drop(event, Optional.empty()));
    }

    void deleteSelected() {
        selectedWire.ifPresentOrElse(
                model::disconnect, () -> model.selectedStep().ifPresent(step -> model.delete(step.id())));
    }

    private void draw() {
        Project project = Layout.pinned(model.project());
        Set<Step> steps = Set.copyOf(project.steps());
        nodes.values()
                .removeIf(node ->
                        !steps.contains(node.step()) && nodeLayer.getChildren().remove(node));
        for (Step step : project.steps()) {
            NodeView node = nodes.computeIfAbsent(step.id(), id -> node(step));
            Position place = Objects.requireNonNull(project.layout().get(step.id()));
            node.setLayoutX(place.x());
            node.setLayoutY(place.y());
        }
        Set<Wire> current = Set.copyOf(Graph.wires(project));
        wires.entrySet()
                .removeIf(wire -> !current.contains(wire.getKey())
                        && wireLayer.getChildren().remove(wire.getValue()));
        for (Wire wire : current) {
            wires.computeIfAbsent(wire, this::wire)
                    .stretch(
                            nodeOf(wire.from().step()).portPoint(wire.from().name()),
                            nodeOf(wire.to()).inputPoint(wire.option()));
        }
        selectedWire = selectedWire.filter(current::contains);
        emptyHint.setVisible(steps.isEmpty());
        showSelection();
    }

    private NodeView nodeOf(String id) {
        return Objects.requireNonNull(nodes.get(id));
    }

    private void showSelection() {
        Optional<String> selected = model.selectionProperty().get().map(Port::step);
        nodes.forEach((id, node) -> Controls.setState(node, "selected", selected.equals(Optional.of(id))));
        wires.forEach((wire, view) -> Controls.setState(view, "selected", selectedWire.equals(Optional.of(wire))));
    }

    private void showStatus(NodeView node) {
        PreviewModel.Status status = preview.statusProperty().get();
        node.show(
                status.of(node.step().id()),
                status.waiting().contains(node.step().id()));
    }

    private void selectWire(Optional<Wire> wire) {
        model.select(Optional.empty());
        selectedWire = wire;
        showSelection();
    }

    private NodeView node(Step step) {
        NodeView node = new NodeView(step);
        Point2D[] grip = {Point2D.ZERO};
        node.card().setOnMousePressed(event -> {
            grip[0] = node.sceneToLocal(event.getSceneX(), event.getSceneY());
            model.select(Optional.of(Port.main(step.id())));
        });
        node.card().setOnMouseDragged(event -> {
            if (!event.isStillSincePress()) {
                model.move(step.id(), snapped(onPlane(event).subtract(grip[0])));
            }
            event.consume();
        });
        node.card().setOnMouseReleased(event -> model.endGesture());
        node.ports().forEach((name, socket) -> pullWiresFrom(socket, node, new Port(step.id(), name)));
        nodeLayer.getChildren().add(node);
        showStatus(node);
        return node;
    }

    private void pullWiresFrom(Node socket, NodeView node, Port port) {
        WireView loose = Controls.styled(new WireView(), "loose");
        loose.setMouseTransparent(true);
        socket.setOnMouseDragged(event -> {
            if (loose.getParent() == null) {
                plane.getChildren().add(loose);
            }
            loose.stretch(node.portPoint(port.name()), onPlane(event));
            event.consume();
        });
        socket.setOnMouseReleased(event -> {
            plane.getChildren().remove(loose);
            if (event.isStillSincePress()) {
                model.select(Optional.of(port));
            } else {
                connect(port, onPlane(event));
            }
        });
    }

    private void connect(Port from, Point2D point) {
        nodes.values().stream()
                .filter(node -> !node.step().id().equals(from.step()) && node.contains(node.parentToLocal(point)))
                .findFirst()
                .ifPresent(target -> attempt.accept(() -> {
                    String id = target.step().id();
                    String input = target.inputAt(
                                    point,
                                    name -> wires.keySet().stream()
                                            .noneMatch(wire -> wire.to().equals(id)
                                                    && wire.option().equals(name)))
                            .orElseThrow(
                                    () -> Diagnostic.invalid(Words.quote(id) + " is a source, so it takes no input.")
                                            .error());
                    model.connect(new Wire(from, id, input));
                    model.select(Optional.of(Port.main(id)));
                }));
    }

    private WireView wire(Wire wire) {
        WireView view = new WireView();
        view.setOnMouseClicked(event -> selectWire(Optional.of(wire)));
        view.setOnDragEntered(event -> Controls.setState(view, "selected", true));
        view.setOnDragExited(event -> showSelection());
        view.setOnDragDropped(event -> drop(event, Optional.of(wire)));
        wireLayer.getChildren().add(view);
        return view;
    }

    private static Optional<StepType> draggedStep(DragEvent event) {
        return Optional.ofNullable(event.getDragboard().getString())
                .filter(text -> text.startsWith(PaletteView.DRAGGED_STEP))
                .flatMap(text -> Steps.named(text.substring(PaletteView.DRAGGED_STEP.length())));
    }

    private void drop(DragEvent event, Optional<Wire> onto) {
        Point2D corner = plane.sceneToLocal(event.getSceneX(), event.getSceneY())
                .subtract(NodeView.WIDTH / 2, NodeView.HEIGHT / 2);
        List<File> files =
                event.getDragboard().hasFiles() ? event.getDragboard().getFiles() : List.of();
        for (int i = 0; i < files.size(); i++) {
            Path file = files.get(i).toPath();
            if (file.toString().endsWith(ProjectFile.EXTENSION)) {
                // After the drop has ended, since it may ask about unsaved changes.
                Platform.runLater(() -> openProject.accept(file));
            } else {
                model.addFile(file, snapped(corner.add(0, i * NodeView.HEIGHT * 1.5)));
            }
        }
        draggedStep(event)
                .ifPresent(type -> onto.filter(wire -> !type.source())
                        .ifPresentOrElse(
                                wire -> model.insert(type, snapped(corner), wire),
                                () -> model.add(type, snapped(corner), Optional.empty())));
        event.setDropCompleted(true);
        event.consume();
    }

    private Point2D onPlane(MouseEvent event) {
        return plane.sceneToLocal(event.getSceneX(), event.getSceneY());
    }

    private static Position snapped(Point2D point) {
        return new Position((int) Math.round(point.getX() / SNAP) * SNAP, (int) Math.round(point.getY() / SNAP) * SNAP);
    }
}
