package dev.pintail.ui.canvas;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.control.Fold;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.ui.shell.Shell;
import dev.pintail.workspace.assist.FileImport;
import dev.pintail.workspace.edit.StepGraph;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;

/** What the keys and the menus do on the canvas. */
public final class CanvasCommands {
    private final Shell shell;
    private final ProjectModel model;
    private final CanvasView canvas;

    private final ContextMenu menu = new ContextMenu();

    CanvasCommands(Shell shell, CanvasView canvas) {
        this.shell = shell;
        this.model = shell.designer().project();
        this.canvas = canvas;
        canvas.setOnKeyPressed(this::key);
        canvas.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> menu.hide());
    }

    public void delete() {
        canvas.selectedWire().ifPresentOrElse(model::disconnect, model::deleteChosen);
    }

    public void copy() {
        if (!model.chosenProperty().get().isEmpty()) {
            Controls.copy(chosenAsText());
        }
    }

    public void cut() {
        copy();
        model.deleteChosen();
    }

    public void paste() {
        String text = Objects.requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
        shell.attempt(() -> {
            if (ClipboardSteps.holdsSteps(text)) {
                model.paste(text);
            } else if (FileImport.isTable(text)) {
                shell.designer().intake().paste(text);
            } else {
                throw Diagnostic.invalid("The clipboard holds neither steps nor a table.")
                        .error();
            }
        });
    }

    public void duplicate() {
        if (!model.chosenProperty().get().isEmpty()) {
            model.paste(chosenAsText());
        }
    }

    private String chosenAsText() {
        return ClipboardSteps.copy(model.document(), model.chosenProperty().get());
    }

    public void chooseAll() {
        model.choose(Set.copyOf(model.project().ids()));
    }

    public void tidy() {
        model.edit(project -> AutoLayout.tidiedFor(project, canvas.getWidth(), canvas.getHeight()));
        canvas.fit();
    }

    /** Gives the keys to one of the form's editors. */
    public void editOption(String id) {
        canvas.getScene().getRoot().applyCss();
        Optional.ofNullable(canvas.getScene().lookup("#" + id)).ifPresent(Fold::reveal);
    }

    void showMenu(Point2D screen) {
        menu.getItems().clear();
        if (canvas.selectedWire().isPresent()) {
            menu.getItems().add(Controls.item("Remove the wire", "mdi2d-delete-outline", this::delete));
        } else if (model.selectedStep().isPresent()) {
            menu.getItems()
                    .addAll(
                            Controls.item("Rename", "mdi2r-rename-box", () -> editOption("step-name")),
                            Controls.item("Write a note", "mdi2n-note-text-outline", () -> editOption("option-note")),
                            Controls.item("Disable or enable", "mdi2p-power", model::toggleDisabled),
                            new SeparatorMenuItem(),
                            Controls.item("Cut", "mdi2c-content-cut", this::cut),
                            Controls.item("Copy", "mdi2c-content-copy", this::copy),
                            Controls.item("Duplicate", "mdi2c-content-duplicate", this::duplicate),
                            Controls.item("Delete", "mdi2d-delete-outline", this::delete));
        } else {
            menu.getItems()
                    .addAll(
                            Controls.item("Paste", "mdi2c-content-paste", this::paste),
                            Controls.item("Lay out afresh", "mdi2s-sitemap", this::tidy),
                            Controls.item("Fit the canvas", "mdi2f-fit-to-screen-outline", canvas::fit));
        }
        menu.show(canvas, screen.getX(), screen.getY());
    }

    private void key(KeyEvent event) {
        switch (event.getCode()) {
            case DELETE, BACK_SPACE -> delete();
            case LEFT -> arrow(event, -1, 0);
            case RIGHT -> arrow(event, 1, 0);
            case UP -> arrow(event, 0, -1);
            case DOWN -> arrow(event, 0, 1);
            case ENTER -> editOption("form");
            case F2 -> editOption("step-name");
            case ESCAPE -> canvas.selectWire(Optional.empty());
            case SPACE, CONTEXT_MENU -> showMenu(canvas.localToScreen(canvas.getWidth() / 2, canvas.getHeight() / 2));
            default -> {
                if (!event.isShortcutDown()) {
                    return;
                }
                switch (event.getCode()) {
                    case C -> copy();
                    case X -> cut();
                    case V -> paste();
                    case A -> chooseAll();
                    default -> {
                        return;
                    }
                }
            }
        }
        event.consume();
    }

    private void arrow(KeyEvent event, int right, int down) {
        if (event.isShortcutDown()) {
            model.moveBy(right * 2 * CanvasGestures.SNAP, down * 2 * CanvasGestures.SNAP);
            return;
        }
        Set<String> chosen =
                new HashSet<>(event.isShiftDown() ? model.chosenProperty().get() : Set.of());
        model.selectedStep()
                .map(step -> neighbour(step.id(), right, down))
                .orElseGet(() -> model.project().ids().stream().findFirst())
                .ifPresent(id -> {
                    chosen.add(id);
                    model.selectStep(id);
                    model.choose(chosen);
                });
    }

    /** Left and right follow the wires. Where none leads that way, it is the nearest step in the direction. */
    private Optional<String> neighbour(String id, int right, int down) {
        NodeView from = canvas.nodeOf(id);
        Function<NodeView, Point2D> offset =
                node -> new Point2D(node.getLayoutX() - from.getLayoutX(), node.getLayoutY() - from.getLayoutY());
        return StepGraph.wires(model.project()).stream()
                .filter(wire -> right != 0 && (right > 0 ? wire.from().step() : wire.to()).equals(id))
                .map(wire -> right > 0 ? wire.to() : wire.from().step())
                .findFirst()
                .or(() -> canvas.nodes().stream()
                        .filter(node -> offset.apply(node).dotProduct(right, down) > 0)
                        .min(Comparator.comparingDouble(
                                node -> offset.apply(node).magnitude()))
                        .map(node -> node.step().id()));
    }
}
