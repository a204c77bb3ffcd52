package dev.pintail.engine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Words;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Files that are written under other names and then put in place together. Closing removes what was not. */
public final class AtomicFiles implements AutoCloseable {
    /** Waiting for the disk is cheap up to here. Past it, only a file that replaces another is waited for. */
    private static final long DURABLE_BYTES = 32L << 20;

    private static final int DURABLE_FILES = 100;

    private final Map<Path, Lease> leases = new HashMap<>();
    private final Map<Path, Path> staged = new LinkedHashMap<>();
    private final List<Path> scratch = new ArrayList<>();

    /** Replaces a file's content, durably. */
    public static void write(Path target, String text) {
        try (AtomicFiles files = new AtomicFiles()) {
            Files.writeString(files.stage(target), text);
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
            Lease lease = leases.get(folder);
            if (lease == null) {
                lease = Lease.take(folder, ".pintail-");
                leases.put(folder, lease);
            }
            Path file = Files.createFile(lease.name(".partial"));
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

    /** All that may still fail comes before the first file is put in place. */
    public void commit() {
        each(this::secure);
        each((file, target) -> {
            Path folder = target.resolveSibling("");
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        });
        each((file, target) -> Files.move(file, target, StandardCopyOption.ATOMIC_MOVE));
    }

    /** Else a power cut could leave the new name with no content. A disk may also tell only now that it is full. */
    private void secure(Path file, Path target) throws IOException {
        if (Files.exists(target) || (staged.size() <= DURABLE_FILES && Files.size(file) <= DURABLE_BYTES)) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                channel.force(false);
            }
        }
    }

    private interface Stage {
        void apply(Path file, Path target) throws IOException;
    }

    private void each(Stage stage) {
        staged.forEach((file, target) -> {
            try {
                stage.apply(file, target);
            } catch (IOException e) {
                throw unwritable(target, Words.cause(e));
            }
        });
    }

    private static DiagnosticException unwritable(Path target, String cause) {
        return Diagnostic.failed(Words.quote(target.toString()) + " cannot be written: " + cause + ".")
                .error();
    }

    @Override
    public void close() {
        staged.keySet().forEach(Scratch::remove);
        scratch.forEach(Scratch::remove);
        leases.values().forEach(Lease::close);
    }
}
