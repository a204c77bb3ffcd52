package dev.pintail.workspace.history;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Sha256;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.project.Json;
import dev.pintail.workspace.ProjectDocument;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The folder beside a project in which its runs keep what they remember. Its files have no extension, so no read takes them. */
public record StateFolder(Path path) {
    private static final String SUFFIX = "-state";

    /** A process must not open a lock file that it holds, since closing it would unlock it. */
    private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

    /** Held until it is closed, or the process dies. */
    public interface Lock extends AutoCloseable {
        @Override
        void close();
    }

    public static StateFolder of(ProjectDocument document) {
        return new StateFolder(document.file().resolveSibling(document.name() + SUFFIX));
    }

    /** For a project that cannot run without the folder. */
    public static StateFolder required(ProjectDocument document) {
        if (!Files.exists(document.file())) {
            throw Diagnostic.invalid("The project remembers its runs beside its file, and has no file yet.")
                    .withHint("Save it first.")
                    .error();
        }
        return of(document).create();
    }

    public StateFolder create() {
        try {
            Files.createDirectories(path);
            return this;
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    public boolean exists() {
        return Files.isDirectory(path);
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    /** The names that start with the prefix, in order. */
    public List<String> names(String prefix) {
        return Arrays.stream(Objects.requireNonNullElse(path.toFile().list(), new String[0]))
                .filter(name -> name.startsWith(prefix))
                .sorted()
                .toList();
    }

    /** The members of a JSON file; none if it is not there. */
    public Map<String, @Nullable Object> read(String name) {
        try {
            return Json.members(Json.parse(
                    Files.readAllBytes(resolve(name)),
                    Wording.quote(resolve(name).toString())));
        } catch (NoSuchFileException e) {
            return Map.of();
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** Writes a JSON file, whole or not at all. It does without {@link Json#pretty}, which would slow the start of a run. */
    public void write(String name, Map<String, ? extends @Nullable Object> members) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
            write(json, members);
        } catch (IOException e) {
            throw unusable(e);
        }
        AtomicFiles.write(resolve(name), text + "\n");
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof Map<?, ?> members) {
            json.writeStartObject();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                json.writeFieldName(String.valueOf(member.getKey()));
                write(json, member.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(json, item);
            }
            json.writeEndArray();
        } else {
            json.writeObject(value);
        }
    }

    public void rename(String name, String other) {
        try {
            Files.move(resolve(name), resolve(other), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    public void delete(String name) {
        try {
            Files.deleteIfExists(resolve(name));
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** Keeps other runs of the project out. */
    public Lock lock() {
        try {
            Path file = path.toRealPath().resolve("lock");
            if (!LOCKED.add(file)) {
                throw busy();
            }
            return lock(file);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private static Lock lock(Path file) throws IOException {
        FileChannel channel = null;
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                throw busy();
            }
            FileChannel held = channel;
            return () -> unlock(file, held);
        } catch (IOException | DiagnosticException e) {
            unlock(file, channel);
            throw e;
        }
    }

    private static void unlock(Path file, @Nullable FileChannel channel) {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            // Nothing was written to it.
        }
        LOCKED.remove(file);
    }

    private static DiagnosticException busy() {
        return Diagnostic.of(Severity.UNREACHABLE, "Another run of this project is under way.")
                .withHint("Try again when it has ended.")
                .error();
    }

    public DiagnosticException unusable(IOException e) {
        return Diagnostic.failed("The project remembers its runs in " + Wording.quote(path.toString())
                        + ", which cannot be used: " + Wording.cause(e) + ".")
                .error();
    }

    /** Stands in the folder for a text that is long, or may hold a password. */
    public static String digest(Object text) {
        return HexFormat.of().formatHex(Sha256.of(text.toString()), 0, 8);
    }

    /** The same for the values of a project's parameters. Of a secret, only its variable's name counts. */
    public static String parameters(ProjectDocument document) {
        return digest(new TreeMap<>(document.project().parameters()));
    }
}
