package dev.pintail.ui.canvas;

import dev.pintail.diagnostic.Severity;
import dev.pintail.project.Port;
import dev.pintail.project.Step;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.ui.control.Controls;
import dev.pintail.workspace.edit.StepCaption;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.StepMessage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Circle;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** A step on the canvas, with a socket for each input on its left and for each port on its right. */
public final class NodeView extends Group {
    static final double WIDTH = 150;
    static final double HEIGHT = 58;
    static final double SOCKET_GAP = 14;
    private static final double SOCKET_RADIUS = 4.5;
    private static final double GRIP_RADIUS = 7;
    private static final double CAPTION_WIDTH = WIDTH - 36;
    private static final double PADDING = 4;
    private static final double DETAIL_HEIGHT = 14;
    private static final double LARGEST_TYPE = 12;
    private static final double SMALLEST_TYPE = 8;

    private Step step;
    private final HBox card;
    private final FontIcon icon = new FontIcon();
    private final FontIcon mark = Controls.styled(new FontIcon(), "mark");
    private final Text caption = Controls.styled(new Text(), "caption");
    private final Label unused = Controls.label("Leads to no output", "no-output");
    private final Label summary = Controls.label("", "summary");
    private Optional<Tooltip> tooltip = Optional.empty();
    private List<StepMessage> messages = List.of();
    private final Map<String, Node> inputs = new LinkedHashMap<>();
    private final Map<String, Node> ports = new LinkedHashMap<>();

    private final List<Node> furniture = new ArrayList<>();

    NodeView(Step step) {
        this.step = step;
        getStyleClass().add("step");
        setId("step-" + step.id());
        card = Controls.styled(new HBox(), "card");
        List<String> inputNames = StepGraph.inputs(step);
        List<String> portNames = StepGraph.ports(step);
        double height = Math.max(HEIGHT, SOCKET_GAP * (Math.max(inputNames.size(), portNames.size()) + 1));
        card.setPrefSize(WIDTH, height);
        caption.setWrappingWidth(CAPTION_WIDTH);
        summary.setMaxWidth(CAPTION_WIDTH);
        unused.relocate(10, height - 7);
        unused.setMouseTransparent(true);
        furniture.add(unused);
        getChildren().add(card);
        if (step.options().get(StepType.NOTE.name()) instanceof String text && !text.isBlank()) {
            Label note = Controls.label(text.replace('\n', ' '), "step-note");
            note.setMaxWidth(WIDTH - 8);
            note.relocate(4, height + 7);
            note.setTooltip(Controls.tooltip(text));
            getChildren().add(note);
        }
        inputNames.forEach(input -> inputs.put(input, socket(input, "input", 0, inputs.size())));
        portNames.forEach(port -> ports.put(port, socket(port, "output", WIDTH, ports.size())));
        Controls.setState(
                this, "switched-off", Boolean.TRUE.equals(step.options().get(StepType.DISABLED.name())));
        describe();
    }

    private void describe() {
        caption.setText(StepCaption.of(step));
        boolean unfinished = messages.stream().anyMatch(StepMessage::isPrompt);
        summary.setText(unfinished ? "Not set up yet" : StepCaption.detail(step));
        setAccessibleText(caption.getText() + ", " + summary.getText());
        if (!card.getChildren().isEmpty()) {
            fitCaption();
            showTooltip();
        }
    }

    /** A long caption takes the detail's line, and then smaller type, so that it is not cut off. */
    private void fitCaption() {
        double room = card.getPrefHeight() - 2 * PADDING;
        double size = LARGEST_TYPE;
        do {
            caption.setFont(Font.font(null, FontWeight.BOLD, size--));
        } while (size >= SMALLEST_TYPE && caption.getLayoutBounds().getHeight() > room);
        Controls.setShown(
                summary,
                !summary.getText().isEmpty() && caption.getLayoutBounds().getHeight() + DETAIL_HEIGHT <= room);
    }

    private void showTooltip() {
        String text = Stream.concat(
                        Stream.of(caption.getText(), StepCaption.detail(step)),
                        messages.stream().map(StepMessage::labelled))
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining("\n"));
        if (tooltip.isEmpty()) {
            tooltip = Optional.of(Controls.tooltip(text));
            Tooltip.install(card, tooltip.get());
        }
        tooltip.get().setText(text);
    }

    void setWithoutOutput(boolean on) {
        Controls.setState(this, "no-output", on);
        unused.setVisible(on);
    }

    /** Shows another version of its step, unless that needs another card. Styling a new one would delay each keystroke. */
    boolean become(Step edited) {
        if (!edited.equals(step) && shape(edited).equals(shape(step))) {
            step = edited;
            describe();
        }
        return edited.equals(step);
    }

    private static List<@Nullable Object> shape(Step step) {
        return Arrays.asList(
                step.type(),
                StepGraph.inputs(step),
                StepGraph.ports(step),
                step.options().get(StepType.NOTE.name()),
                step.options().get(StepType.DISABLED.name()));
    }

    /** Gives the card its text and sockets. That waits until it is in view, since each frame goes through all nodes. */
    void furnish() {
        if (card.getChildren().isEmpty()) {
            getChildren().addAll(furniture);
            Optional<StepType> type = Steps.named(step.type());
            icon.setIconLiteral(type.map(StepType::icon).orElse("mdi2h-help-circle-outline"));
            type.map(NodeView::familyStyle)
                    .filter(style -> !icon.getStyleClass().contains(style))
                    .ifPresent(icon.getStyleClass()::add);
            card.getChildren()
                    .addAll(
                            Controls.styled(new VBox(icon, mark), "icons"),
                            Controls.styled(new VBox(caption, summary), "texts"));
            describe();
        }
    }

    void unfurnish() {
        if (!card.getChildren().isEmpty()) {
            card.getChildren().clear();
            getChildren().removeAll(furniture);
        }
    }

    public static FontIcon icon(StepType type) {
        return Controls.styled(new FontIcon(type.icon()), familyStyle(type));
    }

    public static String familyStyle(StepType type) {
        return "family-" + type.category().name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private Node socket(String name, String side, double x, int index) {
        // The grip is larger than the dot, so that it is easy to catch.
        Group socket = new Group(
                new Circle(GRIP_RADIUS, Color.TRANSPARENT), Controls.styled(new Circle(SOCKET_RADIUS), "dot"));
        socket.getStyleClass().addAll("socket", side, side + "-" + (name.isEmpty() ? "main" : name));
        socket.setLayoutX(x);
        socket.setLayoutY(SOCKET_GAP * (index + 1));
        furniture.add(socket);
        if (index > 0) {
            Label label = Controls.label(name.replace('_', ' '), "socket-name");
            label.setMouseTransparent(true);
            label.setLayoutY(socket.getLayoutY() + 1);
            label.layoutXProperty()
                    .bind(x == 0 ? label.widthProperty().add(7).negate() : Bindings.createDoubleBinding(() -> x + 7));
            furniture.add(label);
        }
        return socket;
    }

    Step step() {
        return step;
    }

    /** Where its card lies on the canvas. */
    Bounds place() {
        return new BoundingBox(getLayoutX(), getLayoutY(), WIDTH, card.getPrefHeight());
    }

    Node card() {
        return card;
    }

    Map<String, Node> ports() {
        return ports;
    }

    /** In the canvas's coordinates. A port that the step does not show, such as an unknown step's, is its main one. */
    Point2D portPoint(String port) {
        return point(ports.getOrDefault(port, ports.get(Port.MAIN)));
    }

    Point2D inputPoint(String input) {
        return point(inputs.get(input));
    }

    private Point2D point(@Nullable Node socket) {
        return localToParent(socket == null ? Point2D.ZERO : new Point2D(socket.getLayoutX(), socket.getLayoutY()));
    }

    /** The input that a wire dropped here is meant for: the one under it, else the first that is free. */
    Optional<String> inputAt(Point2D point, Predicate<String> isFree) {
        return inputs.keySet().stream()
                .filter(input -> inputPoint(input).distance(point) <= GRIP_RADIUS)
                .findFirst()
                .or(() -> inputs.keySet().stream().filter(isFree).findFirst())
                .or(() -> inputs.keySet().stream().findFirst());
    }

    void show(List<StepMessage> current, boolean waiting) {
        Optional<Severity> worst = current.stream().map(StepMessage::severity).min(Comparator.naturalOrder());
        for (String tone : List.of("error", "warning")) {
            Controls.setState(
                    this, tone, worst.map(Controls::tone).filter(tone::equals).isPresent());
        }
        Controls.setState(this, "unfinished", current.stream().anyMatch(StepMessage::isPrompt));
        Controls.setState(this, "waiting", waiting && worst.isEmpty());
        Controls.setShown(mark, worst.isPresent());
        worst.ifPresent(severity -> mark.setIconLiteral(Controls.icon(severity)));
        setAccessibleHelp(
                current.stream().findFirst().map(StepMessage::labelled).orElse(null));
        if (!current.equals(messages)) {
            messages = current;
            describe();
        }
    }
}
