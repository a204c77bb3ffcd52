package dev.pintail.step.field;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only the last row of a large file shows must still decide the whole column. */
class LateViolationsTest {
    private static final int ROWS = 40_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            2026-03-04 | 2026-03-04 10:30 | 'convertdates', 'fields': ['v']  | {'v': '2026-03-04T00:00:00'}
            03/04/2026 | 03/14/2026       | 'convertdates', 'fields': ['v']  | {'v': '2026-03-04'}
            03/03/2026 | 14/03/2026       | 'convertdates', 'fields': ['v']  | {'v': '2026-03-03'}
            13/04/2026 | 13/04/2026 10:30 | 'convertdates', 'fields': ['v']  | {'v': '2026-04-13T00:00:00'}
            1.5        | 1.2345           | 'convertnumbers', 'fields': ['v'] | {'v': 1.5000}
            {'b': 1}   | {'a': 2}         | 'unpackdict', 'field': 'v'       | {'a': null, 'b': 1}
            [1]        | [1.5]            | 'unpacklist', 'field': 'v'       | {'v': 1.0}
            """)
    void settlesTheColumn(String usual, String last, String step, String first) {
        Sandbox sandbox = new Sandbox(folder)
                .lines(
                        "in.csv",
                        "v,pad",
                        ROWS,
                        row -> '"' + (row < ROWS - 1 ? usual : last).replace("'", "\"\"") + "\"," + "x".repeat(30));
        sandbox.run(Sandbox.afterReading(
                        "in.csv", Tables.json("{'type': 'cutout', 'fields': ['pad']}, {'type': " + step + "}")))
                .succeeds();
        assertThat(sandbox.resultRecords())
                .hasSize(ROWS)
                .first()
                .extracting(Json::oneLine)
                .isEqualTo(Tables.json(first));
    }

    @Test
    void aLateDateOfTheOtherOrderIsAnError() {
        Sandbox sandbox = new Sandbox(folder)
                .lines(
                        "a.csv",
                        "v,pad",
                        ROWS,
                        row -> (row < ROWS - 1 ? "13/04/2026," : "04/13/2026,") + "x".repeat(30));
        assertThat(
                        sandbox.failure(
                                1,
                                Tables.json(
                                        "{'type': 'read', 'path': 'a.csv'}, {'type': 'convertdates', 'fields': ['v'], 'errors': 'ignore'}")))
                .contains("holds both");
    }
}
