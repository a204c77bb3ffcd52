package dev.pintail.engine.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;

/** Gives a new file the access rights of the one that it replaces. */
final class FilePermissions {
    private FilePermissions() {}

    static void copy(Path from, Path to) throws IOException {
        PosixFileAttributeView posix = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        AclFileAttributeView acl = Files.getFileAttributeView(to, AclFileAttributeView.class);
        if (posix != null) {
            posix.setPermissions(Files.getPosixFilePermissions(from));
        } else if (acl != null) {
            try {
                acl.setAcl(Files.getFileAttributeView(from, AclFileAttributeView.class)
                        .getAcl());
            } catch (IOException refused) {
                // A share may not let its users set them. The file then has its folder's.
            }
        }
    }

    /** As far as this user may: only root gives a file away, and others choose among their own groups. */
    static void copyOwner(Path from, Path to) {
        PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        if (view != null) {
            try {
                PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
                view.setGroup(old.group());
                view.setOwner(old.owner());
            } catch (IOException refused) {
                // The file is this user's, as a new one would be.
            }
        }
    }
}
