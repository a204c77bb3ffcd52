package dev.pintail.step.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A large file is planned from its start. What comes later must be read right all the same. */
class LargeFileTest {
    private static final int ROWS = 60_000;
    private static final String CLEAN = IntStream.range(0, ROWS)
            .mapToObj(i -> "campaign number " + i + ",2\n")
            .collect(Collectors.joining("", "k,v\n", ""));
    private static final String SUM = """
            {"type": "convertnumbers", "fields": ["v"]},
            {"type": "aggregate", "keys": [], "rules": [{"field": "v", "function": "sum"}, {"field": "rows", "function": "count"}]}""";

    @TempDir
    Path folder;

    private Sandbox ending(String text) {
        return new Sandbox(folder)
                .file(
                        "a.csv",
                        (CLEAN + text.replace('~', '\n').replace('^', '\r')).getBytes(Charset.forName("windows-1252")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ~~                  | 0 | 0 | 60,003 lines: 1 header, 60,000 data, 2 blank
            "a~b",1~TV 5",1     | 2 | 2 | 60,004 lines: 1 header, 60,003 data
            Total,120000~       | 0 | 0 | adds up
            ,120000~            | 0 | 0 | adds up
            a~b,1~              | 2 | 1 | short row
            ,~b,1~              | 1 | 1 | 1 blank
            k,v~b,1~            | 1 | 1 | repeated header
            a,1^~b,1~           | 2 | 2 | 60,002 data
            ~End of report,~    | 0 | 0 | 1 footer
            """)
    void readsALateOddity(String end, int rows, int sum, String told) {
        Sandbox sandbox = ending(end);
        assertThat(sandbox.run(Sandbox.afterReading("a.csv", SUM)).succeeds().err())
                .contains(told);
        assertThat(sandbox.result()).isEqualTo("v, rows\n" + (2 * ROWS + sum) + ", " + (ROWS + rows) + "\n");
    }

    @Test
    void aLateRecordMayTakeSeveralLines(@TempDir Path own) {
        Sandbox sandbox = new Sandbox(own)
                .lines(
                        "a.ndjson",
                        "{\"n\": 0}",
                        150_000,
                        row -> row == 140_000 ? "{\"n\":\n1} {\"n\": 1}" : "{\"n\": 1}");
        assertThat(sandbox.rows(Sandbox.afterReading("a.ndjson", "{\"type\": \"aggregate\", \"function\": \"sum\"}")))
                .isEqualTo("n\n150001\n");
    }

    @Test
    void readsALateWindowsLetter() {
        assertThat(ending("Köln,1~").rows(Sandbox.afterReading("a.csv", ""))).endsWith("\"Köln\", \"1\"\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"~x,y~a,1~|2 tables", "a,1,2~b,1~|line 60002"})
    void refusesWhatItWouldInASmallFile(String end, String told) {
        assertThat(ending(end).failure(1, Sandbox.afterReading("a.csv", SUM))).contains(told);
    }

    @Test
    void aRunTakesAllRowsOfAFileThatIsStreamed() {
        Sandbox sandbox = new Sandbox(folder).file("a.csv", CLEAN.getBytes(StandardCharsets.UTF_16));
        assertThat(sandbox.rows(Sandbox.afterReading("a.csv", SUM))).endsWith(", " + ROWS + "\n");
    }

    @Test
    void aCleanFileExportsAsPlainSql() throws SQLException {
        Sandbox sandbox = ending("");
        sandbox.project(Sandbox.afterReading("a.csv", SUM) + ", {\"type\": \"write\", \"path\": \"result.json\"}");
        sandbox.export().succeeds();
        sandbox.runScript();
        assertThat(sandbox.result()).isEqualTo("v, rows\n120000, 60000\n");
    }
}
