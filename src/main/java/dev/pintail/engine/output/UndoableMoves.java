package dev.pintail.engine.output;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.NameMatching;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replaces and removes files so that it can be undone. A file that is replaced is never missing, even for a moment. */
final class UndoableMoves {
    /** The latest first. */
    private final Deque<Change> changes = new ArrayDeque<>();

    /** By their names without regard to case. */
    private final Map<String, Path> placed = new HashMap<>();

    /** @param backup null if nothing was there */
    private record Change(Path target, @Nullable Path backup) {}

    void remove(Path target, Path backup) throws IOException {
        // Where case is ignored, a new file may just have taken its place.
        Path twin = placed.get(NameMatching.key(target.toString()));
        if (twin == null || !Files.isSameFile(twin, target)) {
            Files.move(target, backup, StandardCopyOption.ATOMIC_MOVE);
            changes.push(new Change(target, backup));
        }
    }

    /** @param backup a free name for the old content; null if nothing can fail after this */
    void replace(Path file, Path target, @Nullable Path backup) throws IOException {
        makeFolder(target.resolveSibling(""));
        boolean exists = Files.exists(target);
        Path twin = placed.put(NameMatching.key(target.toString()), target);
        if (exists) {
            if (twin != null && Files.isSameFile(twin, target)) {
                throw new IOException("the run also writes it as " + Wording.quote(twin.toString()));
            }
            FilePermissions.copyOwner(target, file);
            if (backup != null) {
                keep(target, backup);
            }
        }
        Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
        if (!exists || backup != null) {
            changes.push(new Change(target, exists ? backup : null));
        }
    }

    private static void keep(Path target, Path backup) throws IOException {
        try {
            Files.createLink(backup, target);
        } catch (IOException | UnsupportedOperationException noHardLinks) {
            Files.copy(target, backup, StandardCopyOption.COPY_ATTRIBUTES);
        }
    }

    private void makeFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder) && folder.getParent() != null) {
            makeFolder(folder.getParent());
            Files.createDirectories(folder);
            changes.push(new Change(folder, null));
        }
    }

    /** Returns what could not be undone. */
    List<Diagnostic> undo() {
        List<Diagnostic> stuck = new ArrayList<>();
        for (Change change : changes) {
            try {
                if (change.backup == null) {
                    Files.deleteIfExists(change.target);
                } else {
                    Files.move(change.backup, change.target, StandardCopyOption.ATOMIC_MOVE);
                }
            } catch (IOException e) {
                if (!Files.isDirectory(change.target)) {
                    stuck.add(Diagnostic.failed(Wording.quote(change.target.toString())
                                    + " could not be put back as it was: " + Wording.cause(e) + ".")
                            .withHint(change.backup == null ? null : rescue(change.backup, change.target)));
                }
            }
        }
        return stuck;
    }

    /** Takes the old content from among the hidden files, which are about to be removed. */
    private static @Nullable String rescue(Path backup, Path target) {
        String name = Wording.unused(target.getFileName() + ".old", each -> Files.exists(target.resolveSibling(each)));
        try {
            Files.move(backup, target.resolveSibling(name));
            return "Its old content is in " + Wording.quote(name) + ".";
        } catch (IOException e) {
            return null;
        }
    }
}
