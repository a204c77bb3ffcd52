package dev.pintail.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.sql.duckdb.OldestDuckDb;
import dev.pintail.sql.spark.Spark;
import dev.pintail.step.Tables;
import dev.pintail.workspace.export.bundle.Bundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretParameterTest {
    /** A test cannot set a variable, and this one is set everywhere. */
    private static final String SECRET = System.getenv("PATH");

    private static final String START = SECRET.substring(0, Math.min(SECRET.length(), 12));

    private static final String READ = "{'id': 'in', 'type': 'read', 'path': 'in.csv'}, ";
    private static final String WRITE = ", {'type': 'write', 'path': 'result.json'}";
    private static final String SALTED = "{'id': 'salted', 'type': 'addfield', 'field': 'out', 'value': 'a${salt}'}";

    private Sandbox sandbox;

    @BeforeEach
    void layOut(@TempDir Path folder) {
        sandbox = new Sandbox(folder)
                .file("in.csv", "name\na\n")
                .settings(Tables.json("'parameters': {'salt': {'env': 'PATH'}}"));
        for (String name : List.of("own", "given")) {
            sandbox.file(
                    name + ".pintail",
                    Tables.json("{'format': 1, 'parameters': {'salt': "
                            + (name.equals("own") ? "{'env': 'PATH'}" : "'trial'") + "}, 'steps': [" + READ + SALTED
                            + "]}"));
        }
    }

    private ProjectDocument project(String steps) {
        return sandbox.project(Tables.json(READ + steps + WRITE));
    }

    private static String expression(String source) {
        return "{'id': 'salted', 'type': 'addfieldx', 'field': 'out', 'expression': '" + source + "'}";
    }

    static Stream<String> uses() {
        return Stream.of(
                SALTED,
                expression("{name} + meta[\\\"salt\\\"]"),
                expression("{name} + \\\"${salt}\\\""),
                "{'id': 'salted', 'type': 'sql', 'query': 'SELECT name || salt AS out FROM input, parameters'}",
                "{'id': 'salted', 'type': 'call', 'path': 'own.pintail'}",
                "{'id': 'salted', 'type': 'call', 'path': 'given.pintail', 'parameters': {'salt': '${salt}'}}");
    }

    @ParameterizedTest
    @MethodSource("uses")
    void aRunAndAScriptReadItFromTheEnvironment(String step) throws SQLException {
        ProjectDocument project = project(step);
        sandbox.call("run").succeeds();
        assertThat(sandbox.resultRecords().get(0)).containsEntry("out", "a" + SECRET);
        try (Workspace workspace = new Workspace()) {
            assertThat(workspace
                            .previewAll(project, new TaskMonitor())
                            .sql(Port.main("salted"))
                            .orElseThrow())
                    .contains("***")
                    .doesNotContain(SECRET);
        }
        sandbox.call(
                        "export",
                        "--to",
                        "duckdb",
                        "--verify",
                        "-o",
                        sandbox.path("test.sql").toString())
                .succeeds();
        assertThat(sandbox.read("test.sql") + project.text()).doesNotContain(SECRET);
        runScript("pepper");
        assertThat(sandbox.resultRecords().get(0)).containsEntry("out", "apepper");
        assertThatThrownBy(() -> runScript("")).hasMessageContaining("PATH is not set");
    }

    private void runScript(String value) throws SQLException {
        try (Connection stock = OldestDuckDb.connect();
                Statement statement = stock.createStatement()) {
            statement.execute("CREATE MACRO getenv(name) AS CASE name WHEN 'PATH' THEN '" + value + "' END");
            sandbox.runScript(stock);
        }
    }

    @Test
    void aSparkScriptDoesNotHoldIt() {
        project(SALTED);
        sandbox.call("export", "--to", "spark", "-o", sandbox.path("spark.sql").toString())
                .succeeds();
        assertThat(sandbox.read("spark.sql")).contains("'getenv', 'PATH'").doesNotContain(SECRET);
    }

    @Test
    @EnabledIfSystemProperty(named = Spark.JARS, matches = ".+")
    void sparkReadsItFromTheEnvironment() throws IOException {
        aSparkScriptDoesNotHoldIt();
        assertThat(Spark.runAgain(sandbox)).isEmpty();
        Spark.joinParts(sandbox, "result.json");
        assertThat(sandbox.resultRecords().get(0)).containsEntry("out", "a" + SECRET);
        sandbox.file("spark.sql", sandbox.read("spark.sql").replace("'PATH'", "'PINTAIL_UNSET'"));
        assertThat(Spark.runAgain(sandbox)).contains("is not set");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type': 'call', 'path': 'given.pintail', 'parameters': {'salt': 'x${salt}'}}",
                "{'type': 'if', 'condition': 'len(meta[\\\"salt\\\"]) > 1', 'then': [" + SALTED + "]}",
                SALTED
                        + ", {'type': 'addfield', 'field': 'n', 'value': 1}, {'type': 'recast', 'variable_field': 'out', 'value_field': 'n'}"
            })
    void aScriptThatWouldHoldItIsRefused(String steps) {
        project(steps);
        sandbox.call("run").succeeds();
        assertThat(sandbox.export().err()).contains("secret", "--to bundle").doesNotContain(SECRET);
        assertThat(sandbox.path("test.sql")).doesNotExist();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aBundleNamesTheVariableAndDoesNotNeedIt() throws IOException {
        ProjectDocument project =
                project(SALTED + ", {'type': 'writedb', 'url': 'jdbc:postgresql://127.0.0.1/${salt}', 'table': 't'}");
        Bundle.write(project, new Bundle.Options(false, true), sandbox.path("bundle"), new TaskMonitor());
        assertThat(sandbox.read("bundle/crontab")).contains("PATH=...");
        try (Stream<Path> files = Files.list(sandbox.path("bundle"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file)).doesNotContain(SECRET);
            }
        }
        assertThat(Bundle.preview(
                        ProjectDocument.parse(project.text().replace("PATH", "PINTAIL_UNSET"), project.file()),
                        new Bundle.Options(false, true)))
                .contains("PINTAIL_UNSET");
    }

    @ParameterizedTest
    @ValueSource(strings = {"int(meta[\\\"salt\\\"] + {name})", "next(int(x) for x in [\\\"${salt}\\\" + {name}])"})
    void noMessageOrReportShowsIt(String source) {
        project(expression(source));
        Sandbox.Call call =
                sandbox.call("run", "--report", sandbox.path("report.json").toString());
        assertThat(call.code()).isEqualTo(1);
        assertThat(List.of(
                        call.err(),
                        sandbox.read("report.json"),
                        sandbox.call("trace", "--line", "2").out()))
                .allSatisfy(text -> assertThat(text).contains("***").doesNotContain(START));
    }

    @Test
    void aRejectedRowDoesNotShowIt() {
        project(expression("float(meta[\\\"salt\\\"] + {name})") + ", {'type': 'head', 'input': 'salted.rejects'}");
        sandbox.call("run").succeeds();
        assertThat(Json.oneLine(sandbox.resultRecords())).contains("***").doesNotContain(START);
    }

    @Test
    void itMustComeFromTheEnvironment() {
        project(SALTED);
        assertThat(sandbox.call("run", "--param", "salt=hunter2").err())
                .contains("PATH")
                .doesNotContain("hunter2");
        sandbox.settings(Tables.json("'parameters': {'salt': {'env': 'PINTAIL_UNSET'}}"));
        assertThat(sandbox.failure(2, Tables.json(READ + SALTED))).contains("'salt'", "PINTAIL_UNSET is not set");
        sandbox.settings(Tables.json("'parameters': {'salt': {'env': 'hunter 2!'}}"));
        assertThat(sandbox.failure(2, Tables.json(READ + SALTED)))
                .contains("must name")
                .doesNotContain("hunter");
    }
}
