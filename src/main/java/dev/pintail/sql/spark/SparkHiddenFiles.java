package dev.pintail.sql.spark;

import dev.pintail.connector.file.StoredPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Stops a Spark script at a file that a run would read and Spark hides: one whose name starts with an underscore, or
 * whose folder's name starts with that or a dot.
 *
 * <p>No query shows such a file. But a glob finds it, and Spark refuses a view with a path outside its {@code basePath}.
 * So the base is a marker folder, and the glob matches the marker and the hidden names.
 */
record SparkHiddenFiles(SparkExport script, String step) {
    /** How far below today's deepest file {@code **} is followed. Anything deeper stops the script too. */
    private static final int SPARE_LEVELS = 2;

    private static final Pattern EXTENSION = Pattern.compile("[.]\\w+$");

    /** @param known today's files, from the prefix on */
    void guard(String prefix, String glob, List<String> known) {
        if (known.stream().anyMatch(name -> name.matches("(?s)(?:.*/)?[._].*"))) {
            throw SparkLimitation.HIDDEN_FILE.refusal();
        }
        List<String> hidden = glob.contains("**") ? atAnyLevel(glob, known) : atEachLevel(glob);
        if (hidden.isEmpty()) {
            return;
        }
        String folder = script.folderOf(prefix) + prefix;
        String root = root(folder);
        String marker = marker(root);
        String paths = root + "{" + literal(marker.substring(root.length())) + ","
                + literal(folder.substring(root.length()))
                + (hidden.size() == 1 ? hidden.get(0) : "{" + String.join(",", hidden) + "}") + "}";
        script.add(
                step,
                "Spark would skip a file such as _late.csv. It stops the script here, with Wrong basePath: rename it.",
                "INSERT OVERWRITE DIRECTORY " + SparkCode.text(marker) + " USING text SELECT '';\n"
                        + "CREATE OR REPLACE TEMP VIEW "
                        + script.dialect().identifier(script.relations.fresh(step + "_hidden"))
                        + "\nUSING binaryFile OPTIONS (path " + SparkCode.text(paths) + ", basePath "
                        + SparkCode.text(marker) + ")");
    }

    /** One glob cannot hold both relative and absolute paths, so the marker has the root of the input. */
    private String marker(String root) {
        List<String> outputs = script.export.job().outputs().stream()
                .map(output -> script.path(output).replace('\\', '/'))
                .toList();
        String beside = outputs.stream()
                .filter(output -> root(output).equals(root))
                .findFirst()
                .orElse((root.isEmpty() ? "" : root + "tmp/")
                        + script.export.title().replaceAll("\\W", "_"));
        return beside.replaceFirst("[^/]*$", ".$0.check");
    }

    /** Hadoop drops the backslashes within braces, so a special character cannot be escaped. */
    private static String literal(String path) {
        return path.replaceAll("[*\\[\\]{},\\\\]", "?");
    }

    private static String root(String path) {
        return StoredPaths.isAbsolute(path) ? path.substring(0, path.indexOf('/') + 1) : "";
    }

    private static List<String> atEachLevel(String glob) {
        String[] names = glob.split("/", -1);
        List<String> hidden = new ArrayList<>();
        for (int level = 0; level < names.length; level++) {
            int below = names.length - 1 - level;
            if (names[level].matches("(?s)[_.*?\\[].*")) {
                hidden.add("*/".repeat(level) + (below == 0 ? "_*" : "[._]*" + "/*".repeat(below)) + ending(glob));
            }
        }
        return hidden;
    }

    private static List<String> atAnyLevel(String glob, List<String> known) {
        int levels = SPARE_LEVELS
                + known.stream()
                        .mapToInt(name -> name.split("/", -1).length)
                        .max()
                        .orElse(1);
        return List.of(
                repeated("*/", 0, levels) + "{_*,[._]*" + repeated("/*", 1, levels) + "}" + ending(glob),
                "*/".repeat(levels) + "*");
    }

    private static String repeated(String level, int least, int limit) {
        return IntStream.range(least, limit).mapToObj(level::repeat).collect(Collectors.joining(",", "{", "}"));
    }

    /** The extension in either case. It keeps {@code _SUCCESS} and its like from stopping the script. */
    private static String ending(String glob) {
        Matcher extension = EXTENSION.matcher(glob);
        if (!extension.find()) {
            return glob.endsWith("*") ? ".*" : "";
        }
        return Pattern.compile("[a-z]")
                .matcher(extension.group().toLowerCase(Locale.ROOT))
                .replaceAll(letter -> "[" + letter.group() + letter.group().toUpperCase(Locale.ROOT) + "]");
    }
}
