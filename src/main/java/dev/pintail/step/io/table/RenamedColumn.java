package dev.pintail.step.io.table;

import dev.pintail.diagnostic.NameSuggestions;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Guesses what a file calls a column that it lacks, by position and by similarity. */
final class RenamedColumn {
    private static final int MOST = 3;

    private RenamedColumn() {}

    /**
     * The file's columns that the others lack, the likeliest first.
     *
     * @param having the headers that have the column
     * @param known names that the project uses for other columns
     */
    static List<String> likeliest(String name, List<List<String>> having, List<String> header, Set<String> known) {
        List<String> model = having.get(0);
        return header.stream()
                .filter(own -> !known.contains(own) && having.stream().anyMatch(other -> !other.contains(own)))
                .sorted(Comparator.comparingDouble(own -> -(2 * NameSuggestions.similarity(name, own)
                        + samePlace(model, name, header, own)
                        + (having.stream().anyMatch(other -> other.contains(own)) ? -2 : 0))))
                .limit(MOST)
                .toList();
    }

    /** From 0 to 1. Places count from the nearest column that both headers have, since others may have come or gone. */
    private static double samePlace(List<String> model, String name, List<String> header, String own) {
        return Stream.of(-1, 1)
                .mapToDouble(direction ->
                        anchor(model, name, header, direction).equals(anchor(header, own, model, direction)) ? 0.5 : 0)
                .sum();
    }

    /** @param name empty for the header's end */
    private record Anchor(Optional<String> name, int distance) {}

    private static Anchor anchor(List<String> header, String name, List<String> other, int direction) {
        int start = header.indexOf(name);
        int at = start + direction;
        while (at >= 0 && at < header.size() && !other.contains(header.get(at))) {
            at += direction;
        }
        return new Anchor(at >= 0 && at < header.size() ? Optional.of(header.get(at)) : Optional.empty(), at - start);
    }
}
