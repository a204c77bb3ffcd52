package dev.pintail.step;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailingRowsTest {
    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        // A blank line and a quoted line break set the lines apart from the rows.
        sandbox = new Sandbox(folder)
                .file("a.csv", "k,v\n\"a\nb\",1\n\nc,twelve\nd,4\ne,x\n")
                .file("none.csv", "k,w\n");
    }

    private static String converting(String settings, String further) {
        return afterReading(
                "a.csv",
                "{\"id\": \"n\", \"type\": \"convertnumbers\", \"fields\": [\"v\"]" + settings + "}" + further);
    }

    @Test
    void strictNamesTheStepTheColumnTheValueAndTheLine() {
        assertThat(sandbox.failure(1, converting("", "")))
                .startsWith(
                        "error: step 'n': Column 'v': 'twelve' is not a number (a.csv, line 5). In all, 2 rows failed.");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "raise|warning: step 'n': 2 rows failed and got None. The first: Column 'v': 'twelve' is not a number (a.csv, line 5).",
                "ignore|note: step 'n': 2 rows failed and got None."
            })
    void theOtherModesGoOnWithNoneAndCount(String mode, String message) {
        assertThat(sandbox.run(converting(", \"errors\": \"" + mode + "\"", ""))
                        .succeeds()
                        .err()
                        .lines())
                .containsExactly(
                        message,
                        "note: step 'in': Read 4 rows from a.csv (UTF-8, comma). 7 lines: 1 header, 5 data, 1 blank.",
                        "Wrote 4 rows to result.json.");
        assertThat(sandbox.result()).isEqualTo("k, v\n\"a\\nb\", 1\n\"c\", null\n\"d\", 4\n\"e\", null\n");
    }

    @Test
    void rejectsComeAsTheyCameInAndLeaveTheRest() {
        String both =
                ", {\"type\": \"write\", \"path\": \"good.csv\"}, {\"type\": \"write\", \"input\": \"n.rejects\", \"path\": \"bad.csv\"}";
        assertThat(sandbox.run(converting("", both)).succeeds().err()).contains("2 rows went to the rejects");
        assertThat(sandbox.read("good.csv")).isEqualTo("k,v\n\"a\nb\",1\nd,4\n");
        assertThat(sandbox.read("bad.csv")).isEqualTo("""
                k,v,reason,file,line
                c,twelve,Column 'v': 'twelve' is not a number,a.csv,5
                e,x,Column 'v': 'x' is not a number,a.csv,7
                """);
    }

    @Test
    void rejectsKeepAColumnThatIsCalledLine() {
        assertThat(sandbox.rows("line\n\"x\"\n", """
                {"id": "n", "type": "convertnumbers", "fields": ["line"]},
                {"type": "cut", "input": "n.rejects", "fields": ["line", "line_2"]}""")).isEqualTo("line, line_2\n\"x\", 1\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type': 'cut', 'fields': ['k']}",
                "{'type': 'select', 'where': 'False'}",
                "{'type': 'select', 'where': '{k} == `d`'}, {'type': 'select', 'where': 'len({k}) == 1'}",
                "{'type': 'aggregate', 'keys': ['k']}, {'type': 'select', 'where': '{k} == `d`'}",
                "{'id': 'r', 'type': 'read', 'path': 'none.csv'}, {'type': 'join', 'input': 'n', 'right': 'r', 'keys': ['k'], 'how': 'inner'}",
                "{'id': 'r', 'type': 'read', 'path': 'none.csv'}, {'type': 'join', 'right': 'n', 'keys': ['k'], 'multiple': true}",
                "{'type': 'cut', 'input': 'in', 'fields': ['k']}"
            })
    void aRowFailsWhateverBecomesOfItLater(String later) {
        assertThat(sandbox.failure(
                        1, converting("", ", " + later.replace('\'', '"').replace('`', '\''))))
                .contains("'twelve'");
        sandbox.export().succeeds();
        assertThatThrownBy(sandbox::runScript).hasMessageContaining("step 'n'").hasMessageContaining("'twelve'");
        assertThat(sandbox.path("result.json")).doesNotExist();
    }

    @Test
    void aRowThatWasDroppedBeforeDoesNotFail() {
        assertThat(sandbox.rows(afterReading("a.csv", """
                {"type": "select", "where": "{v}.isdigit()"}, {"type": "addfieldx", "field": "v", "expression": "int({v})"},
                {"type": "cut", "fields": ["v"]}"""))).isEqualTo("v\n1\n4\n");
    }

    @ParameterizedTest
    @CsvSource({"false, 1, 4", "true, 4, 1"})
    void aRowThatFailsInASelectGoesToTheRest(boolean complement, int kept, int left) {
        String select =
                "{\"id\": \"s\", \"type\": \"select\", \"where\": \"4 / {v} > 2\", \"errors\": \"ignore\", \"complement\": "
                        + complement + "}";
        assertThat(sandbox.rows("v\n1\n0\n4\n", select)).isEqualTo("v\n" + kept + "\n");
        sandbox.rows("v\n1\n0\n4\n", select + ", {\"type\": \"cut\", \"input\": \"s.rest\", \"fields\": [\"v\"]}");
        assertThat(sandbox.resultRecords()).extracting(row -> row.get("v")).containsExactlyInAnyOrder(0L, (long) left);
    }

    @Test
    void afterAJoinTheLineIsTheLeftRowsAndAfterAnAggregateTheGroupsFirst() {
        sandbox.file("r.csv", "k,w\nd,0\n");
        String failing =
                ", {\"type\": \"addfieldx\", \"field\": \"x\", \"expression\": \"1 / 0 if {k} == 'd' else 1\"}";
        assertThat(sandbox.failure(
                        1,
                        "{\"id\": \"r\", \"type\": \"read\", \"path\": \"r.csv\"}, "
                                + afterReading(
                                        "a.csv",
                                        "{\"type\": \"join\", \"right\": \"r\", \"keys\": [\"k\"]}" + failing)))
                .contains("ZeroDivisionError: division by zero, where {k} is 'd' (a.csv, line 6)");
        sandbox.file("g.csv", "k\nz\nd\na\nd\n");
        assertThat(sandbox.failure(1, afterReading("g.csv", "{\"type\": \"aggregate\", \"keys\": [\"k\"]}" + failing)))
                .contains("(g.csv, line 3)");
    }

    @Test
    void theEarliestStepsFailureIsReported() {
        assertThat(sandbox.failure(
                        1,
                        converting(
                                "",
                                ", {\"type\": \"addfieldx\", \"field\": \"x\", \"expression\": \"1 / ({v} - 1)\"}")))
                .contains("step 'n'");
    }

    @Test
    void everyFailingRowIsCountedOnceOnManyThreads() {
        sandbox.lines("a.csv", "k,v", 900_000, i -> "row," + (i % 3 == 0 ? "x" : "1"));
        assertThat(sandbox.run(converting(
                                ", \"errors\": \"ignore\"", ", {\"type\": \"select\", \"where\": \"{v} == 2\"}"))
                        .succeeds()
                        .err())
                .contains("300,000 rows failed");
    }
}
