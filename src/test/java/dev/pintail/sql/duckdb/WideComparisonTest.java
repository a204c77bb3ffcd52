package dev.pintail.sql.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Comparisons of two columns of long decimals, on enough rows for the engine's vectorised code. */
class WideComparisonTest {
    private static final int ROWS = 3000;
    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder)
                .lines("in.csv", "id,a,b", ROWS, i -> "r" + i + "," + i * 31 % 7 + ".25," + i * 17 % 11 + ".5");
    }

    private static String steps(Map<String, Object> step) {
        return Sandbox.afterReading(
                "in.csv", "{\"type\": \"convertnumbers\", \"fields\": [\"a\", \"b\"]}, " + Json.oneLine(step));
    }

    private static List<String> expected() {
        return IntStream.range(0, ROWS)
                .filter(i -> (i * 31 % 7 + 0.25) * 2 >= i * 17 % 11 + 0.5)
                .mapToObj(i -> "r" + i)
                .toList();
    }

    private List<Object> ids() {
        return sandbox.resultRecords().stream().map(row -> row.get("id")).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{a} * 2 >= {b}",
                "not {a} * 2 < {b}",
                "{a} * 2 > {b} or {a} * 2 == {b}",
                "=[a]*2>=[b]",
                "=IF([a]*2<[b],0,1)"
            })
    void aFilterKeepsTheRightRows(String condition) {
        sandbox.run(steps(Map.of("type", "select", "where", condition))).succeeds();
        assertThat(ids()).isEqualTo(expected());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a::DECIMAL(38, 2) * 2 >= b                             | true
            CASE WHEN a::DECIMAL(38, 2) * 2 >= b THEN 1 END = 1    | true
            coalesce(a::DECIMAL(38, 2) * 2 - b >= 0, false)        | true
            coalesce(a::DECIMAL(38, 2) * 2 >= b, false)            | false
            """)
    void aUsersQueryIsRightOrRefused(String condition, boolean runsEverywhere) {
        Sandbox.Call call =
                sandbox.run(steps(Map.of("type", "sql", "query", "SELECT * FROM input WHERE " + condition)));
        if (runsEverywhere || call.code() == 0) {
            call.succeeds();
            assertThat(ids()).isEqualTo(expected());
        } else {
            assertThat(call.err()).contains("a - b > 0");
        }
    }
}
