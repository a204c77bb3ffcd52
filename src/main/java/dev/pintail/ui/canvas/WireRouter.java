package dev.pintail.ui.canvas;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** Finds a way for a wire around the steps: the shortest along their edges, with few bends. */
final class WireRouter {
    /** How far from its ends a wire may stray. */
    private static final double REACH = 240;

    private static final double BEND_COST = 40;
    private static final double LEAST_GAP = 3;

    /** A place on the grid, and whether the wire arrives there horizontally. */
    private record Visit(int column, int row, boolean horizontal) {}

    private record Route(
            Visit last,
            double cost,
            double estimate,
            @Nullable Route before) {}

    private final List<Bounds> cards;
    private final double[] xs;
    private final double[] ys;

    private WireRouter(Point2D start, Point2D end, List<Bounds> cards, double gap) {
        this.cards = cards;
        this.xs = lines(start.getX(), end.getX(), card -> DoubleStream.of(card.getMinX() - gap, card.getMaxX() + gap));
        this.ys = lines(start.getY(), end.getY(), card -> DoubleStream.of(card.getMinY() - gap, card.getMaxY() + gap));
    }

    /**
     * The wire's ends and corners; empty if steps overlap so that there is no way.
     *
     * @param gap the distance that it keeps from the steps
     */
    static Optional<List<Point2D>> around(Point2D from, Point2D to, List<Bounds> cards, double gap) {
        Point2D start = from.add(gap, 0);
        Point2D end = to.subtract(gap, 0);
        Bounds area = box(start, end, REACH);
        return new WireRouter(
                        start, end, cards.stream().filter(area::intersects).toList(), gap)
                .search(start, end)
                .map(points -> corners(Stream.of(List.of(from), points, List.of(to))
                        .flatMap(List::stream)
                        .toList()));
    }

    /** The rectangle between two points, with a margin. */
    static Bounds box(Point2D a, Point2D b, double margin) {
        return new BoundingBox(
                Math.min(a.getX(), b.getX()) - margin,
                Math.min(a.getY(), b.getY()) - margin,
                Math.abs(a.getX() - b.getX()) + 2 * margin,
                Math.abs(a.getY() - b.getY()) + 2 * margin);
    }

    private double[] lines(double start, double end, Function<Bounds, DoubleStream> edges) {
        return DoubleStream.concat(DoubleStream.of(start, end), cards.stream().flatMapToDouble(edges))
                .sorted()
                .distinct()
                .toArray();
    }

    /** A* search. */
    private Optional<List<Point2D>> search(Point2D start, Point2D end) {
        Queue<Route> open = new PriorityQueue<>(Comparator.comparingDouble(Route::estimate));
        Set<Visit> done = new HashSet<>();
        Visit first = new Visit(Arrays.binarySearch(xs, start.getX()), Arrays.binarySearch(ys, start.getY()), true);
        open.add(new Route(first, 0, 0, null));
        while (!open.isEmpty()) {
            Route route = open.remove();
            Point2D here = point(route.last);
            if (here.equals(end)) {
                return Optional.of(points(route));
            } else if (done.add(route.last)) {
                for (Visit next : neighbours(route.last)) {
                    Point2D there = point(next);
                    if (cards.stream().noneMatch(box(here, there, LEAST_GAP)::intersects)) {
                        double bend = next.horizontal == route.last.horizontal ? 0 : BEND_COST;
                        double cost = route.cost + here.distance(there) + bend;
                        double rest = Math.abs(end.getX() - there.getX()) + Math.abs(end.getY() - there.getY());
                        open.add(new Route(next, cost, cost + rest, route));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private List<Visit> neighbours(Visit at) {
        return Stream.of(
                        new Visit(at.column + 1, at.row, true),
                        new Visit(at.column - 1, at.row, true),
                        new Visit(at.column, at.row + 1, false),
                        new Visit(at.column, at.row - 1, false))
                .filter(next -> next.column >= 0 && next.column < xs.length && next.row >= 0 && next.row < ys.length)
                .toList();
    }

    private Point2D point(Visit visit) {
        return new Point2D(xs[visit.column], ys[visit.row]);
    }

    private List<Point2D> points(Route whole) {
        List<Point2D> points = new ArrayList<>();
        for (Route route = whole; route != null; route = route.before) {
            points.add(0, point(route.last));
        }
        return points;
    }

    private static List<Point2D> corners(List<Point2D> points) {
        return IntStream.range(0, points.size())
                .filter(i -> i == 0
                        || i == points.size() - 1
                        || (points.get(i - 1).getX() != points.get(i + 1).getX()
                                && points.get(i - 1).getY() != points.get(i + 1).getY()))
                .mapToObj(points::get)
                .toList();
    }
}
