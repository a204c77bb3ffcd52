package dev.pintail.ui.canvas;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.project.Port;
import dev.pintail.project.Position;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.ui.shell.MacOs;
import dev.pintail.ui.shell.Shell;
import dev.pintail.workspace.edit.StepCaption;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.StepMessage;
import dev.pintail.workspace.edit.Wire;
import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.DragEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.shape.Rectangle;

/** Turns the mouse on the canvas into the model's edits. */
final class CanvasGestures {
    static final int SNAP = 10;

    private final Shell shell;
    private final ProjectModel model;
    private final CanvasView canvas;
    private final BiConsumer<Path, Position> openFile;
    private final Rectangle box = Controls.styled(new Rectangle(), "selection-box");
    private final Label refusal = Controls.label("", "refusal");
    private Point2D pressed = Point2D.ZERO;

    CanvasGestures(Shell shell, CanvasView canvas, BiConsumer<Path, Position> openFile) {
        this.shell = shell;
        this.model = shell.designer().project();
        this.canvas = canvas;
        this.openFile = openFile;
        refusal.setMouseTransparent(true);
        canvas.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> {
            canvas.requestFocus();
            pressed = onPlane(event);
        });
        canvas.setOnMouseDragged(event -> {
            if (event.isShiftDown()) {
                stretchBox(onPlane(event));
            }
        });
        canvas.setOnMouseReleased(event -> {
            if (canvas.plane.getChildren().remove(box)) {
                model.choose(canvas.nodes().stream()
                        .filter(node -> node.place().intersects(box.getLayoutBounds()))
                        .map(node -> node.step().id())
                        .collect(Collectors.toSet()));
            }
        });
        canvas.setOnMouseClicked(event -> {
            if (canvas.equals(event.getTarget()) && event.isStillSincePress()) {
                canvas.selectWire(Optional.empty());
            }
            if (MacOs.isMenuClick(event) && event.isStillSincePress()) {
                canvas.commands.showMenu(new Point2D(event.getScreenX(), event.getScreenY()));
            }
        });
        canvas.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles() || PaletteView.dragged(event).isPresent()) {
                event.acceptTransferModes(TransferMode.COPY);
            }
        });
        canvas.setOnDragDropped(event -> drop(event, Optional.empty()));
    }

    private void stretchBox(Point2D corner) {
        if (box.getParent() == null) {
            canvas.plane.getChildren().add(box);
        }
        box.setX(Math.min(pressed.getX(), corner.getX()));
        box.setY(Math.min(pressed.getY(), corner.getY()));
        box.setWidth(Math.abs(pressed.getX() - corner.getX()));
        box.setHeight(Math.abs(pressed.getY() - corner.getY()));
    }

    void attach(NodeView node) {
        String id = node.step().id();
        Point2D[] grip = {Point2D.ZERO};
        node.card().setOnMousePressed(event -> {
            grip[0] = node.sceneToLocal(event.getSceneX(), event.getSceneY());
            Set<String> chosen = new HashSet<>(model.chosenProperty().get());
            if (event.isShiftDown() || event.isShortcutDown()) {
                if (!chosen.remove(id)) {
                    chosen.add(id);
                }
                model.choose(chosen);
            } else if (!chosen.contains(id)) {
                model.selectStep(id);
            }
        });
        node.card().setOnMouseDragged(event -> {
            if (!event.isStillSincePress()) {
                Position place = snapped(onPlane(event).subtract(grip[0]));
                model.moveBy(place.x() - (int) node.getLayoutX(), place.y() - (int) node.getLayoutY());
            }
            event.consume();
        });
        node.card().setOnMouseReleased(event -> {
            model.endGesture();
            if (event.isStillSincePress()
                    && event.getButton() == MouseButton.PRIMARY
                    && !MacOs.isMenuClick(event)
                    && !event.isShiftDown()
                    && !event.isShortcutDown()) {
                model.selectStep(id);
            }
        });
        node.setOnDragDropped(event -> PaletteView.dragged(event).ifPresent(type -> {
            model.selectStep(id);
            model.adding().append(type);
            canvas.commands.editOption("form");
            event.setDropCompleted(true);
            event.consume();
        }));
        node.ports().forEach((name, socket) -> pullWiresFrom(socket, node, new Port(id, name)));
    }

    void attach(WireView view, Wire wire) {
        view.setOnMouseClicked(event -> canvas.selectWire(Optional.of(wire)));
        view.setOnDragEntered(event -> Controls.setState(view, "target", true));
        view.setOnDragExited(event -> Controls.setState(view, "target", false));
        view.setOnDragDropped(event -> drop(event, Optional.of(wire)));
    }

    private void pullWiresFrom(Node socket, NodeView node, Port port) {
        WireView loose = Controls.styled(new WireView(), "loose");
        loose.furnish();
        loose.setMouseTransparent(true);
        socket.setOnMouseDragged(event -> {
            if (loose.getParent() == null) {
                canvas.plane.getChildren().addAll(loose, refusal);
            }
            loose.stretch(node.portPoint(port.name()), onPlane(event));
            refusal.setText(objection(port, onPlane(event)));
            refusal.setVisible(!refusal.getText().isEmpty());
            refusal.relocate(onPlane(event).getX() - 40, onPlane(event).getY() + 18);
            Controls.setState(loose, "refused", refusal.isVisible());
            event.consume();
        });
        socket.setOnMouseReleased(event -> {
            canvas.plane.getChildren().removeAll(loose, refusal);
            if (event.isStillSincePress()) {
                model.select(Optional.of(port));
            } else {
                shell.attempt(() -> wireTo(port, onPlane(event)).ifPresent(wire -> {
                    model.connect(wire);
                    model.selectStep(wire.to());
                }));
            }
        });
    }

    /** Why a wire cannot end here, or "". */
    private String objection(Port from, Point2D point) {
        try {
            wireTo(from, point).ifPresent(wire -> StepGraph.connect(model.project(), wire));
            return "";
        } catch (DiagnosticException e) {
            return e.diagnostics().get(0).message();
        }
    }

    private Optional<Wire> wireTo(Port from, Point2D point) {
        return canvas.nodes().stream()
                .filter(node -> !node.step().id().equals(from.step()) && node.contains(node.parentToLocal(point)))
                .findFirst()
                .map(target -> {
                    String id = target.step().id();
                    Predicate<String> isFree = name -> StepGraph.takesSeveral(target.step(), name)
                            || canvas.wires().stream()
                                    .noneMatch(wire -> wire.to().equals(id)
                                            && wire.option().equals(name));
                    String problem =
                            StepMessage.quoted(StepCaption.of(target.step())) + " is a source, so it takes no input.";
                    String input = target.inputAt(point, isFree)
                            .orElseThrow(() -> Diagnostic.invalid(problem).error());
                    return new Wire(from, id, input);
                });
    }

    private void drop(DragEvent event, Optional<Wire> onto) {
        Point2D corner = canvas.plane
                .sceneToLocal(event.getSceneX(), event.getSceneY())
                .subtract(NodeView.WIDTH / 2, NodeView.HEIGHT / 2);
        List<File> files =
                event.getDragboard().hasFiles() ? event.getDragboard().getFiles() : List.of();
        for (int i = 0; i < files.size(); i++) {
            openFile.accept(files.get(i).toPath(), snapped(corner.add(0, i * NodeView.HEIGHT * 1.5)));
        }
        PaletteView.dragged(event).ifPresent(type -> {
            onto.filter(wire -> !type.source())
                    .ifPresentOrElse(
                            wire -> model.adding().insert(type, wire),
                            () -> model.adding().add(type, snapped(corner)));
            canvas.commands.editOption("form");
        });
        event.setDropCompleted(true);
        event.consume();
    }

    private Point2D onPlane(MouseEvent event) {
        return canvas.plane.sceneToLocal(event.getSceneX(), event.getSceneY());
    }

    private static Position snapped(Point2D point) {
        return new Position((int) Math.round(point.getX() / SNAP) * SNAP, (int) Math.round(point.getY() / SNAP) * SNAP);
    }
}
