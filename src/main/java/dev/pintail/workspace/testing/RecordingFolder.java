package dev.pintail.workspace.testing;

import dev.pintail.connector.file.FilePattern;
import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import dev.pintail.step.io.RunMetadata;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.run.OverwriteGuard;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder beside a project that holds its recording, as text that version control can compare. */
final class RecordingFolder {
    private static final long FORMAT = 1;
    private static final String MANIFEST = "test.json";
    private static final String COPIES = "files";
    private static final String ROWS = "rows";
    private static final String EXPECTED = "expected";

    /** Git would otherwise change the line ends of the copies on Windows, also within a quoted cell. */
    private static final String ATTRIBUTES = COPIES + "/** -text\n";

    final Path folder;

    RecordingFolder(ProjectDocument document) {
        this.folder =
                document.folder().resolve(document.name().replaceFirst("\\.pintail$", "") + FilePattern.TEST_FOLDER);
    }

    boolean exists() {
        return Files.isRegularFile(folder.resolve(MANIFEST));
    }

    /** Replaces the whole recording, or nothing of it. */
    void save(Recording recording) {
        Map<String, byte[]> files = new TreeMap<>();
        Map<String, String> times = new TreeMap<>();
        recording.files().forEach((name, copy) -> {
            files.put(COPIES + "/" + name, copy.content());
            times.put(name, copy.modified().toString());
        });
        Map<String, @Nullable Object> manifest = Json.object(
                "format",
                FORMAT,
                "run_id",
                recording.run().id(),
                "run_time",
                recording.run().time(),
                "zone",
                recording.zone());
        manifest.put("parameters", recording.parameters());
        manifest.put("files", times);
        manifest.put(
                "inputs",
                recording.inputs().stream().map(input -> json(input, files)).toList());
        manifest.put(
                "outputs",
                recording.outputs().stream().map(output -> json(output, files)).toList());
        files.put(MANIFEST, Json.pretty(manifest).getBytes(StandardCharsets.UTF_8));
        files.put(".gitattributes", ATTRIBUTES.getBytes(StandardCharsets.UTF_8));
        try (AtomicFiles staged = new AtomicFiles()) {
            List<String> earlier = new ArrayList<>();
            for (String part : List.of(COPIES, ROWS, EXPECTED)) {
                names(folder.resolve(part)).forEach(name -> earlier.add(part + "/" + name));
            }
            if (!exists() && !earlier.isEmpty()) {
                throw Diagnostic.invalid(Wording.quote(folder.toString()) + " holds other files, and is no test.")
                        .withHint("Move it away.")
                        .error();
            }
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                Files.write(staged.stage(inside(file.getKey())), file.getValue());
            }
            earlier.stream().filter(name -> !files.containsKey(name)).forEach(name -> staged.remove(inside(name)));
            staged.commit();
        } catch (IOException e) {
            throw Diagnostic.failed("The test in " + folder + " cannot be written: " + Wording.cause(e) + ".")
                    .error();
        }
    }

    private static Map<String, @Nullable Object> json(Recording.Input input, Map<String, byte[]> files) {
        List<Object> tables = new ArrayList<>();
        for (Recording.InputTable table : input.tables()) {
            Map<String, Object> meta = new LinkedHashMap<>();
            table.meta()
                    .forEach((key, constant) -> meta.put(
                            key,
                            Json.object("type", Cells.name(constant.type()), "value", Cells.toJson(constant.value()))));
            String file = add(files, ROWS, input.step(), table.rows());
            tables.add(Json.object(
                    "file",
                    file,
                    "columns",
                    table.rows().columns(),
                    "meta",
                    meta,
                    "meta_columns",
                    table.metaColumns()));
        }
        return Json.object(
                "step",
                input.step(),
                "options",
                input.options().stored(),
                "detected",
                input.options().detected(),
                "tables",
                tables);
    }

    private static Map<String, @Nullable Object> json(Recording.Result output, Map<String, byte[]> files) {
        Map<String, @Nullable Object> json =
                Json.object("step", output.step(), "target", output.target(), "form", output.form());
        json.putAll(Json.object(
                "file",
                add(files, EXPECTED, output.step(), output.rows()),
                "columns",
                output.rows().columns(),
                "ignore",
                output.ignored()));
        return json;
    }

    /** Adds the rows under a name that every file system takes, and returns it. */
    private static String add(Map<String, byte[]> files, String part, String step, Rows rows) {
        String plain = step.toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9_-]+", "_")
                .replaceFirst("^(con|prn|aux|nul|(com|lpt)\\d|)$", "$0_");
        String name = Wording.unused(
                        part + "/" + plain.substring(0, Math.min(plain.length(), 80)),
                        other -> files.containsKey(other + ".ndjson"))
                + ".ndjson";
        files.put(name, rows.lines().getBytes(StandardCharsets.UTF_8));
        return name;
    }

    Recording load() {
        if (!exists()) {
            throw Diagnostic.invalid("No test has been recorded in " + folder + ".")
                    .withHint("Record one with --record.")
                    .error();
        }
        try {
            Map<String, @Nullable Object> manifest = Json.members(Json.parse(
                    Files.readAllBytes(inside(MANIFEST)),
                    Wording.quote(inside(MANIFEST).toString())));
            if (!Objects.equals(manifest.get("format"), FORMAT)) {
                throw new IllegalArgumentException("it does not have format " + FORMAT);
            }
            RunMetadata run = new RunMetadata(
                    text(manifest, "run_id"), RunMetadata.text(Instant.parse(text(manifest, "run_time"))));
            Map<String, String> times = texts(manifest.get("files"));
            Map<String, Recording.Copy> copies = new TreeMap<>();
            for (String name : names(folder.resolve(COPIES))) {
                copies.put(
                        name,
                        new Recording.Copy(
                                Files.readAllBytes(inside(COPIES + "/" + name)),
                                Instant.parse(times.getOrDefault(name, run.time()))));
            }
            return new Recording(
                    run,
                    ZoneId.of(text(manifest, "zone")).getId(),
                    Json.members(manifest.get("parameters")),
                    copies,
                    objects(manifest.get("inputs")).map(this::input).toList(),
                    objects(manifest.get("outputs")).map(this::output).toList());
        } catch (IOException e) {
            throw unreadable(MANIFEST, Wording.cause(e));
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException | ClassCastException e) {
            throw unreadable(MANIFEST, String.valueOf(e.getMessage()));
        }
    }

    private Recording.Input input(Map<String, @Nullable Object> json) {
        InputOptions options = new InputOptions(texts(json.get("options")), texts(json.get("detected")));
        return new Recording.Input(
                text(json, "step"),
                options,
                objects(json.get("tables")).map(this::table).toList());
    }

    private Recording.InputTable table(Map<String, @Nullable Object> json) {
        Map<String, Expr.Literal> meta = new LinkedHashMap<>();
        Json.members(json.get("meta")).forEach((key, constant) -> {
            Type type = Cells.type(text(Json.members(constant), "type"));
            meta.put(key, new Expr.Literal(Cells.fromJson(Json.members(constant).get("value"), type), type));
        });
        return new Recording.InputTable(rows(json), meta, texts(json.get("meta_columns")));
    }

    private Recording.Result output(Map<String, @Nullable Object> json) {
        List<String> ignored =
                Json.items(json.get("ignore")).stream().map(String::valueOf).toList();
        return new Recording.Result(text(json, "step"), text(json, "target"), text(json, "form"), ignored, rows(json));
    }

    private Rows rows(Map<String, @Nullable Object> json) {
        String name = text(json, "file");
        Path file = inside(name);
        try {
            return Rows.parse(json.get("columns"), Files.readString(file));
        } catch (IOException e) {
            throw unreadable(name, Wording.cause(e));
        } catch (DiagnosticException e) {
            throw unreadable(name, "a line is no JSON");
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException | ClassCastException e) {
            throw unreadable(
                    name,
                    e instanceof IllegalArgumentException && !(e instanceof NumberFormatException)
                            ? String.valueOf(e.getMessage())
                            : "a value does not suit its column's type");
        }
    }

    /** A recording comes with a repository, so neither its names nor its links may lead to other files. */
    private Path inside(String name) {
        Path file = folder.resolve(name);
        if (!OverwriteGuard.real(file).startsWith(OverwriteGuard.real(folder))
                || (Files.isSymbolicLink(file) && !Files.exists(file))) {
            throw Diagnostic.invalid(Wording.quote(name) + " leads out of the test's folder " + folder + ".")
                    .error();
        }
        return file;
    }

    private DiagnosticException unreadable(String name, String cause) {
        return Diagnostic.invalid(Wording.quote(folder.resolve(name).toString()) + " cannot be read: " + cause + ".")
                .withHint("Correct it, or record the test again.")
                .error();
    }

    private static List<String> names(Path part) throws IOException {
        if (!Files.isDirectory(part, LinkOption.NOFOLLOW_LINKS)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(part)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> StoredPaths.text(part.relativize(file)))
                    .toList();
        }
    }

    private static Stream<Map<String, @Nullable Object>> objects(@Nullable Object json) {
        return Json.items(json).stream().map(Json::members);
    }

    private static Map<String, String> texts(@Nullable Object json) {
        Map<String, String> texts = new LinkedHashMap<>();
        Json.members(json).forEach((key, value) -> texts.put(key, String.valueOf(value)));
        return texts;
    }

    private static String text(Map<String, @Nullable Object> json, String key) {
        if (json.get(key) instanceof String text) {
            return text;
        }
        throw new IllegalArgumentException(Wording.quote(key) + " must be text");
    }
}
