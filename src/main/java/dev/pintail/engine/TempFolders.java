package dev.pintail.engine;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Temporary folders that only their user can read. Those of a killed process are removed by a later one. */
public final class TempFolders {
    private static final Map<Path, TempFileLock> LOCKS = new ConcurrentHashMap<>();

    private TempFolders() {}

    static Path create() throws IOException {
        // Not Files.createTempDirectory, whose random numbers take as long to start as a small run takes in all.
        TempFileLock lock = TempFileLock.take(Path.of(System.getProperty("java.io.tmpdir")), "pintail-");
        Path folder = lock.name("");
        LOCKS.put(folder, lock);
        boolean posix = folder.getFileSystem().supportedFileAttributeViews().contains("posix");
        try {
            return posix
                    ? Files.createDirectory(
                            folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                    : Files.createDirectory(folder);
        } catch (IOException e) {
            remove(folder);
            throw e;
        }
    }

    static String unique() {
        return Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
    }

    /** Removes a file or a folder as far as it can; what stays does no harm to the result. */
    public static void remove(Path path) {
        File[] children = Files.isSymbolicLink(path) ? null : path.toFile().listFiles();
        for (File child : children == null ? new File[0] : children) {
            remove(child.toPath());
        }
        path.toFile().delete();
        TempFileLock lock = LOCKS.remove(path);
        if (lock != null) {
            lock.close();
        }
    }
}
