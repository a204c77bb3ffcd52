package dev.pintail.ui.model;

import dev.pintail.project.Position;
import dev.pintail.project.Project;
import dev.pintail.workspace.Graph;
import dev.pintail.workspace.Wire;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Places steps that have no stored place: each to the right of what feeds it. */
public final class Layout {
    private static final int MARGIN = 40;
    private static final int COLUMN = 240;
    private static final int ROW = 120;

    private Layout() {}

    /** The project with a place for every step, so that an edit moves none of them. */
    public static Project pinned(Project project) {
        if (project.layout().keySet().containsAll(project.ids())) {
            return project;
        }
        Map<String, Position> places = new HashMap<>(project.layout());
        places.keySet().retainAll(Set.copyOf(project.ids()));
        Map<String, List<Wire>> incoming = Graph.wires(project).stream().collect(Collectors.groupingBy(Wire::to));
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

    /** A free place for a new step, behind the one that will feed it. */
    public static Position freePlace(Project project, Optional<String> feed) {
        Map<String, Position> places = pinned(project).layout();
        return behind(
                feed.map(places::get).stream().toList(),
                project.ids().stream().map(places::get).toList());
    }

    private static Position behind(List<Position> feeds, Collection<Position> taken) {
        int x = feeds.stream().mapToInt(feed -> feed.x() + COLUMN).max().orElse(MARGIN);
        List<Position> column = taken.stream()
                .filter(other -> Math.abs(other.x() - x) < COLUMN - MARGIN)
                .sorted(Comparator.comparingInt(Position::y))
                .toList();
        int y = feeds.isEmpty() ? MARGIN : feeds.get(0).y();
        for (Position other : column) {
            if (Math.abs(other.y() - y) < ROW - MARGIN) {
                y = other.y() + ROW;
            }
        }
        return new Position(x, y);
    }
}
