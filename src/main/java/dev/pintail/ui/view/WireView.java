package dev.pintail.ui.view;

import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.shape.CubicCurve;

/** A wire on the canvas. A wider, unseen curve lies over it to catch the mouse. */
final class WireView extends Group {
    private static final double LEAST_BEND = 50;
    private static final double MOST_BEND = 140;

    private final CubicCurve line = Controls.styled(new CubicCurve(), "line");
    private final CubicCurve grip = Controls.styled(new CubicCurve(), "grip");

    WireView() {
        getStyleClass().add("wire");
        getChildren().addAll(line, grip);
    }

    /** Halfway along the wire, which is symmetric. */
    static Point2D middle(Point2D from, Point2D to) {
        return from.midpoint(to);
    }

    void stretch(Point2D from, Point2D to) {
        double bend = Math.max(LEAST_BEND, Math.min(MOST_BEND, Math.abs(to.getX() - from.getX()) / 2));
        // A wire that runs back leans toward the other row, so that it passes between the steps.
        double lean = to.getX() < from.getX() ? (to.getY() - from.getY()) * 0.6 : 0;
        for (CubicCurve curve : List.of(line, grip)) {
            curve.setStartX(from.getX());
            curve.setStartY(from.getY());
            curve.setControlX1(from.getX() + bend);
            curve.setControlY1(from.getY() + lean);
            curve.setControlX2(to.getX() - bend);
            curve.setControlY2(to.getY() - lean);
            curve.setEndX(to.getX());
            curve.setEndY(to.getY());
        }
    }
}
