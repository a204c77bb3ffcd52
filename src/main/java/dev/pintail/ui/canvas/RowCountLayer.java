package dev.pintail.ui.canvas;

import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Port;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.model.PreviewModel;
import dev.pintail.workspace.edit.Wire;
import dev.pintail.workspace.inspect.PortTotals;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.collections.MapChangeListener;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The row count on each wire and at the end of each chain, with the pinned sum, which is marked where it changes. */
final class RowCountLayer extends Group {
    private static final double TAIL = 12;

    private final PreviewModel preview;
    private final Map<Wire, Spot> spots = new HashMap<>();
    private final Map<Wire, Node> badges = new HashMap<>();
    /** Only these have a badge, since each frame goes through all nodes. */
    private final Set<Wire> everInView = new HashSet<>();

    private Map<String, List<Wire>> leaving = Map.of();
    private Map<String, List<Wire>> arriving = Map.of();

    /** A stretch along which a port's rows flow; at the end of a chain it has no length. */
    private record Spot(Port port, Point2D from, Point2D middle, Point2D to) {}

    RowCountLayer(PreviewModel preview) {
        this.preview = preview;
        setMouseTransparent(true);
        preview.totals().addListener((MapChangeListener<Port, PortTotals>)
                change -> refill(change.getKey().step()));
    }

    void show(List<Wire> all) {
        Set<Wire> old = Set.copyOf(spots.keySet());
        Set<Wire> current = Set.copyOf(all);
        if (!old.equals(current)) {
            leaving = all.stream()
                    .collect(Collectors.groupingBy(wire -> wire.from().step()));
            arriving = all.stream().collect(Collectors.groupingBy(Wire::to));
            spots.keySet().retainAll(current);
            everInView.retainAll(current);
            all.forEach(
                    wire -> spots.putIfAbsent(wire, new Spot(wire.from(), Point2D.ZERO, Point2D.ZERO, Point2D.ZERO)));
            badges.clear();
            getChildren().clear();
            all.forEach(this::fill);
        }
    }

    void place(Wire wire, Point2D from, Point2D middle, Point2D to) {
        spots.put(wire, new Spot(wire.from(), from, middle, to));
        Optional.ofNullable(badges.get(wire)).ifPresent(badge -> place(badge, wire));
    }

    void furnish(Bounds seen) {
        spots.forEach((wire, spot) -> {
            if (WireView.isNear(seen, spot.from, spot.to) && everInView.add(wire)) {
                fill(wire);
            }
        });
    }

    /** The next steps' badges too, since they are marked where their sum differs from this one's. */
    private void refill(String step) {
        for (Wire wire : leaving.getOrDefault(step, List.of())) {
            fill(wire);
            if (preview.pinnedProperty().get().isPresent()) {
                leaving.getOrDefault(wire.to(), List.of()).forEach(this::fill);
            }
        }
    }

    private void fill(Wire wire) {
        Optional.ofNullable(badges.remove(wire)).ifPresent(getChildren()::remove);
        PortTotals totals = preview.totals().get(wire.from());
        if (totals != null && everInView.contains(wire)) {
            Node badge = badge(wire.from(), totals);
            badge.layoutBoundsProperty().addListener((property, old, size) -> place(badge, wire));
            badges.put(wire, badge);
            getChildren().add(badge);
        }
    }

    private Node badge(Port port, PortTotals totals) {
        VBox badge = Controls.styled(
                new VBox(Controls.label(
                        (Wording.oneLine(port.name()) + " " + Wording.number(totals.rows())).strip(), "tally-rows")),
                "tally");
        badge.setId("tally-" + port.reference().replace('.', '-'));
        badge.setAccessibleText(Wording.count(totals.rows(), "row") + " from " + port.reference());
        totals.sum().ifPresent(sum -> {
            boolean changed = arriving.getOrDefault(port.step(), List.of()).stream()
                    .filter(wire -> wire.option().equals(Wire.INPUT))
                    .flatMap(wire -> Stream.ofNullable(preview.totals().get(wire.from())))
                    .anyMatch(totals::sumDiffersFrom);
            badge.getChildren().add(Controls.label((changed ? "≠ " : "Σ ") + PortTotals.spell(sum), "tally-sum"));
            Controls.setState(badge, "changed", changed);
        });
        return badge;
    }

    /** On the wire, or where that is too short, above the steps that it joins. */
    private void place(Node badge, Wire wire) {
        Spot spot = Objects.requireNonNull(spots.get(wire));
        Bounds size = badge.getLayoutBounds();
        Point2D middle = spot.middle;
        boolean end = spot.from.equals(spot.to);
        boolean cramped = !end
                && spot.port.name().isEmpty()
                && spot.from.getY() == spot.to.getY()
                && spot.from.distance(spot.to) < size.getWidth() + TAIL / 2;
        badge.setLayoutX(Math.rint(end ? middle.getX() + TAIL : middle.getX() - size.getWidth() / 2));
        double aboveSteps = spot.to.getY() - NodeView.SOCKET_GAP - 2 - size.getHeight();
        double onWire = middle.getY() - size.getHeight() / 2;
        badge.setLayoutY(Math.rint(cramped ? aboveSteps : onWire));
    }
}
