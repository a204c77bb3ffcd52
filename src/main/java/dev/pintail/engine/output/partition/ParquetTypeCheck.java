package dev.pintail.engine.output.partition;

import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.Session;
import dev.pintail.format.FileFormat;
import dev.pintail.plan.Output;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Keeps the types of Parquet parts alike. A reader takes the first file's for all, and so rounds the others' values. */
public final class ParquetTypeCheck {
    private ParquetTypeCheck() {}

    /** @param own a file that the run has written */
    static void requireSame(Session session, DataFile own, List<DataFile> others) {
        Map<String, String> types = types(session, own);
        others.forEach(other -> requireSame(types, other, types(session, other)));
    }

    /**
     * For a path with a parameter, such as the day: compares the files that its other values have given.
     *
     * @param replaced tells the files that will not stay
     */
    public static void requireSameInSeries(Session session, Output output, Path own, Predicate<Path> replaced) {
        if (!(output.format() instanceof Output.Parquet)
                || output.parts().series().isEmpty()) {
            return;
        }
        Map<String, String> types = types(session, new DataFile(own, output.shown()));
        for (DataFile other : series(output)) {
            if (!replaced.test(other.path())
                    && Files.isRegularFile(other.path())
                    && other.attributes().size() > 0) {
                Map<String, String> theirs = types(session, other);
                // With other columns it is another table.
                if (theirs.keySet().equals(types.keySet())) {
                    requireSame(types, other, theirs);
                }
            }
        }
    }

    /** Readers match columns whatever their case. */
    private static Map<String, String> types(Session session, DataFile file) {
        Map<String, String> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        types.putAll(PartReader.types(session, file));
        return types;
    }

    private static List<DataFile> series(Output output) {
        String[] patterns = output.parts().series().split("[/\\\\]", -1);
        String name = patterns[patterns.length - 1];
        int dot = FileFormat.extensionStart(name);
        Predicate<String> isPart = FilePattern.matcher(
                output.parts().isSplit() ? name.substring(0, dot) + "-*" + name.substring(dot) : name);
        Path folder = output.path().toAbsolutePath().resolveSibling("");
        // A parameter at the start of a path says where all outputs go, and makes no series of folders.
        String parent = patterns.length > 1 ? patterns[patterns.length - 2] : "";
        List<Path> folders = parent.contains(patterns.length > 2 ? "*" : "=*")
                ? PartNames.names(folder.resolveSibling("")).stream()
                        .filter(FilePattern.matcher(parent))
                        .map(folder::resolveSibling)
                        .toList()
                : List.of(folder);
        List<DataFile> files = new ArrayList<>();
        for (Path each : folders) {
            PartNames.names(each).stream()
                    .filter(file -> isPart.test(file)
                            && !file.startsWith(".")
                            && FileFormat.find(file).orElse(null) == FileFormat.PARQUET)
                    .forEach(file -> files.add(new DataFile(each.resolve(file), each.getFileName() + "/" + file)));
        }
        return files;
    }

    private static void requireSame(Map<String, String> types, DataFile other, Map<String, String> theirs) {
        types.forEach((column, type) -> {
            String stored = theirs.getOrDefault(column, type);
            if (!withoutPrecision(stored).equals(withoutPrecision(type))) {
                throw Diagnostic.failed("Column " + Wording.quote(column) + " is " + type + ", but " + stored
                                + " in the part " + Wording.quote(other.shown())
                                + ". Programs that read them together would round or refuse values.")
                        .withHint(
                                "Give it the same type in every run: for a number, set 'places' on the step that converts it."
                                        + " To change the type, write all parts again.")
                        .error();
            }
        });
    }

    /** Decimals of one scale lose nothing among each other. */
    private static String withoutPrecision(String type) {
        return type.replaceAll("DECIMAL\\(\\d+,", "DECIMAL(");
    }
}
