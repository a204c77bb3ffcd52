package dev.pintail.step.combine;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AggregateTest {
    private static final String TABLE = """
            k, v, w
            "b", null, 9
            "b", 4, 1
            "a", null, 1
            "b", 1, 3
            "b", 1, 0
            """;

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sum            | null | 6
            avg            | null | 2.0
            weighted_avg   | null | 1.75
            min            | null | 1
            max            | null | 4
            median         | null | 1.0
            std            | null | 1.7320508075688772
            count          | 0    | 3
            count_distinct | 0    | 2
            first          | null | 4
            last           | null | 1
            list           | []   | [4, 1, 1]
            join           | null | "4, 1, 1"
            """)
    void everyFunctionSkipsNone(String function, String ofNothing, String ofSome) {
        assertThat(sandbox.rows(
                        TABLE,
                        "{\"type\": \"aggregate\", \"keys\": [\"k\"], \"rules\": [{\"field\": \"v\", \"function\": \""
                                + function + (function.equals("weighted_avg") ? "\", \"weight\": \"w" : "") + "\"}]}"))
                .isEqualTo("k, v\n\"a\", " + ofNothing + "\n\"b\", " + ofSome + "\n");
    }

    @Test
    void sortsByCodePointWithNoneLastOrKeepsTheFirstAppearance() {
        String table = "k\nnull\n\"é\"\n\"a\"\n\"Z\"\n\"a\"\n";
        assertThat(sandbox.rows(table, "{\"type\": \"aggregate\", \"keys\": [\"k\"]}"))
                .isEqualTo("k\n\"Z\"\n\"a\"\n\"é\"\nnull\n");
        assertThat(sandbox.rows(table, "{\"type\": \"aggregate\", \"keys\": [\"k\"], \"sort\": false}"))
                .isEqualTo("k\nnull\n\"é\"\n\"a\"\n\"Z\"\n");
    }

    @Test
    void refusesToSumTextAndNeverWraps() {
        String sum = "{\"type\": \"aggregate\", \"function\": \"sum\"}";
        assertThat(sandbox.file("a.csv", "v\n1\n").failure(2, afterReading("a.csv", sum)))
                .contains("convertnumbers");
        assertThat(sandbox.table("a.json", "v\n9223372036854775807\n1\n").failure(1, afterReading("a.json", sum)))
                .contains("too large");
    }

    @Test
    void firstAndLastFollowTheRowOrderOnManyThreads() {
        sandbox.lines("a.csv", "k,v", 900_000, i -> (2 - i % 3) + ",row" + i);
        assertThat(sandbox.rows(afterReading("a.csv", """
                {"type": "aggregate", "keys": ["k"], "sort": false, "rules": [
                  {"field": "from", "source": "v", "function": "first"}, {"field": "to", "source": "v", "function": "last"}]}""")))
                .isEqualTo(
                        "k, from, to\n\"2\", \"row0\", \"row899997\"\n\"1\", \"row1\", \"row899998\"\n\"0\", \"row2\", \"row899999\"\n");
    }

    @Test
    void recastFailsOnTwoValuesForOneCellUnlessToldWhatToDo() {
        String recast =
                "{\"id\": \"p\", \"type\": \"recast\", \"keys\": [], \"variable_field\": \"k\", \"value_field\": \"v\"";
        assertThat(sandbox.table("in.json", TABLE).failure(1, afterReading("in.json", recast + "}")))
                .contains("has 3 values for 'b'", "'function'");
        assertThat(sandbox.rows(TABLE, recast + ", \"function\": \"sum\"}")).isEqualTo("a, b\nnull, 6\n");
    }

    @Test
    void recastRejectsEveryRowOfAFailingKey() {
        assertThat(sandbox.rows("id, variable, value\n1, \"a\", 1\nnull, \"a\", 2\n2, \"a\", 3\nnull, \"a\", 4\n", """
                {"id": "p", "type": "recast"}, {"type": "cut", "input": "p.rejects", "fields": ["value"]}"""))
                .isEqualTo("value\n2\n4\n");
    }

    @Test
    void recastFindsAColumnThatOnlyTheLastRowHas() {
        sandbox.lines("a.csv", "id,variable,value", 200_001, i -> "x," + (i < 200_000 ? "usual" : "late") + ",1");
        assertThat(sandbox.rows(afterReading("a.csv", "{\"type\": \"recast\", \"function\": \"count\"}")))
                .isEqualTo("id, late, usual\n\"x\", 1, 200000\n");
    }
}
