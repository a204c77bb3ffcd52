package dev.pintail.ui.canvas;

import dev.pintail.project.Port;
import dev.pintail.project.Position;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.model.PreviewModel;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.ui.shell.Shell;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.StepMessage;
import dev.pintail.workspace.edit.Wire;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.binding.DoubleBinding;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.transform.TransformChangedEvent;
import org.kordamp.ikonli.javafx.FontIcon;

/** The steps and wires. It draws the model; {@link CanvasGestures} and {@link CanvasCommands} change it. */
public final class CanvasView extends Viewport {
    private static final double WIRE_GAP = 16;
    private static final double LANE = 7;
    private static final double LEGIBLE_ZOOM = 0.3;
    private static final int MANY_STEPS = 100;
    private static final Bounds NOTHING = new BoundingBox(0, 0, -1, -1);

    public final CanvasCommands commands;
    private final ProjectModel model;
    private final PreviewModel preview;
    private final CanvasGestures gestures;
    private final Group wireLayer = new Group();
    private final Group nodeLayer = new Group();
    private final RowCountLayer rowCounts;
    private final Minimap minimap = new Minimap(this);
    private final Map<String, NodeView> nodes = new LinkedHashMap<>();
    private final Map<Wire, WireView> wires = new LinkedHashMap<>();
    private final Label emptyHint =
            Controls.label("Drop a data file here, or drag a step from the left.", "empty-hint");
    private Optional<Wire> selectedWire = Optional.empty();
    private Bounds content = NOTHING;

    /** For the last step of each chain, a wire to nowhere, on which its count stands. */
    private List<Wire> ends = List.of();

    /** @param openFile adds a data file at a place, or opens a project */
    public CanvasView(Shell shell, BiConsumer<Path, Position> openFile) {
        this.model = shell.designer().project();
        this.preview = shell.designer().preview();
        this.rowCounts = new RowCountLayer(preview);
        this.commands = new CanvasCommands(shell, this);
        this.gestures = new CanvasGestures(shell, this, openFile);
        setId("canvas");
        setFocusTraversable(true);
        setAccessibleRoleDescription("canvas");
        // Their children size themselves, and a drag would go through all of them for every frame.
        nodeLayer.setAutoSizeChildren(false);
        wireLayer.setAutoSizeChildren(false);
        plane.getChildren().addAll(wireLayer, nodeLayer, rowCounts);
        emptyHint.setMouseTransparent(true);
        emptyHint.setGraphic(new FontIcon("mdi2t-tray-arrow-down"));
        DoubleBinding spareWidth = widthProperty().subtract(emptyHint.widthProperty());
        DoubleBinding spareHeight = heightProperty().subtract(emptyHint.heightProperty());
        emptyHint.layoutXProperty().bind(spareWidth.divide(2));
        emptyHint.layoutYProperty().bind(spareHeight.divide(2));
        getChildren().addAll(emptyHint, minimap);
        model.documentProperty().addListener((property, old, current) -> {
            boolean sawAll = inView().contains(content);
            draw(old.project().steps().equals(current.project().steps()));
            if (sawAll
                    && current.project().steps().size() > old.project().steps().size()) {
                keepInView(content);
            }
        });
        camera.addEventHandler(TransformChangedEvent.TRANSFORM_CHANGED, event -> furnish());
        layoutBoundsProperty().addListener((property, old, size) -> furnish());
        preview.statusProperty()
                .addListener((property, old, status) -> nodes.values().forEach(this::showStatus));
        model.chosenProperty().addListener((property, old, chosen) -> showSelection());
        model.selectionProperty().addListener((property, old, selected) -> {
            selectedWire = Optional.empty();
            showSelection();
            selected.map(port -> nodes.get(port.step()))
                    .filter(node -> !node.isPressed())
                    .ifPresent(node -> reveal(node.place()));
        });
        showSelection();
    }

    Collection<NodeView> nodes() {
        return nodes.values();
    }

    Set<Wire> wires() {
        return wires.keySet();
    }

    Optional<Wire> selectedWire() {
        return selectedWire;
    }

    public void selectWire(Optional<Wire> wire) {
        model.select(Optional.empty());
        selectedWire = wire;
        showSelection();
    }

    public void fit() {
        getScene().getRoot().applyCss();
        getScene().getRoot().layout();
        fit(content);
    }

    /** Touches only what has changed, since a drag comes here for every frame. */
    private void draw(boolean sameSteps) {
        Project project = AutoLayout.pinned(model.project());
        List<Bounds> changed = new ArrayList<>();
        boolean rewired = !sameSteps && rebuild(project);
        nodes.forEach((id, node) -> {
            Position place = Objects.requireNonNull(project.layout().get(id));
            if (node.getLayoutX() != place.x() || node.getLayoutY() != place.y()) {
                changed.add(node.place());
                node.setLayoutX(place.x());
                node.setLayoutY(place.y());
                changed.add(node.place());
            }
        });
        List<Bounds> places = nodes.values().stream().map(NodeView::place).toList();
        wires.forEach((wire, view) -> {
            if (rewired || changed.stream().anyMatch(view::isNear)) {
                route(wire, view, places);
            }
        });
        for (Wire end : ends) {
            Point2D point = nodeOf(end.from().step()).portPoint(Port.MAIN);
            rowCounts.place(end, point, point, point);
        }
        furnish();
        content = places.stream().reduce(CanvasView::around).orElse(NOTHING);
        minimap.show(places, content);
    }

    private void route(Wire wire, WireView view, List<Bounds> cards) {
        NodeView source = nodeOf(wire.from().step());
        Point2D from = source.portPoint(wire.from().name());
        Point2D to = nodeOf(wire.to()).inputPoint(wire.option());
        // Wires of different kinds keep different distances, so that they do not lie on one another.
        double gap = WIRE_GAP;
        if (!wire.from().name().equals(Port.MAIN)) {
            gap += LANE;
        } else if (!wire.option().equals(Wire.INPUT)) {
            gap -= LANE;
        }
        view.route(from, to, cards, gap);
        rowCounts.place(wire, from, view.labelPoint(), to);
    }

    private void furnish() {
        Bounds seen = inView();
        wires.values().forEach(wire -> wire.furnishIfIn(seen));
        // Each frame would otherwise draw hundreds of captions that nobody can read.
        boolean blank = camera.getMxx() < LEGIBLE_ZOOM && nodes.size() > MANY_STEPS;
        for (NodeView node : nodes.values()) {
            if (blank && !node.isHover()) {
                node.unfurnish();
            } else if (seen.intersects(node.place())) {
                node.furnish();
            }
        }
        rowCounts.setVisible(!blank);
        if (!blank) {
            rowCounts.furnish(seen);
        }
    }

    /** Says whether a card or a wire has come or gone. */
    private boolean rebuild(Project project) {
        int before = nodes.size() + wires.size();
        Map<String, Step> steps = new HashMap<>();
        project.steps().forEach(step -> steps.putIfAbsent(step.id(), step));
        Set<Node> gone = new HashSet<>();
        nodes.values().removeIf(node -> {
            Step step = steps.get(node.step().id());
            return (step == null || !node.become(step)) && gone.add(node);
        });
        List<Wire> current = StepGraph.wires(project);
        Set<Wire> kept = Set.copyOf(current);
        wires.entrySet().removeIf(wire -> !kept.contains(wire.getKey()) && gone.add(wire.getValue()));
        nodeLayer.getChildren().removeAll(gone);
        wireLayer.getChildren().removeAll(gone);
        project.steps().forEach(step -> nodes.computeIfAbsent(step.id(), id -> node(step)));
        current.forEach(wire -> wires.computeIfAbsent(wire, this::wire));
        Set<Port> feeding = current.stream().map(Wire::from).collect(Collectors.toSet());
        ends = nodes.keySet().stream()
                .map(Port::main)
                .filter(port -> !feeding.contains(port))
                .map(port -> new Wire(port, "", ""))
                .toList();
        rowCounts.show(Stream.concat(current.stream(), ends.stream()).toList());
        selectedWire = selectedWire.filter(kept::contains);
        emptyHint.setVisible(steps.isEmpty());
        Set<String> unused = StepGraph.withoutOutput(project);
        nodes.forEach((id, node) -> node.setWithoutOutput(unused.contains(id)));
        showSelection();
        return !gone.isEmpty() || nodes.size() + wires.size() != before;
    }

    static Bounds around(Bounds a, Bounds b) {
        double x = Math.min(a.getMinX(), b.getMinX());
        double y = Math.min(a.getMinY(), b.getMinY());
        return new BoundingBox(x, y, Math.max(a.getMaxX(), b.getMaxX()) - x, Math.max(a.getMaxY(), b.getMaxY()) - y);
    }

    NodeView nodeOf(String id) {
        return Objects.requireNonNull(nodes.get(id));
    }

    private void showSelection() {
        nodes.forEach((id, node) ->
                Controls.setState(node, "selected", model.chosenProperty().get().contains(id)));
        wires.forEach((wire, view) -> Controls.setState(view, "selected", selectedWire.equals(Optional.of(wire))));
        setAccessibleText(model.selectedStep()
                .map(step -> nodes.get(step.id()))
                .map(Node::getAccessibleText)
                .orElse("Canvas, no step selected"));
    }

    private void showStatus(NodeView node) {
        PreviewModel.Status status = preview.statusProperty().get();
        String id = node.step().id();
        node.show(
                status.of(id).stream()
                        .map(found -> StepMessage.of(found, model.project()))
                        .toList(),
                status.waiting().contains(id));
    }

    private NodeView node(Step step) {
        NodeView node = new NodeView(step);
        gestures.attach(node);
        node.hoverProperty().addListener((property, old, hovered) -> furnish());
        nodeLayer.getChildren().add(node);
        showStatus(node);
        return node;
    }

    private WireView wire(Wire wire) {
        WireView view = new WireView();
        gestures.attach(view, wire);
        wireLayer.getChildren().add(view);
        return view;
    }
}
