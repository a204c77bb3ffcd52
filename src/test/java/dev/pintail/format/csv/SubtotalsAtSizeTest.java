package dev.pintail.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.format.workbook.XlsxBuilder;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A report's subtotals get the same roles however many rows it has. */
class SubtotalsAtSizeTest {
    @TempDir
    Path folder;

    /** Each subtotal stands above its group. */
    private Sandbox report(String file, String label, int groups, int rows) {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder("Name|Clicks|Cost\n");
        for (int group = 0; group < groups; group++) {
            int[] clicks = random.ints(rows, 10, 900).toArray();
            int[] cost = random.ints(rows, 10, 90_000).toArray();
            text.append(label + "|" + IntStream.of(clicks).sum() + "|"
                    + IntStream.of(cost).sum() + "\n");
            IntStream.range(0, rows).forEach(i -> text.append("ad|" + clicks[i] + "|" + cost[i] + "\n"));
        }
        return file.endsWith(".csv")
                ? new Sandbox(folder).file(file, text.toString().replace('|', ','))
                : new Sandbox(folder)
                        .file(
                                file,
                                new XlsxBuilder().sheet("Data", text.toString()).bytes());
    }

    @ParameterizedTest
    @CsvSource({
        "a.csv, Region total, 3, 20",
        "a.csv, Region total, 60, 20",
        "a.csv, Total, 60, 20",
        "a.csv, Region total, 2, 6000",
        "a.csv, Region total, 30, 3000",
        "a.xlsx, Region total, 3, 20",
        "a.xlsx, Region total, 60, 20"
    })
    void labelledOnesAreSetAside(String file, String label, int groups, int rows) {
        Sandbox sandbox = report(file, label, groups, rows);
        sandbox.run(Sandbox.afterReading(file, "")).succeeds();
        assertThat(sandbox.resultRecords()).hasSize(groups * rows).allMatch(row -> "ad".equals(row.get("Name")));
    }

    @ParameterizedTest
    @CsvSource({"a.csv, 3, 20", "a.csv, 60, 20", "a.csv, 2, 6000", "a.xlsx, 60, 20"})
    void othersAreAskedAbout(String file, int groups, int rows) {
        assertThat(report(file, "North", groups, rows).failure(1, Sandbox.afterReading(file, "")))
                .contains("line 2", "'totals'");
    }
}
