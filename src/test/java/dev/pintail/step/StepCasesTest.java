package dev.pintail.step;

import dev.pintail.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The options and edge cases of the steps, each through a run and through an exported script. */
class StepCasesTest {
    @TempDir
    Path folder;

    /** Paragraphs of a name, an input, steps and what they give, in the notation of {@link Tables}. */
    static Stream<Arguments> cases() throws IOException {
        try (InputStream text = StepCasesTest.class.getResourceAsStream("cases.txt")) {
            return Stream.of(new String(text.readAllBytes(), StandardCharsets.UTF_8).split("\n\n"))
                    .map(paragraph -> Arguments.of(paragraph.lines().toArray()));
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void gives(String name, String input, String steps, String expected) throws SQLException {
        Sandbox sandbox = new Sandbox(folder)
                .settings("\"parameters\": {\"least\": 2, \"who\": \"it's\"}")
                .file(
                        "rates.csv",
                        "Date,USD,GBP,RUB,\n2026-03-20,2.5,0.25,N/A,\n2026-03-09,1.25,N/A,N/A,\n2026-03-06,2,0.5,100,\n")
                .file("map.csv", "match;value\n/a.*/;pattern\nab;literal\n/(?i)[a-z]/;letter\nÄ;umlaut\n;blank\n");
        Tables.check(sandbox, input, steps, expected);
    }
}
