package dev.pintail.step;

import dev.pintail.project.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A use of a step that is both its entry in the reference and its test. A table is a line of column names, then a line
 * of JSON values per row.
 *
 * @param options the step's options, as JSON
 * @param before the input; empty for a source
 * @param other a second table, which the options may name as {@code other}
 * @param files the files that are there before it runs
 * @param written the files that it writes
 */
public record Example(
        String options,
        String before,
        String other,
        Map<String, String> files,
        String after,
        Map<String, String> written) {
    public static final String OTHER = "other";

    public static Example of(String options, String before, String after) {
        return new Example(options, before, "", Map.of(), after, Map.of());
    }

    public Example withOther(String table) {
        return new Example(options, before, table, files, after, written);
    }

    public Example withFile(String name, String content) {
        return new Example(options, before, other, adding(files, name, content), after, written);
    }

    public Example writing(String name, String content) {
        return new Example(options, before, other, files, after, adding(written, name, content));
    }

    private static Map<String, String> adding(Map<String, String> files, String name, String content) {
        Map<String, String> all = new TreeMap<>(files);
        all.put(name, content);
        return all;
    }

    public static List<String> header(String table) {
        return List.of(table.lines().findFirst().orElseThrow().split(", ", -1));
    }

    public static List<List<@Nullable Object>> rows(String table) {
        return table.lines()
                .skip(1)
                .map(line -> Json.items(Json.parse("[" + line + "]")))
                .toList();
    }
}
