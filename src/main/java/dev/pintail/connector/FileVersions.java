package dev.pintail.connector;

import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Wording;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The files that a path meant at one moment. A path that could not be read has none.
 *
 * @param stamps by each file's path as the project gives it
 */
public record FileVersions(DataFile path, Map<String, String> stamps) {
    public static FileVersions of(DataFile path) {
        Map<String, String> stamps = new TreeMap<>();
        add(path, stamps);
        if (path.shown().endsWith("*")) {
            // The step for archives takes such a pattern to mean zip files.
            add(path.withSuffix(".zip"), stamps);
        }
        return new FileVersions(path, stamps);
    }

    private static void add(DataFile path, Map<String, String> stamps) {
        try {
            for (DataFile file : Connectors.list(path)) {
                DataFile sidecar = file.withSuffix(FilePattern.SIDECAR);
                stamps.put(
                        file.shown(),
                        file.stamp()
                                + Files.isReadable(file.path())
                                + (sidecar.path().toFile().isFile() ? sidecar.stamp() : ""));
            }
        } catch (DiagnosticException reportedByItsStep) {
            // Having no files is a state too, and the one in which a new file matters most.
        }
    }

    /** What has happened since an earlier moment, in words that start a sentence. */
    public Optional<String> since(FileVersions earlier) {
        List<String> changes = new ArrayList<>();
        stamps.forEach((file, stamp) -> {
            String old = earlier.stamps.get(file);
            if (!stamp.equals(old)) {
                changes.add(file + (old == null ? " has been added" : " has changed on disk"));
            }
        });
        earlier.stamps.keySet().stream()
                .filter(file -> !stamps.containsKey(file))
                .forEach(file -> changes.add(file + " has been removed"));
        String others =
                changes.size() > 1 ? ", with changes to " + Wording.count(changes.size() - 1L, "other file") : "";
        return changes.stream().findFirst().map(first -> Secrets.mask(first + others));
    }
}
