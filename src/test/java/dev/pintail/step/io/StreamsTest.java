package dev.pintail.step.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamsTest {
    private static final String READ = "{\"type\": \"read\", \"stream\": \"g\"}";

    private Sandbox sandbox;

    @BeforeEach
    void layOutExtracts(@TempDir Path folder) {
        sandbox = new Sandbox(folder)
                .settings(
                        "\"streams\": {\"g\": {\"path\": \"g/*\", \"tags\": [\"paid\"], \"meta\": {\"client\": 7}}, \"gone\": {\"path\": \"gone/*.csv\"}}")
                .file("g/x-2026-01-01.csv", "k\njanuary\n")
                .file("g/a-2026-03-01.csv", "k\nmarch\n")
                .file("g/extra.csv", "k\nfebruary\n")
                .file(
                        "g/extra.csv.meta.json",
                        "{\"scheduled\": \"2026-02-01T08:00:00+01:00\", \"tags\": [\"test\"], \"client\": 8}");
    }

    @Test
    void readGivesTheLatestExtractWithItsFacts() {
        assertThat(sandbox.rows(READ + """
                , {"type": "addfieldx", "field": "facts", "expression": "f\\"{meta['source_path']} {meta['scheduled']} {meta['client']} {'paid' in meta['tags']}\\""}"""))
                .isEqualTo("k, facts\n\"march\", \"g/a-2026-03-01.csv 2026-03-01 7 True\"\n");
    }

    @Test
    void meltdownAddsTheOtherExtractsEachWithItsOwnMetadata() {
        assertThat(sandbox.rows(READ + """
                , {"type": "append", "meltdown": true, "all": true}, {"type": "addfieldx", "field": "client", "expression": "meta['client']"}""")).isEqualTo("k, client\n\"march\", 7\n\"february\", 8\n\"january\", 7\n");
    }

    @Test
    void tagsAreThoseOfTheExtractAndItsStream() {
        String append = READ + ", {\"type\": \"append\", \"streams\": [\"g\"], \"all\": true, ";
        assertThat(sandbox.rows(append + "\"include_tags\": [\"test\"]}")).isEqualTo("k\n\"march\"\n\"february\"\n");
        assertThat(sandbox.run(append + "\"exclude_tags\": [\"paid\"]}")
                        .succeeds()
                        .err())
                .contains("leave no extract");
    }

    @Test
    void undatedExtractsAreOrderedOnlyByCreation() throws IOException {
        sandbox.file("g/undated.csv", "k\nlast\n");
        Files.setLastModifiedTime(
                sandbox.path("g/undated.csv"), FileTime.from(Instant.now().plusSeconds(60)));
        assertThat(sandbox.failure(1, READ)).contains("g/undated.csv", "'order'");
        assertThat(sandbox.rows(READ.replace("}", ", \"order\": \"created\"}"))).isEqualTo("k\n\"last\"\n");
    }

    @Test
    void errorsCoversAMissingSource() {
        String append = READ + ", {\"type\": \"append\", \"streams\": [\"gone\"]";
        assertThat(sandbox.failure(1, append + "}")).contains("gone/*.csv");
        assertThat(sandbox.run(append + ", \"errors\": \"raise\"}").succeeds().err())
                .contains("warning:", "left out");
        assertThat(sandbox.failure(2, READ.replace("\"g\"", "\"gon\""))).contains("Did you mean 'gone'?");
    }
}
