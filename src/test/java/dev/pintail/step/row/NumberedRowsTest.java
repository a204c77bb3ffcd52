package dev.pintail.step.row;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows have the same numbers whether these come from the scan, are counted as they stream, or are sorted in a script. */
class NumberedRowsTest {
    private static final int ROWS = 120_000;

    @TempDir
    static Path folder;

    @BeforeAll
    static void writeFiles() {
        for (int part = 0; part < 2; part++) {
            int first = part * ROWS / 2 + 1;
            new Sandbox(folder)
                    .lines(
                            "part" + part + ".csv",
                            "i,text",
                            ROWS / 2,
                            row -> (first + row) + ",\"two\nlines of text\"" + (row % 1000 == 7 ? "\n" : ""));
        }
    }

    private static List<Long> kept(String steps) throws SQLException {
        Sandbox sandbox = new Sandbox(folder);
        String all = Sandbox.afterReading(
                "part*.csv",
                Tables.json("{'type': 'convertnumbers', 'fields': ['i']}, " + steps
                        + ", {'type': 'cut', 'fields': ['i']}"));
        String run = sandbox.rows(all);
        sandbox.file("result.json", "").export().succeeds();
        sandbox.runScript();
        assertThat(sandbox.result()).as("exported").isEqualTo(run);
        return run.lines().skip(1).map(Long::valueOf).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{'type': 'selectgt', 'field': 'i', 'value': 0}, "})
    void blankLinesAndFurtherFilesLeaveNoGap(String before) throws SQLException {
        assertThat(kept(before + "{'type': 'rownumber'}, {'type': 'select', 'where': '{i} != {Index} or {i} == " + ROWS
                        + "'}"))
                .containsExactly((long) ROWS);
    }

    @Test
    void aSampleIsEvenAndDependsOnItsSeed() throws SQLException {
        List<Long> sample = kept("{'type': 'sample', 'rows': 2000}");
        assertThat(sample).hasSize(2000).isSorted().doesNotHaveDuplicates();
        for (LongUnaryOperator quarter : List.<LongUnaryOperator>of(i -> (i - 1) * 4 / ROWS, i -> i % 4)) {
            assertThat(sample.stream()
                            .collect(Collectors.groupingBy(quarter::applyAsLong, Collectors.counting()))
                            .values())
                    .hasSize(4)
                    .allMatch(rows -> Math.abs(rows - 500) < 70);
        }
        List<Long> other = kept("{'type': 'sample', 'percent': 1, 'seed': 2}");
        assertThat(other).hasSizeBetween(1080, 1320);
        assertThat(other.stream().filter(sample::contains)).hasSizeLessThan(50);
    }
}
