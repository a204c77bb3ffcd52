package dev.pintail.ui.view;

import dev.pintail.diagnostic.Words;
import dev.pintail.project.Port;
import dev.pintail.ui.model.PreviewModel;
import dev.pintail.workspace.Tally;
import dev.pintail.workspace.Wire;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The row count on each wire and at the end of each chain, with the pinned sum, which is marked where it changes. */
final class TallyLayer extends Group {
    private static final double TAIL = 12;

    private final PreviewModel preview;
    private List<Spot> spots = List.of();
    private List<Wire> wires = List.of();

    /** A stretch along which a port's rows flow; at the end of a chain it has no length. */
    record Spot(Port port, Point2D from, Point2D to) {}

    TallyLayer(PreviewModel preview) {
        this.preview = preview;
        setMouseTransparent(true);
        preview.tallies().addListener((InvalidationListener) changed -> fill());
    }

    void show(List<Spot> places, List<Wire> all) {
        spots = places;
        wires = all;
        fill();
    }

    private void fill() {
        getChildren()
                .setAll(spots.stream()
                        .flatMap(spot -> Stream.ofNullable(preview.tallies().get(spot.port))
                                .map(tally -> badge(spot, tally)))
                        .toList());
    }

    private Node badge(Spot spot, Tally tally) {
        VBox badge = Controls.styled(
                new VBox(Controls.label(
                        (Words.oneLine(spot.port.name()) + " " + Words.number(tally.rows())).strip(), "tally-rows")),
                "tally");
        badge.setId("tally-" + spot.port.reference().replace('.', '-'));
        badge.setAccessibleText(Words.count(tally.rows(), "row") + " from " + spot.port.reference());
        tally.sum().ifPresent(sum -> {
            boolean changed = wires.stream()
                    .filter(wire ->
                            wire.to().equals(spot.port.step()) && wire.option().equals(Wire.INPUT))
                    .flatMap(wire -> Stream.ofNullable(preview.tallies().get(wire.from())))
                    .anyMatch(tally::sumDiffersFrom);
            badge.getChildren().add(Controls.label((changed ? "≠ " : "Σ ") + Tally.spell(sum), "tally-sum"));
            Controls.setState(badge, "changed", changed);
        });
        badge.layoutBoundsProperty().addListener((property, old, size) -> place(badge, spot, size));
        return badge;
    }

    /** On the wire, or where that is too short, above the steps that it joins. */
    private static void place(Node badge, Spot spot, Bounds size) {
        Point2D middle = WireView.labelPoint(spot.from, spot.to);
        boolean end = spot.from.equals(spot.to);
        boolean cramped = !end
                && spot.port.name().isEmpty()
                && spot.from.getY() == spot.to.getY()
                && spot.from.distance(spot.to) < size.getWidth() + TAIL;
        badge.setLayoutX(Math.rint(end ? middle.getX() + TAIL : middle.getX() - size.getWidth() / 2));
        double aboveSteps = spot.to.getY() - NodeView.SOCKET_GAP - 2 - size.getHeight();
        double onWire = middle.getY() - size.getHeight() / 2;
        boolean runsBackDown = spot.to.getX() < spot.from.getX() && spot.to.getY() > spot.from.getY();
        badge.setLayoutY(Math.rint(cramped ? aboveSteps : runsBackDown ? Math.min(onWire, aboveSteps) : onWire));
    }
}
