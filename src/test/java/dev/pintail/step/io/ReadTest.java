package dev.pintail.step.io;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadTest {
    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private String read(String name, String content) {
        return sandbox.file(name, content).rows(afterReading(name, ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b\n01,\n",
                "\ufeffa,b\r\n01,\r\n",
                "a;b\n01;",
                "a\tb\n01\t\n\n",
                "a|b\n\"01\"|\"\"\n",
                "\n\na,b\n\n01,\n"
            })
    void readsTheUsualDialectsAlike(String content) {
        assertThat(read("a.csv", content)).isEqualTo("a, b\n\"01\", \"\"\n");
    }

    @Test
    void namesEveryColumnOnce() {
        assertThat(read("a.csv", "a,a,A,,a_2\n1,2,3,4,5\n")).startsWith("a, a_3, A, column_4, a_2\n");
    }

    @Test
    void takesAPathAsItIsAndNotAsAPattern() {
        sandbox.file("x=1/it's 1.csv", "wrong\n1\n");
        assertThat(read("x=1/it's [1].csv", "right\n1\n")).isEqualTo("right\n\"1\"\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.csv  | k,v~a,1~~"b~",2~c,3,4~ | on line 6
            a.csv  | k,v~a,"1~b,2~          | line 2
            a.csv  | ~                      | is empty
            a.json | [{"a": 1},~{"a": }]    | line 2
            a.json | [{"a": 1},~7]          | not an object on line 2
            a.json | [{"a": 1, "a": 2}]     | Duplicate
            """)
    void namesThePlaceWhereAFileIsBroken(String name, String content, String place) {
        assertThat(sandbox.file(name, content.replace('~', '\n')).failure(1, afterReading(name, "")))
                .contains("step 'in'", "'" + name + "'", place);
    }

    @Test
    void jsonKeepsItsTypesAndLosesNoDigit() {
        assertThat(read("a.json", """
                [{"t": "2026-01-02", "T": "7", "b": true, "big": 123456789012345678901234567890, "mixed": 1, "a/b~": {"x": [1]}, "exact": 9007199254740993},
                 {"mixed": "1", "exact": 0.5}]""")).isEqualTo("""
                t, T, b, big, mixed, a/b~, exact
                "2026-01-02", "7", true, 123456789012345678901234567890, 1, {"x": [1]}, 9007199254740993
                null, null, null, null, "1", null, 0.5
                """);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{\"v\": 1.5}|1.5", "{\"v\": \"1\"}|\"1\"", "{\"v\": 2, \"late\": true}|2, true"})
    void jsonTakesKeysAndTypesFromAllRecords(String late, String lastRow) {
        assertThat(read("a.ndjson", "{\"v\": 1000}\n".repeat(100_000) + late)).endsWith("\n" + lastRow + "\n");
    }
}
