package dev.pintail.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.format.RawRecord;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.layout.ColumnSums;
import dev.pintail.format.layout.LayoutDetector;
import dev.pintail.format.layout.TotalLabels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Most rows of a large file are judged by their bytes. Each must get the role that it would by its texts. */
@ExtendWith(ScanSettings.class)
class LayoutScanTest {
    private static final int ROWS = ColumnSums.SEARCHED_ROWS + 200;

    @TempDir
    Path folder;

    /** The odd lines stand above so many more rows. */
    private FileContent content(String header, IntFunction<String> row, String odd, int below) {
        String text = IntStream.range(0, ROWS).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"))
                + odd.replace('~', '\n')
                + IntStream.range(0, below).mapToObj(i -> row.apply(i) + "\n").collect(Collectors.joining());
        return FileContent.of(
                new DataFile(new Sandbox(folder).file("a.csv", text).path("a.csv"), "a.csv"));
    }

    private FileContent report(String odd, int below) {
        return content("name,day,clicks,cost", i -> "ad " + i + ",2026-03-01,2,3", odd, below);
    }

    private static Object outcome(Supplier<Receipt> reading) {
        try {
            return reading.get();
        } catch (DiagnosticException asks) {
            return asks.diagnostics().get(0).message();
        }
    }

    private static Receipt byTexts(FileContent content, ColumnSums.Depth depth) {
        CsvDialect dialect =
                CsvFile.detectFromStart(content, ReadSettings.DEFAULT).dialect();
        LayoutDetector detector = new LayoutDetector(content, ReadSettings.DEFAULT, ",", depth);
        try (RawRecord.Cursor records = new CsvInput(content, dialect, 1, 0).records(1 << 16)) {
            for (RawRecord record = records.next(); record != null; record = records.next()) {
                detector.accept(record);
            }
        }
        Receipt receipt = detector.end(false, dialect.describe()).receipt();
        return detector.neededDepth() == depth ? receipt : byTexts(content, detector.neededDepth());
    }

    /** As a run does: from the file's start, and from all its lines if that fails. */
    private static Receipt asInARun(FileContent content, List<FileContent> restarted) {
        try {
            CsvTable table = new CsvTable(CsvFile.all(List.of(content), ReadSettings.DEFAULT, true));
            try (CsvScan scan = table.open(column -> true)) {
                CsvScan.Cursor cursor = new CsvScan.Cursor();
                while (scan.next(cursor)) {
                    cursor.countReceived(cursor.chunk().rows());
                }
            }
            return table.receipt(0).orElseThrow();
        } catch (DiagnosticException e) {
            restarted.add(content);
            return CsvFile.detect(content, ReadSettings.DEFAULT).table().receipt();
        }
    }

    /** Returns the receipt, or the question. */
    private static Object readAlike(FileContent content, String described) {
        Object expected = outcome(() -> byTexts(content, ColumnSums.Depth.FIRST_ROWS));
        assertThat(outcome(() -> asInARun(content, new ArrayList<>())))
                .as(described)
                .isEqualTo(expected);
        return expected;
    }

    private static boolean isAllData(Object outcome) {
        return outcome instanceof Receipt receipt && receipt.lineCount() == receipt.rows() + 1;
    }

    static Stream<String> labels() {
        return TotalLabels.WORDS.stream();
    }

    @ParameterizedTest
    @MethodSource("labels")
    void findsASubtotalInAnyLanguage(String word) {
        String capital = word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
        for (String label : List.of(word, capital + ":", "North " + capital, "\"North, East " + word + "\"")) {
            assertThat(readAlike(report(label + ",,2400,3600~", 50), label))
                    .as(label)
                    .isInstanceOfSatisfying(
                            Receipt.class, receipt -> assertThat(receipt.rows()).isEqualTo(ROWS + 50));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Yekun,,2400,3600~",
                "Yekun,2026-03-01,2400,3600~",
                "ИТОГО,,2400,3600~",
                " Total,2026-03-01,2400,3600~",
                "Итого,2026-03-01,2400,3600~",
                "2026-03-01, Total,2400,3600~",
                "n/a,Total,2400,3600~",
                "2026-03-01,Total: Account,2400,3600~",
                "\"Regions\",\"\",\"\",\"\"~region,since,staff,rent~b,2026-03-01,1,1~",
                "name,day,clicks,cost~",
                "\ufeffname,day,clicks,cost~",
                "broken,2026-03~-01,2,3~",
                "\"a,2026-03-01,2,3~TV 32\",2026-03-01,2,3~",
                ",,,~"
            })
    void findsWhatIsNoRowWhereverItStands(String odd) {
        for (int below : new int[] {0, 1, 100}) {
            assertThat(isAllData(readAlike(report(odd, below), odd)))
                    .as("%d rows below", below)
                    .isFalse();
        }
    }

    @Test
    void findsATotalThatIsStatedForOneColumn() {
        assertThat(readAlike(report("Yekun,,,3600~", 0), "cost alone"))
                .asString()
                .contains("line 1202", "a total");
    }

    @Test
    void findsASmallTotalOfSignedAmounts() {
        FileContent content =
                content("name,net,tax", i -> "item " + i + (i % 2 == 0 ? ",101,11" : ",-100,-9"), "Yekun,600,1200~", 0);
        assertThat(readAlike(content, "signed")).asString().contains("line 1202", "a total");
    }

    @Test
    void findsAnUnlabelledTotalAboveAllRows() {
        FileContent content = content(
                "name,clicks,rank,cost",
                i -> i == 0
                        ? "Everything," + 2 * (ROWS - 1) + ",7," + 3 * (ROWS - 1)
                        : "ad " + i + ",2," + i % 9 + ",3",
                "",
                0);
        assertThat(readAlike(content, "on top")).asString().contains("line 2", "a total");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Total,,2400,3600~", "~Source: the shop~", ",,2400,3600~", "~~"})
    void readsWhatTrailsTheRowsInOnePass(String end) {
        ScanSettings.use(2000, 1);
        List<FileContent> restarted = new ArrayList<>();
        assertThat(asInARun(report(end, 0), restarted).rows()).isEqualTo(ROWS);
        assertThat(restarted).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Summer sale,2026-03-01,2,3~", "Totally new,,2,3~", "Dimsum,2026-03-01,9000,3~", "b,,,~"})
    void passesOrdinaryRows(String odd) {
        assertThat(isAllData(readAlike(report(odd, 50), odd))).isTrue();
    }

    @Test
    void aRunOnALargeFileAsksAboutATotalUnderAnUnknownLabel() {
        Sandbox sandbox = new Sandbox(folder)
                .lines(
                        "a.csv",
                        "name,clicks,cost",
                        60_001,
                        i -> i < 60_000 ? "campaign number " + i + ",2,3" : "Yekun,120000,180000");
        assertThat(sandbox.failure(1, Sandbox.afterReading("a.csv", ""))).contains("line 60002", "or a total");
    }

    @Test
    void oddLinesGetTheSameRolesByTheirBytes() {
        Random random = new Random(Long.getLong("seed", 1));
        List<String> cells = List.of(
                "",
                "",
                " ",
                "-",
                "n/a",
                "NULL",
                "—",
                "---",
                "#",
                "# note",
                "#tag",
                "2400",
                "3600",
                "2",
                "0",
                "-5",
                "2026-03-01",
                "ad",
                "name",
                "cost",
                "Total",
                " total ",
                "\"Total\"",
                "North total",
                "Total: all",
                "Total:",
                "Balance",
                "Source: shop",
                "End of the report",
                "\"a,b\"",
                "\"\"",
                "Summe",
                "合計",
                "\u00a0",
                "\u3000");
        List<List<String>> tables = List.of(
                List.of("name,day,clicks,cost", "ad,2026-03-01,2,3"),
                List.of("day,name,clicks", "2026-03-01,ad,2"),
                List.of("name,cost", "ad,3"),
                List.of("clicks,cost", "2,3"),
                List.of("name,city", "ad,Bonn"),
                List.of("id,name,clicks,cost", "7,ad,2,3"));
        int plain = 0;
        int rounds = Integer.getInteger("rounds", 300);
        for (int round = 0; round < rounds; round++) {
            List<String> table = tables.get(random.nextInt(tables.size()));
            String odd = Stream.generate(() -> Stream.of((table.get(1) + ",").split(",", -1))
                            .limit(
                                    random.nextInt(6) == 0
                                            ? 1 + random.nextInt(5)
                                            : table.get(1).split(",", -1).length)
                            .map(usual -> random.nextInt(3) == 0 ? usual : cells.get(random.nextInt(cells.size())))
                            .collect(Collectors.joining(",")))
                    .limit(1 + random.nextInt(3))
                    .collect(Collectors.joining("~", "", "~"));
            ScanSettings.use(500 + random.nextInt(9000), 1 + random.nextInt(4));
            FileContent content = content(
                    table.get(0), i -> table.get(1), odd, List.of(0, 1, 60).get(random.nextInt(3)));
            plain += isAllData(readAlike(content, table.get(0) + " with " + odd)) ? 1 : 0;
        }
        assertThat(plain).isBetween(rounds / 10, rounds * 9 / 10);
    }
}
