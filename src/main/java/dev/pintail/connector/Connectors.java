package dev.pintail.connector;

import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.LocalConnector;
import dev.pintail.connector.file.StoredPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Finds the connector for a path by its URI scheme. */
public final class Connectors {
    private static final Map<String, Connector> BY_SCHEME = Map.of("", new LocalConnector());

    private Connectors() {}

    public static DataFile resolve(Path projectFolder, String stored) {
        return of(stored).resolve(projectFolder, stored);
    }

    public static List<DataFile> list(DataFile path) {
        return of(path.shown()).list(path);
    }

    private static Connector of(String stored) {
        Connector connector = BY_SCHEME.get(StoredPaths.scheme(stored));
        if (connector == null) {
            throw StoredPaths.unreachable(stored);
        }
        return connector;
    }
}
