package dev.pintail.engine;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.util.Arrays;
import java.util.Objects;

/**
 * A process's hold on temporary names in a folder. It keeps a lock file there, which the system unlocks when the process
 * dies; so a later one can tell what a killed process has left from what a live one is writing.
 */
public final class TempFileLock implements AutoCloseable {
    private static final String LOCK = ".lock";
    /** A process must not open its own lock files, since closing one would unlock it. */
    private static final String PROCESS = TempFolders.unique();

    private final Path folder;
    private final String stem;
    private final FileChannel lock;

    private TempFileLock(Path folder, String stem, FileChannel lock) {
        this.folder = folder;
        this.stem = stem;
        this.lock = lock;
    }

    /** Also removes what this user's dead processes have left there under the same prefix. */
    public static TempFileLock take(Path folder, String prefix) throws IOException {
        while (true) {
            String stem = prefix + PROCESS + "_" + TempFolders.unique();
            Path file = folder.resolve(stem + LOCK);
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            TempFileLock taken = new TempFileLock(folder, stem, channel);
            try {
                // Another process may have taken the file for a dead one's, in the moment before it was locked.
                if (channel.tryLock() == null || !Files.exists(file)) {
                    taken.close();
                    continue;
                }
                clear(folder, prefix, Files.getOwner(file));
            } catch (IOException noLocks) {
                // Where the file system has no locks, no process can clear the folder either.
            }
            return taken;
        }
    }

    private static void clear(Path folder, String prefix, UserPrincipal user) {
        for (String name : names(folder)) {
            if (name.startsWith(prefix) && name.endsWith(LOCK) && !name.startsWith(prefix + PROCESS)) {
                String stem = name.substring(0, name.length() - LOCK.length());
                if (stem.substring(prefix.length()).matches("[0-9a-z]{6,13}_[0-9a-z]{6,13}")) {
                    clearIfDead(folder, stem, user);
                }
            }
        }
    }

    /** One thread at a time, since two locks of one process on a file undo each other. */
    private static synchronized void clearIfDead(Path folder, String stem, UserPrincipal user) {
        Path file = folder.resolve(stem + LOCK);
        if (!belongsTo(user, file) || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            if (channel.tryLock() != null) {
                // Listed only now, when no more can come.
                Arrays.stream(names(folder))
                        .filter(name -> name.startsWith(stem + "-"))
                        .map(folder::resolve)
                        .filter(left -> belongsTo(user, left))
                        .forEach(TempFolders::remove);
                TempFolders.remove(file);
            }
        } catch (IOException gone) {
            // Another process has cleared it, or it is not this one's to clear.
        }
    }

    private static String[] names(Path folder) {
        return Objects.requireNonNullElse(folder.toFile().list(), new String[0]);
    }

    private static boolean belongsTo(UserPrincipal user, Path path) {
        try {
            return Files.getOwner(path, LinkOption.NOFOLLOW_LINKS).equals(user);
        } catch (IOException gone) {
            return false;
        }
    }

    /** A name that is free. Whatever is put there must be removed before the lock is closed. */
    public Path name(String suffix) {
        return folder.resolve(stem + "-" + TempFolders.unique() + suffix);
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            // Nothing was written to it.
        }
        TempFolders.remove(folder.resolve(stem + LOCK));
    }
}
