package dev.pintail.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.pintail.Sandbox;
import dev.pintail.sql.spark.Spark;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The options and edge cases of the steps, each through a run and through an exported script. */
public class StepCasesTest {
    @TempDir
    Path folder;

    /** Paragraphs of a name, an input, steps and what they give, in the notation of {@link Tables}. */
    public static Stream<Arguments> cases() throws IOException {
        List<Arguments> cases = new ArrayList<>();
        for (String file : List.of("cases.txt", "option-cases.txt")) {
            try (InputStream text = StepCasesTest.class.getResourceAsStream(file)) {
                Stream.of(new String(text.readAllBytes(), StandardCharsets.UTF_8).split("\n\n"))
                        .forEach(paragraph ->
                                cases.add(Arguments.of(paragraph.lines().toArray())));
            }
        }
        return cases.stream();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void gives(String name, String input, String steps, String expected) throws SQLException {
        Tables.check(sandbox(), input, steps, expected);
    }

    /** The script gives the same rows or stops for the same reason, unless the export is refused. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    @EnabledIfSystemProperty(named = Spark.JARS, matches = ".+")
    void givesOnSpark(String name, String input, String steps, String expected) throws IOException {
        assumeFalse(
                steps.contains("'currency'") && expected.startsWith("exit "),
                "Spark stops such a script, but now and then with the wrong message");
        Sandbox sandbox = sandbox().table("in.json", Tables.json(input).replace(" / ", "\n"));
        sandbox.project(
                Sandbox.afterReading("in.json", Tables.json(steps + ", {'type': 'write', 'path': 'result.json'}")));
        Sandbox.Call export = sandbox.call(
                "export", "--to", "spark", "-o", sandbox.path("spark.sql").toString());
        String reason = expected.replaceFirst("^exit \\d: ", "").split(" & ", 2)[0];
        if (export.code() != 0) {
            assertThat(export.err()).containsAnyOf(reason, "Spark", "--to bundle");
        } else if (expected.startsWith("exit ")) {
            // A script's message shows a decimal with its spare places.
            String error = Spark.runAgain(sandbox);
            assertThat(error + error.replaceAll("(\\.\\d*[1-9])0+ ", "$1 ")).contains(reason);
        } else {
            assertThat(Spark.runAgain(sandbox)).isEmpty();
            Spark.joinParts(sandbox, "result.json");
            assertThat(Tables.line(sandbox.result())).isEqualTo(expected);
        }
    }

    private Sandbox sandbox() {
        return sandbox(folder);
    }

    /** With the parameters and the files that the cases use. */
    public static Sandbox sandbox(Path folder) {
        return new Sandbox(folder)
                .settings("\"parameters\": {\"least\": 2, \"who\": \"it's\"}")
                .file(
                        "rates.csv",
                        "Date,USD,GBP,RUB,\n2026-03-20,2.5,0.25,N/A,\n2026-03-09,1.25,N/A,N/A,\n2026-03-06,2,0.5,100,\n")
                .file("map.csv", "match;value\n/a.*/;pattern\nab;literal\n/(?i)[a-z]/;letter\nÄ;umlaut\n;blank\n");
    }
}
