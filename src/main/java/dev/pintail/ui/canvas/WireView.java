package dev.pintail.ui.canvas;

import dev.pintail.ui.control.Controls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.shape.CubicCurveTo;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import javafx.scene.shape.QuadCurveTo;

/** A wire on the canvas. A wider, unseen line lies over it to catch the mouse. */
final class WireView extends Group {
    private static final double LEAST_BEND = 24;
    private static final double MOST_BEND = 140;
    private static final double CORNER = 10;
    private static final double REACH = 300;
    private static final double SAMPLE_DISTANCE = 8;

    private final Path line = Controls.styled(new Path(), "line");
    private final Path grip = Controls.styled(new Path(), "grip");
    private Bounds extent = new BoundingBox(0, 0, 0, 0);
    private Point2D labelPoint = Point2D.ZERO;

    WireView() {
        getStyleClass().add("wire");
    }

    /** Gives it its lines. That waits until it is in view, since each frame goes through all nodes. */
    void furnish() {
        if (getChildren().isEmpty()) {
            getChildren().addAll(line, grip);
        }
    }

    void furnishIfIn(Bounds seen) {
        if (getChildren().isEmpty() && seen.intersects(extent)) {
            furnish();
        }
    }

    /** Whether a wire between the points, or its label, may reach into the bounds. */
    static boolean isNear(Bounds seen, Point2D from, Point2D to) {
        return seen.intersects(WireRouter.box(from, to, REACH));
    }

    /** Whether a step at this place may be in its way. */
    boolean isNear(Bounds card) {
        return extent.intersects(card);
    }

    Point2D labelPoint() {
        return labelPoint;
    }

    /**
     * Draws a curve, or where that would run back or behind a step, straight lines around the steps.
     *
     * @param gap the distance that those keep from the steps
     */
    void route(Point2D from, Point2D to, List<Bounds> cards, double gap) {
        Optional<List<Point2D>> corners = to.getX() > from.getX() && isClear(controlPoints(from, to), cards)
                ? Optional.empty()
                : WireRouter.around(from, to, cards, gap);
        corners.ifPresentOrElse(this::follow, () -> stretch(from, to));
    }

    private static boolean isClear(List<Point2D> curve, List<Bounds> cards) {
        Bounds area = WireRouter.box(curve.get(0), curve.get(3), 0);
        List<Bounds> near = cards.stream().filter(area::intersects).toList();
        int samples = (int) (curve.get(0).distance(curve.get(3)) / SAMPLE_DISTANCE);
        return IntStream.range(1, samples)
                .mapToObj(i -> pointOn(curve, (double) i / samples))
                .noneMatch(point -> near.stream().anyMatch(card -> card.contains(point)));
    }

    private static Point2D pointOn(List<Point2D> curve, double along) {
        double rest = 1 - along;
        return curve.get(0)
                .multiply(rest * rest * rest)
                .add(curve.get(1).multiply(3 * rest * rest * along))
                .add(curve.get(2).multiply(3 * rest * along * along))
                .add(curve.get(3).multiply(along * along * along));
    }

    private static List<Point2D> controlPoints(Point2D from, Point2D to) {
        double bend = Math.max(LEAST_BEND, Math.min(MOST_BEND, Math.abs(to.getX() - from.getX()) / 2));
        return List.of(from, from.add(bend, 0), to.subtract(bend, 0), to);
    }

    /** Draws a curve, whatever lies in its way. */
    void stretch(Point2D from, Point2D to) {
        List<Point2D> curve = controlPoints(from, to);
        Point2D first = curve.get(1);
        Point2D second = curve.get(2);
        labelPoint = pointOn(curve, 0.5);
        draw(
                curve,
                List.of(new CubicCurveTo(
                        first.getX(), first.getY(), second.getX(), second.getY(), to.getX(), to.getY())));
    }

    private void follow(List<Point2D> points) {
        List<PathElement> elements = new ArrayList<>();
        double longest = 0;
        for (int i = 1; i < points.size(); i++) {
            Point2D corner = points.get(i);
            Point2D before = points.get(i - 1);
            Point2D start = i == points.size() - 1 ? corner : towards(corner, before);
            elements.add(new LineTo(start.getX(), start.getY()));
            if (i < points.size() - 1) {
                Point2D end = towards(corner, points.get(i + 1));
                elements.add(new QuadCurveTo(corner.getX(), corner.getY(), end.getX(), end.getY()));
            }
            if (corner.distance(before) > longest) {
                longest = corner.distance(before);
                labelPoint = corner.midpoint(before);
            }
        }
        draw(points, elements);
    }

    private static Point2D towards(Point2D corner, Point2D other) {
        return corner.add(other.subtract(corner).normalize().multiply(Math.min(CORNER, corner.distance(other) / 2)));
    }

    private void draw(List<Point2D> points, List<PathElement> elements) {
        Point2D start = points.get(0);
        extent = points.stream()
                .map(point -> WireRouter.box(start, point, CORNER))
                .reduce(CanvasView::around)
                .orElseThrow();
        for (Path path : List.of(line, grip)) {
            path.getElements().setAll(List.of(new MoveTo(start.getX(), start.getY())));
            path.getElements().addAll(elements);
        }
    }
}
