package dev.pintail.engine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Files that are written under other names and then put in place together. Closing removes what was not. */
public final class AtomicFiles implements AutoCloseable {
    private final Map<Path, Path> staged = new LinkedHashMap<>();
    private final List<Path> scratch = new ArrayList<>();

    /** Replaces a file's content, durably. */
    public static void write(Path target, String text) {
        try (AtomicFiles files = new AtomicFiles()) {
            Files.writeString(files.stage(target), text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            files.commit();
        } catch (IOException e) {
            throw unwritable(target, Words.cause(e));
        }
    }

    /** An empty file to write in place of the target. Whatever would keep it from being put there fails now. */
    public Path stage(Path wanted) {
        try {
            // Through a link, so that the link stays.
            Path target = Files.exists(wanted) ? wanted.toRealPath() : wanted.toAbsolutePath();
            if (Files.exists(target) && !(Files.isRegularFile(target) && Files.isWritable(target))) {
                throw unwritable(wanted, Files.isRegularFile(target) ? "it is read-only" : "it is not a file");
            }
            // On the target's disk, and in a folder that is there already, so that a failure leaves no trace.
            Path folder = target.resolveSibling("");
            while (!Files.exists(folder)) {
                folder = folder.resolveSibling("");
            }
            Path file = Files.createFile(folder.resolve(".pintail-" + Scratch.unique() + ".partial"));
            staged.put(file, target);
            if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(file, Files.getPosixFilePermissions(target));
            }
            return file;
        } catch (IOException e) {
            throw unwritable(wanted, Words.cause(e));
        }
    }

    /** An empty file for work on the way to the target, which is not put anywhere. */
    public Path scratch(Path target) {
        Path file = stage(target);
        staged.remove(file);
        scratch.add(file);
        return file;
    }

    public void commit() {
        for (Map.Entry<Path, Path> file : staged.entrySet()) {
            try {
                Path folder = file.getValue().resolveSibling("");
                if (!Files.isDirectory(folder)) {
                    Files.createDirectories(folder);
                }
                Files.move(file.getKey(), file.getValue(), StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw unwritable(file.getValue(), Words.cause(e));
            }
        }
    }

    private static DiagnosticException unwritable(Path target, String cause) {
        return Diagnostic.failed(Words.quote(target.toString()) + " cannot be written: " + cause + ".")
                .error();
    }

    @Override
    public void close() {
        staged.keySet().forEach(Scratch::remove);
        scratch.forEach(Scratch::remove);
    }
}
