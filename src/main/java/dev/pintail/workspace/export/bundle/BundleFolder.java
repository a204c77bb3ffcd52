package dev.pintail.workspace.export.bundle;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.project.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/** A folder that holds a bundle. It lists the bundle's own files, which are all that a later export may replace. */
final class BundleFolder {
    static final String LIST = ".pintail-bundle";

    private final Path folder;
    /** The checksums that the bundle's files had when they were written. */
    private final Map<Path, @Nullable Object> earlier = new LinkedHashMap<>();

    interface Content {
        void writeTo(OutputStream out) throws IOException;

        static Content text(String text) {
            return out -> out.write(text.getBytes(StandardCharsets.UTF_8));
        }

        static Content copy(Path file) {
            return out -> Files.copy(file, out);
        }

        default long checksumWhileWriting(OutputStream to) throws IOException {
            try (CheckedOutputStream out = new CheckedOutputStream(new BufferedOutputStream(to), new CRC32())) {
                writeTo(out);
                return out.getChecksum().getValue();
            }
        }
    }

    BundleFolder(Path given) throws IOException {
        this.folder = Files.exists(given)
                ? given.toRealPath()
                : given.toAbsolutePath().normalize();
        Path list = folder.resolve(LIST);
        if (Files.isRegularFile(list, LinkOption.NOFOLLOW_LINKS)) {
            Json.members(Json.parse(Files.readAllBytes(list), Wording.quote(list.toString())))
                    .forEach((name, checksum) -> earlier.put(Path.of(name), checksum));
            earlier.keySet().removeIf(name -> !isInside(name));
        } else if (Files.exists(folder) && !isEmptyFolder(folder)) {
            throw Diagnostic.invalid(Wording.quote(given.toString())
                            + (Files.isDirectory(folder) ? " holds other files, and is no bundle." : " is a file."))
                    .withHint("Name a new or empty folder.")
                    .error();
        }
    }

    private static boolean isEmptyFolder(Path path) {
        String[] names = path.toFile().list();
        return names != null && names.length == 0;
    }

    /** False too if a link is on the way, which could lead to anyone's file. */
    private boolean isInside(Path name) {
        return !name.isAbsolute()
                && name.equals(name.normalize())
                && !name.startsWith("..")
                && Stream.iterate(name, Objects::nonNull, Path::getParent)
                        .noneMatch(step -> Files.isSymbolicLink(folder.resolve(step)));
    }

    Set<Path> ownFiles() {
        return earlier.keySet();
    }

    /** Puts all the files in place or none, and returns warnings. */
    List<Diagnostic> write(Map<Path, Content> files, TaskMonitor monitor) throws IOException {
        for (Path name : files.keySet()) {
            if (!isInside(name) || (Files.exists(folder.resolve(name)) && !earlier.containsKey(name))) {
                throw Diagnostic.invalid("The bundle needs the place "
                                + Wording.quote(folder.resolve(name).toString()) + ", which is not its own.")
                        .withHint("Move what is there away, or name another folder.")
                        .error();
            }
        }
        List<Diagnostic> warnings = new ArrayList<>();
        try (AtomicFiles staged = new AtomicFiles()) {
            Path list = staged.stage(folder.resolve(LIST));
            for (Path name : earlier.keySet()) {
                if (!name.startsWith("lib") && hasChanged(name)) {
                    Path kept = Path.of(Wording.unused(
                            name + ".old", other -> Files.exists(folder.resolve(other), LinkOption.NOFOLLOW_LINKS)));
                    Path backup = staged.stage(folder.resolve(kept));
                    Files.copy(folder.resolve(name), backup, StandardCopyOption.REPLACE_EXISTING);
                    warnings.add(Diagnostic.warning(Wording.quote(name.toString())
                            + " had changed in the bundle, so it is kept as " + Wording.quote(kept.toString()) + "."));
                }
            }
            Map<String, Long> checksums = new LinkedHashMap<>();
            for (Map.Entry<Path, Content> file : files.entrySet()) {
                monitor.stopIfCancelled();
                monitor.report("Writing the bundle", (double) checksums.size() / files.size());
                Path partial = staged.stage(folder.resolve(file.getKey()));
                long checksum = file.getValue().checksumWhileWriting(Files.newOutputStream(partial));
                checksums.put(BundleLayout.slashed(file.getKey()), checksum);
                if (file.getKey().equals(Bundle.RUN_SCRIPT)) {
                    partial.toFile().setExecutable(true, false);
                }
            }
            Files.writeString(list, Json.pretty(checksums));
            staged.commit();
        }
        for (Path name : earlier.keySet()) {
            if (!files.containsKey(name) && Files.isRegularFile(folder.resolve(name))) {
                Files.delete(folder.resolve(name));
            }
        }
        return warnings;
    }

    /** Whether the file was edited after the export, as a mapping table is by runs that add entries. */
    private boolean hasChanged(Path name) throws IOException {
        Path file = folder.resolve(name);
        return Files.isRegularFile(file)
                && !Objects.equals(
                        earlier.get(name), Content.copy(file).checksumWhileWriting(OutputStream.nullOutputStream()));
    }
}
