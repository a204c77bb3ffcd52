package dev.pintail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.workspace.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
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
        assertThat(Document.open(sandbox.path("test.pintail")).text())
                .as("as the designer saves it")
                .isEqualTo(sandbox.read("test.pintail"));
        return sandbox;
    }

    @Test
    void campaignSpendTotalsBySegmentAndCategory() throws IOException, SQLException {
        Sandbox sandbox = copyOf("campaign-spend");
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
        sandbox.export().succeeds();
        sandbox.runScript();
        assertThat(sandbox.read("out/spend.csv")).isEqualTo(expected);
        sandbox.file("out/spend.csv", "old").call("run").succeeds();
        assertThat(sandbox.read("out/spend.csv")).isEqualTo(expected);
    }
}
