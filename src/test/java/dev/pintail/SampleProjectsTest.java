package dev.pintail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.project.Json;
import dev.pintail.workspace.ProjectDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleProjectsTest {
    @TempDir
    Path folder;

    private Sandbox copyOf(String sample) throws IOException {
        Path from = Path.of("sample-projects", sample);
        Sandbox sandbox = new Sandbox(folder);
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(file -> !from.relativize(file).startsWith("out"))
                    .toList()) {
                sandbox.file(
                        file.toString().endsWith(".pintail")
                                ? "test.pintail"
                                : from.relativize(file).toString(),
                        Files.readAllBytes(file));
            }
        }
        assertThat(ProjectDocument.open(sandbox.path("test.pintail")).text())
                .as("as the designer saves it")
                .isEqualTo(sandbox.read("test.pintail"));
        return sandbox;
    }

    @Test
    void campaignSpendTotalsBySegmentAndCategory() throws IOException, SQLException {
        String expected = """
                Segment,Category,Clicks,Cost
                brand,Bags,4894,2885.99
                brand,Kids,4006,2452.88
                brand,Outdoor,4823,3403.45
                brand,Shoes,11922,7743.92
                generic,Bags,7331,3967.36
                generic,Kids,7084,5137.25
                generic,Outdoor,4076,2565.58
                generic,Shoes,9931,7143.22
                """;
        assertWrites("campaign-spend", Map.of("spend", expected));
    }

    @Test
    void dailySpendIsInEuros() throws IOException, SQLException {
        assertWrites("daily-spend", Map.of("spend", """
                Day,Campaign,Clicks,Cost
                2026-03-06,Brand,390,268.61
                2026-03-06,Spring sale,114,430.59
                2026-03-07,Brand,480,195.73
                2026-03-07,Spring sale,287,285.47
                2026-03-09,Brand,130,439.62
                2026-03-09,Spring sale,275,285.16
                """));
    }

    @Test
    void oneDateComesFromThreeColumns() throws IOException, SQLException {
        assertWrites("one-date", Map.of("dates", """
                Date,Platform,Clicks
                2026-03-04,google,120
                2026-03-05,google,98
                2026-03-04,meta,64
                2026-03-05,meta,71
                2026-03-04,bing,18
                2026-03-05,bing,22
                """));
    }

    @Test
    void keywordsAreClassified() throws IOException, SQLException {
        assertWrites("brand-classification", Map.of("segments", """
                Segment,Clicks,Keywords
                Brand,671,3
                Comparison,337,1
                Competitor,106,1
                Generic,259,2
                Other,664,2
                """));
    }

    @Test
    void ordersWithoutAProductStay() throws IOException, SQLException {
        assertWrites("product-enrichment", Map.of("orders", """
                Order,id,Quantity,category,brand_name
                1001,P2,1,Bags,Zenith
                1002,P1,2,Shoes,Acme
                1003,P9,1,Unknown,
                1004,P3,3,Kids,
                1005,P1,1,Shoes,Acme
                """, "unknown", """
                Order,id,Quantity,category,brand_name
                1003,P9,1,,
                """));
    }

    @Test
    void scoresAreWeightedAndSplit() throws IOException, SQLException {
        assertWrites("quality-score", Map.of("good", """
                Campaign,Impressions,Quality score
                Brand,1000,9.8
                """, "weak", """
                Campaign,Impressions,Quality score
                Gifts,400,2.5
                Shoes,850,5.5
                """, "unrated", """
                Campaign,Impressions,Quality score
                Paused,0,
                """));
    }

    @Test
    void everyProfileIsLoadedOrRejected() throws IOException {
        Sandbox sandbox = copyOf("profile-migration");
        sandbox.call("run").succeeds();
        List<Object> first = Json.items(Json.parse(sandbox.read("out/profiles-0001.json")));
        assertThat(first).hasSize(3);
        assertThat(Json.items(Json.parse(sandbox.read("out/profiles-0002.json"))))
                .hasSize(2);
        assertThat(Json.oneLine(first.get(1)))
                .contains(
                        "\"email\": \"2b3b2b9ce842ab8b6a6c614cb1f9604bb8a0d502d1af49c526b72b10894e95b5\"",
                        "\"birthday\": \"1990-12-01 00:00:00\", \"created\": \"2020-06-17 00:00:00\", \"lastLogin\": null",
                        "\"primaryAddress\": {\"city\": \"Osaka\", \"country\": \"JP\"}, \"profiles\": []");
        assertThat(sandbox.read("out/rejects.csv").lines().skip(1))
                .satisfiesExactly(
                        line -> assertThat(line)
                                .contains("Column 'birthday'", "23/4/1985")
                                .endsWith(",4"),
                        line -> assertThat(line)
                                .contains("unknown country", "Atlantis")
                                .endsWith(",6"));
    }

    /** From an exported script, and from a run. */
    private void assertWrites(String sample, Map<String, String> outputs) throws IOException, SQLException {
        Sandbox sandbox = copyOf(sample);
        sandbox.export().succeeds();
        sandbox.runScript();
        outputs.forEach(
                (name, text) -> assertThat(sandbox.read("out/" + name + ".csv")).isEqualTo(text));
        outputs.keySet().forEach(name -> sandbox.file("out/" + name + ".csv", "old"));
        sandbox.call("run").succeeds();
        outputs.forEach(
                (name, text) -> assertThat(sandbox.read("out/" + name + ".csv")).isEqualTo(text));
    }
}
