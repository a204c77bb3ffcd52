package dev.pintail.bench;

import dev.pintail.diagnostic.Resources;
import dev.pintail.engine.output.AtomicFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A line of cases.txt. */
record Case(String group, String input, String name, String steps, String sql, String polars) {
    private static final String NUMBERS = "{'type': 'convertnumbers', 'fields': ['Clicks', 'Cost']}";

    private static final String AMOUNTS = "{'type': 'convertnumbers', 'fields': ['quantity', 'price']}";
    private static final String SUMS =
            "'rules': [{'field': 'quantity', 'function': 'sum'}, {'field': 'price', 'function': 'sum'}]";

    static List<Case> all() {
        List<Case> cases = new ArrayList<>();
        String[] group = {};
        for (String line : Resources.text(Case.class, "cases.txt").lines().toList()) {
            if (line.startsWith("[")) {
                group = line.substring(1).split("] ", -1);
            } else if (!line.isBlank() && !line.startsWith("#")) {
                String[] parts = line.split(" ?;; ?", -1);
                cases.add(new Case(
                        group[0], group[1], parts[0], parts[1].strip(), parts[2], parts.length > 3 ? parts[3] : ""));
            }
        }
        return cases;
    }

    /** Those that the pattern finds, after the copy that they are compared with. */
    static List<Case> chosen(Pattern only) {
        return all().stream()
                .filter(each ->
                        only.matcher(each.title()).find() || each.title().equals("steps: copy"))
                .toList();
    }

    static Case named(String title) {
        return all().stream()
                .filter(each -> each.title().equals(title))
                .findFirst()
                .orElseThrow();
    }

    String title() {
        return group + ": " + name;
    }

    boolean writes() {
        return name.startsWith("write");
    }

    /** Writes its project beside the data. */
    Path project(Path data) {
        String all = IntStream.range(0, BenchData.WIDE_COLUMNS)
                .mapToObj(column -> "'c" + column + "'")
                .collect(Collectors.joining(", "));
        List<String> parts = new ArrayList<>();
        Stream.of("products", "rates", "customers")
                .filter(other -> steps.contains("'" + other + "'"))
                .forEach(other -> parts.add("{'id': '" + other + "', 'type': 'read', 'path': '" + other + ".csv'}"));
        parts.add("{'type': 'read', 'path': '" + input + "'}");
        parts.add(steps.replace("NUMBERS", NUMBERS)
                .replace("AMOUNTS", AMOUNTS)
                .replace("SUMS", SUMS)
                .replace("ALL", all));
        parts.add(writes() ? "" : "{'type': 'write', 'path': 'out/o.csv'}");
        parts.removeIf(String::isEmpty);
        Path file = data.resolve("case.pintail");
        AtomicFiles.write(
                file,
                ("{'format': 1, 'steps': [" + String.join(",\n", parts) + "]}")
                        .replace('\'', '"')
                        .replace('`', '\''));
        return file;
    }
}
