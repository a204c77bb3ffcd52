package dev.pintail.cli;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Main;
import dev.pintail.Sandbox;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder).file("ads.csv", "Campaign,Clicks\nBrand,3\nSale,\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"type": "agregate"}                                   | step 'agregate': There is no step 'agregate'. Did you mean 'aggregate'?
            {"type": "pivot"}                                      | Did you mean 'recast'?
            {"type": "cut", "feilds": ["Clicks"]}                  | option 'feilds': There is no such option. Did you mean 'fields'?
            {"type": "cut"}                                        | step 'cut', option 'fields': It is not set.
            {"type": "cut", "fields": ["Clikcs"]}                  | There is no column 'Clikcs'. Did you mean 'Clicks'?
            {"type": "cut", "fields": [1]}                         | It must be a column, and is 1.
            {"type": "cut", "fields": ["Clicks"], "errors": "rase"} | Did you mean 'raise'?
            {"type": "cut", "fields": ["Clicks"], "input": "inn"}  | option 'input': There is no step with the id 'inn'. Did you mean 'in'?
            {"type": "cut", "fields": ["Clicks"], "input": "in.x"} | has no port 'x'
            {"type": "cut", "fields": ["Clicks"], "input": "result"} | The steps make a cycle: cut -> result -> cut.
            {"type": "aggregate", "rules": [{"field": "n", "function": "cuont"}]} | option 'rules.function'
            {"type": "write", "path": "a.doc"}                     | does not end in a known format
            {"type": "write", "path": "${month}.csv"}              | There is no parameter 'month'.
            """)
    void aWrongProjectIsRefusedWithThePlaceAndTheFix(String step, String message) {
        assertThat(sandbox.failure(2, afterReading("ads.csv", step))).contains(message);
        assertThat(sandbox.call("check")).extracting(Sandbox.Call::code).isEqualTo(2);
    }

    @Test
    void anExpressionsErrorIsUnderlined() {
        assertThat(sandbox.failure(
                        2, afterReading("ads.csv", "{\"type\": \"select\", \"where\": \"'😀' in {Campain}\"}")))
                .isEqualTo("""
                error: step 'select', option 'where': There is no column 'Campain'. Did you mean 'Campaign'?
                    '😀' in {Campain}
                           ^^^^^^^^^
                """);
    }

    @Test
    void aMissingFileIsNamedWithItsNeighbour() {
        assertThat(sandbox.failure(1, afterReading("adds.csv", "")))
                .contains("'adds.csv' cannot be read", "Did you mean 'ads.csv'?");
    }

    @Test
    void checkAndPreviewWriteNothing() {
        sandbox.project(
                afterReading(
                        "ads.csv",
                        "{\"type\": \"convertnumbers\", \"fields\": [\"Clicks\"]}, {\"type\": \"write\", \"path\": \"out.csv\"}"));
        assertThat(sandbox.call("check").succeeds().err()).contains("valid: 3 steps");
        assertThat(sandbox.call("preview").succeeds().out()).isEqualTo("""
                | Campaign | Clicks |
                | -------- | ------ |
                | Brand    | 3      |
                | Sale     | None   |
                """);
        assertThat(sandbox.call("preview", "--step", "in", "--rows", "1")
                        .succeeds()
                        .err())
                .endsWith("1 of 2 rows.\n");
        assertThat(sandbox.path("out.csv")).doesNotExist();
    }

    @Test
    void aParameterIsAValueAndNeverCode() {
        sandbox.settings("\"parameters\": {\"tag\": \"x\", \"least\": 1}").run(afterReading("ads.csv", """
                {"type": "addfieldx", "field": "t", "expression": "'${tag}' + meta['tag'] + str(meta['least'] + 1)"}, {"type": "cut", "fields": ["t"]}"""));
        sandbox.call("run", "--param", "tag=' + 1); --", "--param", "least=4").succeeds();
        assertThat(sandbox.resultRecords().get(0)).containsEntry("t", "' + 1); --' + 1); --5");
        assertThat(sandbox.call("run", "--param", "tga=y").err()).contains("no parameter 'tga'", "'tag'");
        assertThat(sandbox.call("run", "--param", "least=many").code()).isEqualTo(2);
    }

    @Test
    void aDisabledStepPassesItsInputOn() {
        assertThat(sandbox.rows("v\n1\n", "{\"type\": \"select\", \"disabled\": true}"))
                .isEqualTo("v\n1\n");
    }

    @Test
    void stepsListsAndExplains() {
        assertThat(Sandbox.pintail("steps").succeeds().out())
                .contains(Steps.all().stream().map(StepType::name).toList());
        assertThat(Sandbox.pintail("steps", "join").succeeds().out()).contains("`multiple`", "Before:", "After:");
        assertThat(Sandbox.pintail("steps", "jion").err()).contains("Did you mean 'join'?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run",
                "rnu",
                "run nowhere.pintail",
                "export a.pintail --to cobol -o a",
                "run a b",
                "test a --record --accept"
            })
    void aWrongCallExitsWithTwo(String call) {
        assertThat(Sandbox.pintail(call.split(" "))).satisfies(result -> {
            assertThat(result.code()).isEqualTo(2);
            assertThat(result.err()).startsWith("error: ").hasLineCount(1);
        });
    }

    @Test
    void aRunLoadsNeitherJavaFxNorAnInterpreter() throws IOException, InterruptedException {
        sandbox.project(afterReading(
                "ads.csv",
                "{\"type\": \"select\", \"where\": \"{Clicks}\"}, {\"type\": \"write\", \"path\": \"out.csv\"}"));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "@jlink-config/jvm.options",
                        "-verbose:class",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "run",
                        sandbox.path("test.pintail").toString(),
                        "--quiet")
                .redirectErrorStream(true)
                .start();
        List<String> loaded = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();
        assertThat(process.waitFor()).isZero();
        assertThat(loaded)
                .anyMatch(line -> line.contains("] org.duckdb."))
                .noneMatch(line -> line.contains("] javafx.") || line.contains("] org.graalvm.polyglot."))
                .noneMatch(line -> line.contains("] picocli.CommandLine ") || line.contains(".ObjectMapper "));
        assertThat(sandbox.read("out.csv")).isEqualTo("Campaign,Clicks\nBrand,3\n");
    }
}
