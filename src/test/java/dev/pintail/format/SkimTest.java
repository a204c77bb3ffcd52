package dev.pintail.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The quick pass over a large file may pass only what a survey of every line takes for plain data. */
class SkimTest {
    private static final int ROWS = 700;

    @TempDir
    Path folder;

    private Content content(String header, IntFunction<String> row, String end) {
        String rows = IntStream.range(0, ROWS).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"));
        return Content.of(new DataFile(
                new Sandbox(folder).file("a.csv", rows + end.replace('~', '\n')).path("a.csv"), "a.csv"));
    }

    private Content report(String end) {
        return content("name,day,clicks,cost", i -> "ad " + i + ",2026-03-01,2,3", end);
    }

    private static boolean isPlainToASurvey(Content content) {
        try {
            DelimitedFile file = DelimitedFile.survey(content, Reading.DEFAULT);
            return file.clean() && file.table().receipt().warnings().isEmpty();
        } catch (DiagnosticException asks) {
            return false;
        }
    }

    private static Optional<Receipt> skim(Content content) {
        return new Skimming(DelimitedFile.glance(content, Reading.DEFAULT), Optional::empty).receipt();
    }

    private static void isLeftToASurvey(Content content) {
        assertThat(isPlainToASurvey(content)).isFalse();
        assertThat(skim(content)).isEmpty();
    }

    static Stream<String> labels() {
        return Labels.WORDS.stream();
    }

    @ParameterizedTest
    @MethodSource("labels")
    void findsASubtotalInAnyLanguage(String word) {
        String capital = word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
        for (String label :
                List.of(word, capital + ":", "North " + capital, "\"North, East " + word + "\"", word + " North")) {
            isLeftToASurvey(report(label + ",,1400,2100~b,2026-03-01,1,1~"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Yekun,,1400,2100~",
                "Yekun,2026-03-01,1400,2100",
                "ИТОГО,,1400,2100~b,2026-03-01,1,1~",
                "n/a,Total,1400,2100~b,2026-03-01,1,1~",
                "2026-03-01,Total: Account,1400,2100~b,2026-03-01,1,1~",
                "\"Regions\",\"\",\"\",\"\"~region,since,staff,rent~b,2026-03-01,1,1~",
                "name,day,clicks,cost~b,2026-03-01,1,1~"
            })
    void findsWhatASurveyWould(String end) {
        isLeftToASurvey(report(end));
    }

    @Test
    void findsASecondTableOfTwoColumns() {
        isLeftToASurvey(content("name,cost", i -> "ad " + i + ",2", "Regions,~Region,Staff~north,3~"));
    }

    @Test
    void findsASmallTotalOfSignedAmounts() {
        isLeftToASurvey(
                content("name,net,tax", i -> "item " + i + (i % 2 == 0 ? ",101,11" : ",-100,-10"), "Yekun,350,350~"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Summer sale,2026-03-01,2,3~",
                "Totally new,,2,3~b,2026-03-01,1,1~",
                "Dimsum,2026-03-01,9000,3~",
                "b,,,~c,2026-03-01,1,1~~"
            })
    void passesOrdinaryRows(String end) {
        Content content = report(end);
        assertThat(skim(content))
                .contains(DelimitedFile.survey(content, Reading.DEFAULT).table().receipt());
    }

    @Test
    void aRunOnALargeFileAsksAboutATotalUnderAnUnknownLabel() {
        Sandbox sandbox = new Sandbox(folder)
                .lines(
                        "a.csv",
                        "name,clicks,cost",
                        60_001,
                        i -> i < 60_000 ? "campaign number " + i + ",2,3" : "Yekun,120000,180000");
        assertThat(sandbox.failure(1, Sandbox.afterReading("a.csv", ""))).contains("line 60002", "may be a total");
    }

    @Test
    void whateverItPassesASurveyReadsAlike() {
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
                "1400",
                "2100",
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
        int passed = 0;
        List<String> missed = new ArrayList<>();
        for (int round = 0; round < Integer.getInteger("rounds", 300); round++) {
            List<String> table = tables.get(random.nextInt(tables.size()));
            String end = Stream.generate(() -> Stream.of(table.get(1).split(",", -1))
                            .map(usual -> random.nextInt(3) == 0 ? usual : cells.get(random.nextInt(cells.size())))
                            .collect(Collectors.joining(",")))
                    .limit(1 + random.nextInt(3))
                    .collect(Collectors.joining("~", "", random.nextBoolean() ? "~" + table.get(1) : ""));
            Content content = content(table.get(0), i -> table.get(1), end);
            if (skim(content).isPresent()) {
                passed++;
                if (!isPlainToASurvey(content)) {
                    missed.add(table.get(0) + " ending in " + end);
                }
            }
        }
        assertThat(String.join("\n", missed)).isEmpty();
        assertThat(passed).isGreaterThan(30);
    }
}
