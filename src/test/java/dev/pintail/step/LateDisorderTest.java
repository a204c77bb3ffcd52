package dev.pintail.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.preview.Preview;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only the last rows of a large file, or next month's data, show about an order or a limit. */
class LateDisorderTest {
    private static final int ROWS = 40_000;
    private static final String SORT =
            "{'type': 'sort', 'by': [{'field': 'a'}]}, {'type': 'head', 'rows': 1}, {'type': 'cut', 'fields': ['a']}";

    @TempDir
    Path folder;

    private static String steps(String steps) {
        return Sandbox.afterReading("in.csv", Tables.json(steps));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            100        | 200        | 99         | ``                                  | convertnumbers
            100        | 200        | 1.5        | ``                                  | 1.5
            100        | 200        | 99         | {'type': 'aggregate', 'keys': ['a']}, | convertnumbers
            9          | 10         | word       | ``                                  | 10
            2026-01-05 | 2026-02-01 | 2026-1-9   | ``                                  | convertdates
            2026-01-05 | 2026-02-01 | 2025-12-31 | ``                                  | 2025-12-31
            01/15/2026 | 02/15/2026 | 12/15/2025 | ``                                  | convertdates
            ``         | 9          | 10         | {'type': 'distinct', 'keys': ['a']},  | convertnumbers
            """)
    void theLastRowDecides(String even, String odd, String last, String before, String expected) {
        Sandbox sandbox = new Sandbox(folder)
                .lines(
                        "in.csv",
                        "pad,a",
                        ROWS + 1,
                        row -> "p".repeat(30) + ","
                                + (row == ROWS ? last : List.of(even, odd).get(row % 2)));
        if (expected.startsWith("convert")) {
            assertThat(sandbox.failure(1, steps(before + SORT))).contains(expected);
        } else {
            assertThat(sandbox.rows(steps(before + SORT))).isEqualTo("a\n\"" + expected + "\"\n");
        }
    }

    @Test
    void theLastRowDecidesInAnExpression() {
        Sandbox sandbox = new Sandbox(folder)
                .lines("in.csv", "pad,a,b", ROWS + 1, row -> "p".repeat(30) + (row == ROWS ? ",99,200" : ",100,200"));
        assertThat(sandbox.failure(1, steps("{'type': 'select', 'where': '{a} > {b}'}")))
                .contains("convertnumbers");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'type': 'sort', 'by': [{'field': 'a'}]                                     | numbers as text
            'type': 'select', 'where': '{a} > {b}'                                     | numbers as text
            'type': 'convertnumbers', 'fields': ['pad'], 'errors': 'ignore', 'max_failed': 1 | 'max_failed' allows 1
            'type': 'selecttrue', 'field': 'a'                                         | would count as true
            """)
    void aPreviewSaysTheSame(String step, String message) {
        ProjectDocument document = new Sandbox(folder)
                .lines(
                        "in.csv",
                        "pad,a,b",
                        ROWS + 3,
                        row -> row >= ROWS ? "x,9" + (row - ROWS) + ",200" : "0".repeat(29) + "1," + row % 2 + "00,200")
                .project(steps("{'id': 'subject', " + step + "}"));
        try (Workspace workspace = new Workspace()) {
            Preview preview = workspace.previewAll(document, new TaskMonitor());
            assertThat(Stream.concat(preview.diagnostics("subject").stream(), preview.findings("subject").stream()))
                    .anyMatch(diagnostic -> diagnostic.message().contains(message));
        }
    }

    @Test
    void aScriptStopsAtANumberOfAnotherLength() {
        Sandbox sandbox = new Sandbox(folder).file("in.csv", "k,a\nx,9\ny,8\n");
        sandbox.run(steps(SORT)).succeeds();
        sandbox.export().succeeds();
        sandbox.file("in.csv", "k,a\nx,9\ny,10\n");
        assertThatThrownBy(sandbox::runScript).hasMessageContaining("'10'").hasMessageContaining("order as text");
    }

    @Test
    void aScriptStopsPastMaxFailed() {
        Sandbox sandbox = new Sandbox(folder).file("in.csv", "k,a\nx,9\ny,no\nz,1\n");
        sandbox.run(steps("{'type': 'convertnumbers', 'fields': ['a'], 'errors': 'ignore', 'max_failed': 1}"))
                .succeeds();
        sandbox.export().succeeds();
        sandbox.file("in.csv", "k,a\nx,no\ny,no\nz,1\n");
        assertThatThrownBy(sandbox::runScript).hasMessageContaining("2 of 3 rows failed");
    }

    @Test
    void maxFailedCountsTheLinesThatAReadRejects() {
        Sandbox sandbox =
                new Sandbox(folder).lines("in.csv", "k,a", 20, row -> "k" + row + (row % 10 == 5 ? ",1,2,3" : ",x"));
        String read = "{'type': 'read', 'path': 'in.csv', 'errors': 'ignore', 'max_failed': %s}";
        sandbox.run(Tables.json(read.formatted("'10%'"))).succeeds();
        assertThat(sandbox.failure(1, Tables.json(read.formatted(1)))).contains("2 of 20 lines", "max_failed");
    }
}
