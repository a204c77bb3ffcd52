package dev.pintail.step.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.Fix;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Json;
import dev.pintail.sql.spark.Spark;
import dev.pintail.step.Tables;
import dev.pintail.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A step that converts the column v of the files in a folder. Values are written with | between them. */
public final class Conversion {
    public final Sandbox sandbox;
    private Map<String, Object> step;

    public Conversion(Path folder, String type) {
        this.sandbox = new Sandbox(folder);
        this.step = Map.of("id", "c", "type", type, "fields", List.of("v"));
    }

    public Conversion file(String name, String delimiter, String values) {
        sandbox.file(
                "in/" + name,
                Stream.of(values.split("\\|", -1))
                        .map(value -> "a" + delimiter + '"' + value.replace("\"", "\"\"") + "\"\n")
                        .collect(Collectors.joining("", "k" + delimiter + "v\n", "")));
        return this;
    }

    /** A file too large to be planned from all rows at first, with other values after its first rows. */
    public Conversion largeFile(String name, String delimiter, String first, String usual, String last) {
        int rows = 30_000;
        String padding = "a".repeat(40) + delimiter;
        sandbox.lines(
                "in/" + name,
                "k" + delimiter + "v",
                rows,
                i -> padding + '"' + (i < 12_000 ? (i == 0 ? first : usual) : last) + '"');
        return this;
    }

    /** @param options as members of a JSON object, in single quotes */
    public Conversion with(String options) {
        Json.members(Json.parse(Tables.json("{" + options + "}")))
                .forEach((name, value) -> step = Json.with(step, name, value));
        return this;
    }

    private String steps() {
        return Sandbox.afterReading("in", Json.oneLine(step) + ", {\"type\": \"cut\", \"fields\": [\"v\"]}");
    }

    public String values() {
        return joined(sandbox.rows(steps()));
    }

    private static String joined(String table) {
        return table.lines().skip(1).collect(Collectors.joining("|")).replace("\"", "");
    }

    /** In a run, and in the exported scripts. */
    public void gives(String expected) throws SQLException {
        assertThat(values()).isEqualTo(expected);
        sandbox.file("result.json", "").export().succeeds();
        sandbox.runScript();
        assertThat(joined(sandbox.result())).as("in DuckDB").isEqualTo(expected);
        if (System.getProperty(Spark.JARS) != null) {
            assertThat(onSpark("spark.csv")).as("in Spark").isEqualTo(directly("run.csv"));
        }
    }

    private void writeTo(String name) {
        sandbox.project(steps() + ", {\"type\": \"write\", \"path\": \"" + name + "\"}");
    }

    private String directly(String name) {
        writeTo(name);
        sandbox.call("run").succeeds();
        return sandbox.read(name);
    }

    private String onSpark(String name) {
        writeTo(name);
        assertThat(Spark.run(sandbox)).isEmpty();
        try {
            return Spark.joinParts(sandbox, name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String failure() {
        return sandbox.failure(1, steps());
    }

    public String refusal() {
        return sandbox.failure(2, steps());
    }

    /** Presses the button with this label, which the designer must offer. */
    public Conversion answer(String label) {
        try (Workspace workspace = new Workspace()) {
            List<Fix> fixes =
                    workspace.previewAll(sandbox.project(steps()), new TaskMonitor()).diagnostics("c").stream()
                            .flatMap(diagnostic -> diagnostic.fixes().stream())
                            .toList();
            assertThat(fixes).extracting(Fix::label).contains(label);
            fixes.stream()
                    .filter(fix -> fix.label().equals(label))
                    .forEach(fix -> step = Json.with(step, fix.option(), fix.value()));
        }
        return this;
    }
}
