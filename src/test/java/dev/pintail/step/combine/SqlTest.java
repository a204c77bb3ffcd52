package dev.pintail.step.combine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
    private Sandbox sandbox;

    @BeforeEach
    void writeFiles(@TempDir Path folder) {
        sandbox = new Sandbox(folder).table("in.json", "a\n1\n").file("private.csv", "word\nhidden\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM read_csv('FILE')",
                "SELECT * FROM 'FILE'",
                "SELECT (SELECT content FROM read_text('FILE')) AS a FROM input",
                "WITH unused AS (FROM glob('FILE')) FROM input",
                "SELECT * FROM (WITH \"FILE\" AS (SELECT 1) SELECT 1), \"FILE\"",
                "FROM query('FROM ''FILE''')",
                "SELECT json_serialize_plan('FROM ''FILE''') AS a",
                "SUMMARIZE 'FILE'",
                "COPY input TO 'FILE'",
                "SELECT 1; COPY input TO 'FILE'",
                "SELECT 1) TO 'FILE'; --",
                "ATTACH 'FILE.db'",
                "LOAD json",
                "SET threads = 1",
                "WITH gone AS (DELETE FROM input RETURNING *) FROM gone",
                "FROM duckdb_settings()",
                "FROM information_schema.tables",
                "SELECT current_setting('temp_directory') AS a",
                "SELECT random() AS a"
            })
    void doesNothingButSelectFromItsInputs(String query) {
        String step = Json.oneLine(Map.of(
                "type",
                "sql",
                "query",
                query.replace("FILE", sandbox.path("private.csv").toString())));
        assertThat(sandbox.failure(2, Sandbox.afterReading("in.json", step)))
                .contains("option 'query'")
                .doesNotContain("hidden", "Error:");
        assertThat(sandbox.call("preview").code()).isEqualTo(2);
        assertThat(sandbox.export().code()).isEqualTo(2);
        assertThat(sandbox.read("private.csv")).isEqualTo("word\nhidden\n");
        assertThat(sandbox.path("private.csv.db")).doesNotExist();
    }
}
