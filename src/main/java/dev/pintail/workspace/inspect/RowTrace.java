package dev.pintail.workspace.inspect;

import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Port;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The way of one row through a project: the rows that it came from, and those that it became. */
public record RowTrace(List<Stop> stops) {
    public record Place(String file, long line) {
        @Override
        public String toString() {
            return file + ", line " + line;
        }
    }

    /**
     * The traced rows on one port.
     *
     * @param rows how many there are, of which {@code first} holds a few
     * @param feeding the columns from which the traced cell is made, or that are made from it
     * @param places the file and line of the first rows, at a source
     * @param fate why they end or fail here, or ""
     */
    public record Stop(
            Port port,
            long rows,
            List<String> columns,
            List<List<@Nullable String>> first,
            Set<String> feeding,
            List<Place> places,
            String fate) {
        private String lines() {
            Map<String, List<String>> byFile = new LinkedHashMap<>();
            places.forEach(place -> byFile.computeIfAbsent(place.file, file -> new ArrayList<>())
                    .add(String.valueOf(place.line)));
            return byFile.entrySet().stream()
                    .map(file -> file.getKey()
                            + (file.getValue().size() == 1 ? ", line " : ", lines ")
                            + String.join(", ", file.getValue()))
                    .collect(Collectors.joining("; "));
        }

        public String summary() {
            String more = rows > places.size() ? " and " + Wording.number(rows - places.size()) + " more" : "";
            String shown = rows > first.size() ? " (" + first.size() + " shown)" : "";
            String count = Wording.count(rows, "row") + shown + (places.isEmpty() ? "." : ":");
            return Stream.of(rows == 0 ? "" : count, places.isEmpty() ? "" : lines() + more + ".", fate)
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(" "));
        }
    }
}
