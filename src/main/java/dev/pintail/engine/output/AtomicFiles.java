package dev.pintail.engine.output;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TempFileLock;
import dev.pintail.engine.TempFolders;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Files that are written under other names and then put in place together. Closing removes what was not. */
public final class AtomicFiles implements AutoCloseable {
    /** Waiting for the disk is cheap up to here. Past it, only a file that replaces another is waited for. */
    private static final long DURABLE_BYTES = 32L << 20;

    private static final int DURABLE_FILES = 100;
    private static final int MOST_LINKS = 40;

    private final Map<Path, TempFileLock> locks = new HashMap<>();
    private final Map<Path, Path> staged = new LinkedHashMap<>();
    private final List<Path> scratch = new ArrayList<>();
    private final Set<Path> removed = new LinkedHashSet<>();
    private final List<Runnable> checks = new ArrayList<>();

    /** Replaces a file's content, durably. */
    public static void write(Path target, String text) {
        try (AtomicFiles files = new AtomicFiles()) {
            Files.writeString(files.stage(target), text);
            files.commit();
        } catch (IOException e) {
            throw unwritable(target, Wording.cause(e));
        }
    }

    /** An empty file to write in place of the target. Whatever would keep it from being put there fails now. */
    public Path stage(Path wanted) {
        try {
            Path target = followLinks(wanted);
            ReplaceabilityCheck.require(target);
            Path file = Files.createFile(hiddenName(target, ".partial"));
            staged.put(file, target);
            if (Files.exists(target)) {
                FilePermissions.copy(target, file);
            }
            return file;
        } catch (IOException e) {
            throw unwritable(wanted, Wording.cause(e));
        }
    }

    /** Also one whose target is not there yet, so that the link stays. */
    private static Path followLinks(Path wanted) throws IOException {
        Path path = wanted.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(path); links++) {
            if (links == MOST_LINKS) {
                throw new IOException("its links lead in a circle");
            }
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        return Files.exists(path) ? path.toRealPath() : path;
    }

    /** On the target's disk, and in a folder that is there already, so that a failure leaves no trace. */
    private Path hiddenName(Path target, String suffix) throws IOException {
        Path folder = target.resolveSibling("");
        while (!Files.exists(folder) && folder.getParent() != null) {
            folder = folder.getParent();
        }
        TempFileLock lock = locks.get(folder);
        if (lock == null) {
            lock = TempFileLock.take(folder, ".pintail-");
            locks.put(folder, lock);
        }
        return lock.name(suffix);
    }

    /** An empty file for work on the way to the target, which is not put anywhere. */
    public Path scratch(Path target) {
        try {
            Path file = Files.createFile(hiddenName(target.toAbsolutePath(), ".partial"));
            scratch.add(file);
            if (Files.isRegularFile(target)) {
                FilePermissions.copy(target, file);
            }
            return file;
        } catch (IOException e) {
            throw unwritable(target, Wording.cause(e));
        }
    }

    /** Has the commit remove a file. Whatever would keep it from that fails now. */
    public void remove(Path file) {
        try {
            ReplaceabilityCheck.require(file);
            removed.add(file.toAbsolutePath());
        } catch (IOException e) {
            throw unwritable(file, Wording.cause(e));
        }
    }

    /** Adds a check that runs right before the first file is put in place. */
    public void beforeCommit(Runnable check) {
        checks.add(check);
    }

    /** Tells from now on whether the file has been written, made or removed since. */
    public static BooleanSupplier watch(DataFile file) {
        Supplier<String> stamp = () -> Files.isRegularFile(file.path()) ? file.stamp() : "";
        String first = stamp.get();
        return () -> !stamp.get().equals(first);
    }

    /** For an output that keeps some of the file's content, which is then out of date. */
    public static DiagnosticException changedMeanwhile(DataFile file) {
        return file.failure("was changed by another program during the run, and is left as that wrote it.")
                .withHint("Run again.")
                .error();
    }

    public void commit() {
        commit(List.of());
    }

    /**
     * Puts all files in place, or none.
     *
     * @param others commits that cannot be undone, and so come last; if one fails, the files are put back
     */
    public void commit(List<Runnable> others) {
        each(this::sync);
        // A file may have been opened since it was staged.
        each((file, target) -> ReplaceabilityCheck.require(target));
        checks.forEach(Runnable::run);
        UndoableMoves moves = new UndoableMoves();
        boolean alone = staged.size() == 1 && removed.isEmpty() && others.isEmpty();
        try {
            each((file, target) -> moves.replace(file, target, alone ? null : backup(target)));
            // Only now, so that a process that is killed has removed no rows that it has not put elsewhere.
            for (Path file : removed) {
                attempt(file, file, (unused, target) -> moves.remove(target, backup(target)));
            }
            others.forEach(Runnable::run);
        } catch (RuntimeException e) {
            List<Diagnostic> stuck = moves.undo();
            if (e instanceof DiagnosticException cause && !stuck.isEmpty()) {
                throw new DiagnosticException(Stream.concat(cause.diagnostics().stream(), stuck.stream())
                        .toList());
            }
            throw e;
        }
    }

    private Path backup(Path target) throws IOException {
        Path backup = hiddenName(target, ".old");
        scratch.add(backup);
        return backup;
    }

    /** Else a power cut could leave the new name with no content. A disk may also tell only now that it is full. */
    private void sync(Path file, Path target) throws IOException {
        if (Files.exists(target)
                || !removed.isEmpty()
                || (staged.size() <= DURABLE_FILES && Files.size(file) <= DURABLE_BYTES)) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                channel.force(false);
            }
        }
    }

    private interface FileAction {
        void apply(Path file, Path target) throws IOException;
    }

    private void each(FileAction action) {
        staged.forEach((file, target) -> attempt(file, target, action));
    }

    private static void attempt(Path file, Path target, FileAction action) {
        try {
            action.apply(file, target);
        } catch (IOException e) {
            throw unwritable(target, Wording.cause(e));
        }
    }

    private static DiagnosticException unwritable(Path target, String cause) {
        return Diagnostic.failed(Wording.quote(target.toString()) + " cannot be written: " + cause + ".")
                .error();
    }

    @Override
    public void close() {
        staged.keySet().forEach(TempFolders::remove);
        scratch.forEach(TempFolders::remove);
        locks.values().forEach(TempFileLock::close);
    }
}
