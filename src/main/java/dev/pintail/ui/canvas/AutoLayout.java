package dev.pintail.ui.canvas;

import dev.pintail.project.Port;
import dev.pintail.project.Position;
import dev.pintail.project.Project;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.Wire;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Places steps that have no stored place: each to the right of what feeds it. */
public final class AutoLayout {
    private static final int MARGIN = 40;
    private static final int COLUMN = 200;
    private static final int ROW = 90;
    private static final int LEAST_COLUMNS = 3;
    private static final int USUAL_COLUMNS = 5;
    private static final int MOST_COLUMNS = 16;

    /** With so many times more columns than rows, a layout has about the shape of the canvas. */
    private static final double COLUMNS_PER_ROW = 1.6;

    private AutoLayout() {}

    /** The project with a place for every step, so that an edit moves none of them. */
    public static Project pinned(Project project) {
        if (project.layout().keySet().containsAll(project.ids())) {
            return project;
        } else if (project.layout().isEmpty()) {
            return tidied(project, columnsFor(project));
        }
        Map<String, Position> places = new HashMap<>(project.layout());
        places.keySet().retainAll(Set.copyOf(project.ids()));
        Map<String, List<Wire>> incoming = StepGraph.wires(project).stream().collect(Collectors.groupingBy(Wire::to));
        for (String id : project.ids()) {
            if (!places.containsKey(id)) {
                List<Position> feeds = incoming.getOrDefault(id, List.of()).stream()
                        .map(wire -> places.get(wire.from().step()))
                        .filter(Objects::nonNull)
                        .toList();
                places.put(id, behind(feeds, places.values()));
            }
        }
        return project.place(places);
    }

    private static int columnsFor(Project project) {
        return Math.max(USUAL_COLUMNS, (int)
                Math.ceil(Math.sqrt(COLUMNS_PER_ROW * project.steps().size())));
    }

    /** Lays all steps out afresh, from left to right, in bands of so many columns. */
    private static Project tidied(Project project, int columns) {
        List<Wire> wires = StepGraph.wires(project);
        Map<String, Integer> depth = new HashMap<>();
        // At most as often as a chain can be long, which also ends a cycle.
        Map<String, Integer> before = Map.of("", -1);
        for (int pass = 0; pass < project.steps().size() && !before.equals(depth); pass++) {
            before = new HashMap<>(depth);
            for (Wire wire : wires) {
                int behind = depth.getOrDefault(wire.from().step(), 0) + 1;
                depth.merge(wire.to(), Math.min(project.steps().size(), behind), Math::max);
            }
        }
        Set<String> fed = Set.copyOf(depth.keySet());
        // A step stands just before the first that needs it, so that a side chain ends beside its join.
        Map<String, List<Wire>> leaving =
                wires.stream().collect(Collectors.groupingBy(wire -> wire.from().step()));
        List<String> lastFirst = new ArrayList<>(project.ids());
        lastFirst.sort(Comparator.comparing(id -> -depth.getOrDefault(id, 0)));
        for (String id : lastFirst) {
            int earliest = depth.getOrDefault(id, 0);
            int needed = leaving.getOrDefault(id, List.of()).stream()
                    .mapToInt(wire -> depth.getOrDefault(wire.to(), 1))
                    .min()
                    .orElse(0);
            depth.put(id, Math.max(earliest, needed - 1));
        }
        List<String> sources =
                project.ids().stream().filter(id -> !fed.contains(id)).toList();
        for (int start = columns; start <= 2 * project.steps().size(); start += columns) {
            int first = start;
            Predicate<String> stranded = id -> !fed.contains(id) && depth.getOrDefault(id, 0) == first - 1;
            if (sources.stream().anyMatch(stranded)) {
                depth.replaceAll((id, column) -> column >= first || stranded.test(id) ? column + 1 : column);
            }
        }
        List<String> ids = new ArrayList<>(project.ids());
        ids.sort(Comparator.<String, Integer>comparing(id -> depth.getOrDefault(id, 0))
                .thenComparing(id -> !fed.contains(id)));
        Map<String, Position> places = new HashMap<>();
        int band = 0;
        int top = MARGIN;
        for (String id : ids) {
            int column = depth.getOrDefault(id, 0);
            if (column / columns > band) {
                band = column / columns;
                top = bottom(places.values());
            }
            int row = wires.stream()
                    .filter(wire -> wire.to().equals(id))
                    .flatMap(wire -> Stream.ofNullable(places.get(wire.from().step())))
                    .mapToInt(Position::y)
                    .findFirst()
                    .orElse(top);
            places.put(id, free(MARGIN + column % columns * COLUMN, Math.max(top, row), places.values()));
        }
        return new Project(project.steps(), project.settings(), places);
    }

    /** Laid out afresh, in the bands that let it appear largest in a view, and of those in the widest. */
    static Project tidiedFor(Project project, double width, double height) {
        ToDoubleFunction<Project> zoom = laid -> {
            List<Position> places = places(laid);
            int right =
                    places.stream().mapToInt(place -> place.x() + COLUMN).max().orElse(1);
            return Math.min(1, Math.min(width / right, height / bottom(places)));
        };
        return IntStream.iterate(MOST_COLUMNS, columns -> columns >= LEAST_COLUMNS, columns -> columns - 1)
                .mapToObj(columns -> tidied(project, columns))
                .max(Comparator.comparingDouble(zoom))
                .orElseThrow();
    }

    private static int bottom(Collection<Position> places) {
        return places.stream().mapToInt(place -> place.y() + ROW).max().orElse(MARGIN);
    }

    private static List<Position> places(Project project) {
        return project.ids().stream().map(project.layout()::get).toList();
    }

    /** Places for one project's steps, as they lie among themselves, below another's. */
    static Map<String, Position> below(Project project, Project added) {
        int right = MARGIN - places(added).stream().mapToInt(Position::x).min().orElse(0);
        int down = bottom(places(project))
                - places(added).stream().mapToInt(Position::y).min().orElse(0);
        return shifted(added, added.ids(), right, down);
    }

    public static Map<String, Position> shifted(Project project, Collection<String> ids, int right, int down) {
        Map<String, Position> places = new HashMap<>();
        project.layout().forEach((id, place) -> {
            if (ids.contains(id)) {
                places.put(id, new Position(place.x() + right, place.y() + down));
            }
        });
        return places;
    }

    /** Puts a step right behind another. If the next of its chain stands there, each moves on to its follower's place. */
    public static Project wedged(Project project, String feed, String id) {
        Map<String, Position> places = new HashMap<>(project.layout());
        places.keySet().retainAll(Set.copyOf(project.ids()));
        places.remove(id);
        Map<String, String> followers = new HashMap<>();
        StepGraph.wires(project).stream()
                .filter(wire ->
                        wire.option().equals(Wire.INPUT) && wire.from().name().equals(Port.MAIN))
                .forEach(wire -> followers.putIfAbsent(wire.from().step(), wire.to()));
        Position before = Objects.requireNonNull(places.get(feed));
        int left = places.values().stream().mapToInt(Position::x).min().orElse(MARGIN);
        int right = places.values().stream().mapToInt(Position::x).max().orElse(MARGIN);
        int limit = Math.max(right, left + (USUAL_COLUMNS - 1) * COLUMN);
        String moving = id;
        while (true) {
            Position next = new Position(before.x() + COLUMN, before.y());
            boolean fits = next.x() <= limit;
            String follower = followers.remove(moving);
            Position taken = follower == null ? null : places.get(follower);
            if (follower == null
                    || taken == null
                    || (fits && free(next.x(), next.y(), places.values()).equals(next))) {
                places.put(moving, free(fits ? next.x() : left, fits ? next.y() : next.y() + ROW, places.values()));
                return project.place(places);
            }
            places.put(moving, taken);
            places.remove(follower);
            before = taken;
            moving = follower;
        }
    }

    /** A free place at the left, for a new step that nothing feeds. */
    public static Position freePlace(Project project) {
        return free(MARGIN, MARGIN, places(pinned(project)));
    }

    private static Position behind(List<Position> feeds, Collection<Position> taken) {
        int x = feeds.stream().mapToInt(feed -> feed.x() + COLUMN).max().orElse(MARGIN);
        return free(x, feeds.isEmpty() ? MARGIN : feeds.get(0).y(), taken);
    }

    private static Position free(int x, int highest, Collection<Position> taken) {
        List<Position> column = taken.stream()
                .filter(other -> Math.abs(other.x() - x) < NodeView.WIDTH + MARGIN / 2.0)
                .sorted(Comparator.comparingInt(Position::y))
                .toList();
        int y = highest;
        for (Position other : column) {
            if (Math.abs(other.y() - y) < NodeView.HEIGHT + MARGIN / 2.0) {
                y = other.y() + ROW;
            }
        }
        return new Position(x, y);
    }
}
