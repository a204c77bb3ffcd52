package dev.pintail.ui.canvas;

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
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Places steps that have no stored place: each to the right of what feeds it. */
public final class AutoLayout {
    private static final int MARGIN = 40;
    private static final int COLUMN = 260;
    private static final int COLUMNS_AT_FIRST = 4;
    private static final int MOST_COLUMNS = 12;
    private static final int ROW = 120;

    private AutoLayout() {}

    /** The project with a place for every step, so that an edit moves none of them. */
    public static Project pinned(Project project) {
        if (project.layout().keySet().containsAll(project.ids())) {
            return project;
        } else if (project.layout().isEmpty()) {
            return tidied(project, COLUMNS_AT_FIRST);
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
        for (String id : project.ids()) {
            if (!fed.contains(id)) {
                // A source stands just before the first step that needs it, and in that step's band.
                int needed = wires.stream()
                        .filter(wire -> wire.from().step().equals(id))
                        .mapToInt(wire -> depth.getOrDefault(wire.to(), 1))
                        .min()
                        .orElse(1);
                depth.put(id, needed - 1);
            }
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
        return IntStream.iterate(MOST_COLUMNS, columns -> columns >= COLUMNS_AT_FIRST, columns -> columns - 1)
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

    /** Puts a step right behind another, and moves what stood there further along. */
    public static Project wedged(Project project, String feed, String id) {
        Position at = Objects.requireNonNull(project.layout().get(feed));
        List<String> behind = project.layout().entrySet().stream()
                .filter(place -> place.getValue().x() > at.x()
                        && Math.abs(place.getValue().y() - at.y()) < ROW - MARGIN)
                .map(Map.Entry::getKey)
                .toList();
        return project.place(shifted(project, behind, COLUMN, 0))
                .place(Map.of(id, new Position(at.x() + COLUMN, at.y())));
    }

    /** A free place for a new step, behind the one that will feed it. */
    public static Position freePlace(Project project, Optional<String> feed) {
        Map<String, Position> places = pinned(project).layout();
        return behind(
                feed.map(places::get).stream().toList(),
                project.ids().stream().map(places::get).toList());
    }

    private static Position behind(List<Position> feeds, Collection<Position> taken) {
        int x = feeds.stream().mapToInt(feed -> feed.x() + COLUMN).max().orElse(MARGIN);
        return free(x, feeds.isEmpty() ? MARGIN : feeds.get(0).y(), taken);
    }

    private static Position free(int x, int highest, Collection<Position> taken) {
        List<Position> column = taken.stream()
                .filter(other -> Math.abs(other.x() - x) < COLUMN - 2 * MARGIN)
                .sorted(Comparator.comparingInt(Position::y))
                .toList();
        int y = highest;
        for (Position other : column) {
            if (Math.abs(other.y() - y) < ROW - MARGIN) {
                y = other.y() + ROW;
            }
        }
        return new Position(x, y);
    }
}
