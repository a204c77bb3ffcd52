package dev.pintail.engine;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;

/** Temporary folders that only their user can read. */
final class Scratch {
    private Scratch() {}

    static Path create() throws IOException {
        // Not Files.createTempDirectory, whose random numbers take as long to start as a small run takes in all.
        Path folder = Path.of(System.getProperty("java.io.tmpdir"), "pintail-" + unique());
        boolean posix = folder.getFileSystem().supportedFileAttributeViews().contains("posix");
        return posix
                ? Files.createDirectory(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                : Files.createDirectory(folder);
    }

    static String unique() {
        return Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
    }

    /** Removes a file or a folder as far as it can; what stays does no harm to the result. */
    static void remove(Path path) {
        File[] children = Files.isSymbolicLink(path) ? null : path.toFile().listFiles();
        for (File child : children == null ? new File[0] : children) {
            remove(child.toPath());
        }
        path.toFile().delete();
    }
}
