package dev.pintail.connector.file;

import dev.pintail.connector.Connector;
import java.nio.file.Path;
import java.util.List;

/** Files on this computer, or on a drive that it has mounted. */
public final class LocalConnector implements Connector {
    @Override
    public DataFile resolve(Path projectFolder, String stored) {
        return StoredPaths.toRead(projectFolder, stored);
    }

    @Override
    public List<DataFile> list(DataFile path) {
        return FilePattern.expand(path);
    }
}
