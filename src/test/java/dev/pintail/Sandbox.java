package dev.pintail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.pintail.cli.CommandLineApp;
import dev.pintail.cli.Terminal;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Json;
import dev.pintail.step.Example;
import dev.pintail.workspace.ProjectDocument;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A folder in which a test lays out files and calls the real command line on them. */
public final class Sandbox {
    private final Path folder;
    private String settings = "";

    /** @param out standard output; {@code err} is standard error */
    public record Call(int code, String out, String err) {
        public Call succeeds() {
            assertThat(code).as(err).isZero();
            return this;
        }
    }

    public Sandbox(Path folder) {
        this.folder = folder;
    }

    public Path path(String name) {
        return folder.resolve(name);
    }

    public Sandbox file(String name, String content) {
        return file(name, content.getBytes(StandardCharsets.UTF_8));
    }

    public Sandbox file(String name, byte[] content) {
        try {
            Files.createDirectories(path(name).getParent());
            Files.write(path(name), content);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A file of a header and so many numbered lines. */
    public Sandbox lines(String name, String header, int count, IntFunction<String> line) {
        return file(
                name, IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    /** A JSON file from a table in the notation of {@link Example}. */
    public Sandbox table(String name, String table) {
        return file(name, Json.oneLine(records(Example.header(table), Example.rows(table))));
    }

    public String read(String name) {
        try {
            return Files.readString(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Further top-level members of the project. */
    public Sandbox settings(String members) {
        settings = members + ", ";
        return this;
    }

    /** Writes the project from its steps, which are JSON objects with commas between them. */
    public ProjectDocument project(String steps) {
        file("test.pintail", "{\"format\": 1, " + settings + "\"steps\": [" + steps + "]}");
        return ProjectDocument.open(path("test.pintail"));
    }

    public static Call pintail(String... arguments) {
        return execute(false, arguments);
    }

    /** Calls a command on the project with this text on standard input. */
    public Call pipe(String input, String command, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(
                new PrintWriter(out, true, StandardCharsets.UTF_8),
                new PrintWriter(err),
                false,
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                out,
                Terminal.Style.PLAIN);
        String[] words = Stream.concat(Stream.of(command, path("test.pintail").toString()), Stream.of(arguments))
                .toArray(String[]::new);
        int code = CommandLineApp.execute(
                words, terminal, new TaskMonitor(), file -> fail("opened the designer"), SharedEngines::workspace);
        return new Call(
                code, out.toString(StandardCharsets.UTF_8), err.toString().replace(System.lineSeparator(), "\n"));
    }

    private static Call execute(boolean shared, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(new PrintWriter(out), new PrintWriter(err), false);
        Consumer<Optional<Path>> designer = file -> fail("opened the designer");
        int code = shared
                ? CommandLineApp.execute(arguments, terminal, new TaskMonitor(), designer, SharedEngines::workspace)
                : CommandLineApp.execute(arguments, terminal, new TaskMonitor(), designer);
        return new Call(code, out.toString(), err.toString().replace(System.lineSeparator(), "\n"));
    }

    /** Calls a command on the project as it stands. */
    public Call call(String command, String... arguments) {
        return execute(
                true,
                Stream.concat(Stream.of(command, path("test.pintail").toString()), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    /** Runs the project as it stands in a process of its own, with a heap of 100 MB and these further variables. */
    public Call runInSmallProcess(Map<String, String> environment) throws IOException, InterruptedException {
        ProcessBuilder process = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx100m",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "run",
                path("test.pintail").toString());
        process.environment().putAll(environment);
        return new Call(process.redirectError(path("log").toFile()).start().waitFor(), "", read("log"));
    }

    /** Runs the steps, with one more that writes their result to result.json. */
    public Call run(String steps) {
        project(steps + ", {\"id\": \"result\", \"type\": \"write\", \"path\": \"result.json\"}");
        path("result.json").toFile().delete();
        return call("run");
    }

    /** Runs the steps, and returns their result in the notation of {@link Example}. */
    public String rows(String steps) {
        run(steps).succeeds();
        return result();
    }

    /** The same on one table, which a first step with the id "in" reads. */
    public String rows(String input, String steps) {
        return table("in.json", input).rows(afterReading("in.json", steps));
    }

    /** Runs steps that must fail with this exit code, and returns the message. */
    public String failure(int code, String steps) {
        Call call = run(steps);
        assertThat(call.code).as(call.err).isEqualTo(code);
        assertThat(call.err).doesNotContain("java.", "Exception", "Error: pintail", "fault of its own");
        assertThat(path("result.json")).doesNotExist();
        return call.err;
    }

    public static String afterReading(String file, String steps) {
        return "{\"id\": \"in\", \"type\": \"read\", \"path\": " + Json.oneLine(file) + "}"
                + (steps.isEmpty() ? "" : ", " + steps);
    }

    public List<Map<String, Object>> resultRecords() {
        return Json.items(Json.parse(read("result.json"))).stream()
                .map(Json::members)
                .toList();
    }

    /** The content of result.json in the notation of {@link Example}; "" if it has no rows. */
    public String result() {
        List<Map<String, Object>> records = resultRecords();
        return records.isEmpty()
                ? ""
                : Stream.concat(
                                Stream.of(String.join(", ", records.get(0).keySet())),
                                records.stream()
                                        .map(record -> record.values().stream()
                                                .map(Json::oneLine)
                                                .collect(Collectors.joining(", "))))
                        .collect(Collectors.joining("\n", "", "\n"));
    }

    /** Exports the project as it stands to test.sql. */
    public Call export() {
        return call("export", "--to", "duckdb", "-o", path("test.sql").toString());
    }

    /** Runs test.sql on a DuckDB with none of Pintail's settings. */
    public void runScript() throws SQLException {
        try (Connection stock = SharedEngines.stock()) {
            runScript(stock);
        }
    }

    public void runScript(Connection stock) throws SQLException {
        // This process cannot change its folder, so the script's relative paths are made absolute.
        String prefix = folder.toString().replace("'", "''") + "/";
        String script = read("test.sql")
                .replaceAll(
                        "(\\) TO '|\\b(?:read_\\w+|glob|parquet_schema)\\(')(?!/)",
                        "$1" + Matcher.quoteReplacement(prefix))
                .replaceAll("'/'\\)\\[(?=\\d|CASE)", "$0" + prefix.length() + " + ");
        try (Statement statement = stock.createStatement()) {
            statement.execute(script);
        }
    }

    public static List<Map<String, Object>> records(List<String> header, List<List<Object>> rows) {
        return rows.stream()
                .map(row -> {
                    Map<String, Object> record = new LinkedHashMap<>();
                    IntStream.range(0, header.size()).forEach(i -> record.put(header.get(i), row.get(i)));
                    return record;
                })
                .toList();
    }
}
