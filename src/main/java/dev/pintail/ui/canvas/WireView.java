package dev.pintail.ui.canvas;

import dev.pintail.ui.control.Controls;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.shape.CubicCurve;

/** A wire on the canvas. A wider, unseen curve lies over it to catch the mouse. */
final class WireView extends Group {
    private static final double LEAST_BEND = 50;
    private static final double MOST_BEND = 140;
    private static final double REACH = 300;

    private final CubicCurve line = Controls.styled(new CubicCurve(), "line");
    private final CubicCurve grip = Controls.styled(new CubicCurve(), "grip");

    WireView() {
        getStyleClass().add("wire");
    }

    /** Gives it its curves. That waits until it is in view, since each frame goes through all nodes. */
    void furnish() {
        if (getChildren().isEmpty()) {
            getChildren().addAll(line, grip);
        }
    }

    void furnishIfIn(Bounds seen) {
        if (getChildren().isEmpty()
                && isNear(
                        seen,
                        new Point2D(line.getStartX(), line.getStartY()),
                        new Point2D(line.getEndX(), line.getEndY()))) {
            furnish();
        }
    }

    /** Whether a wire between the points, or its label, may reach into the bounds. */
    static boolean isNear(Bounds seen, Point2D from, Point2D to) {
        return seen.intersects(
                Math.min(from.getX(), to.getX()) - REACH,
                Math.min(from.getY(), to.getY()) - REACH,
                Math.abs(from.getX() - to.getX()) + 2 * REACH,
                Math.abs(from.getY() - to.getY()) + 2 * REACH);
    }

    /** Where its label goes: halfway, or near the end of one that runs back past other steps. */
    static Point2D labelPoint(Point2D from, Point2D to) {
        List<Point2D> points = controlPoints(from, to);
        double along = to.getX() < from.getX() ? 0.76 : 0.5;
        while (points.size() > 1) {
            List<Point2D> outer = points;
            points = IntStream.range(1, outer.size())
                    .mapToObj(i -> outer.get(i - 1).interpolate(outer.get(i), along))
                    .toList();
        }
        return points.get(0);
    }

    private static List<Point2D> controlPoints(Point2D from, Point2D to) {
        double bend = Math.max(LEAST_BEND, Math.min(MOST_BEND, Math.abs(to.getX() - from.getX()) / 2));
        // A wire that runs back leans toward the other row, so that it passes between the steps.
        double lean = to.getX() < from.getX() ? to.getY() - from.getY() : 0;
        return List.of(from, from.add(bend, lean * 0.95), to.subtract(bend, lean * 0.35), to);
    }

    void stretch(Point2D from, Point2D to) {
        List<Point2D> points = controlPoints(from, to);
        for (CubicCurve curve : List.of(line, grip)) {
            curve.setStartX(from.getX());
            curve.setStartY(from.getY());
            curve.setControlX1(points.get(1).getX());
            curve.setControlY1(points.get(1).getY());
            curve.setControlX2(points.get(2).getX());
            curve.setControlY2(points.get(2).getY());
            curve.setEndX(to.getX());
            curve.setEndY(to.getY());
        }
    }
}
