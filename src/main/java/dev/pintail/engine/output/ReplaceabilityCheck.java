package dev.pintail.engine.output;

import dev.pintail.diagnostic.Wording;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** Finds what would keep a file from being replaced, or would soon overwrite its replacement. */
final class ReplaceabilityCheck {
    private ReplaceabilityCheck() {}

    /** @throws IOException whose message is the reason */
    static void require(Path file) throws IOException {
        if (!Files.exists(file)) {
            return;
        } else if (!Files.isRegularFile(file)) {
            throw new IOException("it is not a file");
        }
        boolean posix = file.getFileSystem().supportedFileAttributeViews().contains("posix");
        // To root, every file is writable.
        if (!Files.isWritable(file)
                || (posix
                        && !PosixFilePermissions.toString(Files.getPosixFilePermissions(file))
                                .contains("w"))) {
            throw new IOException("it is read-only");
        } else if (posix) {
            requireNoLockFile(file);
        } else {
            requireNoLock(file);
        }
    }

    /** Only Windows locks an open file. Elsewhere, and on a share, Excel and LibreOffice put a file beside it. */
    private static void requireNoLockFile(Path file) throws IOException {
        for (String lock : List.of("~$" + file.getFileName(), ".~lock." + file.getFileName() + "#")) {
            if (Files.exists(file.resolveSibling(lock))) {
                throw new IOException(
                        "it is open in a spreadsheet. Close it, or if it is closed, delete " + Wording.quote(lock));
            }
        }
    }

    private static void requireNoLock(Path file) throws IOException {
        try {
            FileChannel.open(file, StandardOpenOption.WRITE).close();
        } catch (AccessDeniedException e) {
            throw e;
        } catch (FileSystemException e) {
            throw new IOException("it is open in another program. Close it, and run again", e);
        }
    }
}
