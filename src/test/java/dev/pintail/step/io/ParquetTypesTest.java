package dev.pintail.step.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.sql.duckdb.OldestDuckDb;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetTypesTest {
    private static final String READ = Sandbox.afterReading("in.parquet", "");

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private void write(String query) throws SQLException {
        try (Connection engine = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = engine.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + sandbox.path("in.parquet") + "'");
        }
    }

    private void assertRunAndScriptsGive(String expected) throws SQLException {
        assertThat(sandbox.rows(READ)).isEqualTo(expected);
        sandbox.export().succeeds();
        for (Connection stock : List.of(OldestDuckDb.connect(), DriverManager.getConnection("jdbc:duckdb:"))) {
            try (stock;
                    Statement statement = stock.createStatement()) {
                statement.execute("SET TimeZone = 'Asia/Tokyo'");
                sandbox.file("result.json", "[]").runScript(stock);
            }
            assertThat(sandbox.result()).isEqualTo(expected);
        }
    }

    @Test
    void nanosecondsAreCutToMicrosecondsInUtc() throws SQLException {
        write(
                "SELECT (t || '+02')::TIMESTAMPTZ_NS AS zoned, t::TIMESTAMP_NS AS plain FROM (VALUES ('2026-03-01 23:59:59.999999999'), (NULL)) v(t)");
        assertRunAndScriptsGive(
                "zoned, plain\n\"2026-03-01T21:59:59.999999\", \"2026-03-01T23:59:59.999999\"\nnull, null\n");
    }

    @Test
    void nestedTimesAreInUtc() throws Exception {
        write(
                "SELECT [TIMESTAMPTZ '2026-03-01 01:00:00+02'] AS list, {'at': '2026-03-01 01:00:00+02'::TIMESTAMPTZ_NS} AS struct");
        assertRunAndScriptsGive("list, struct\n[\"2026-02-28 23:00:00+00\"], {\"at\": \"2026-02-28 23:00:00+00\"}\n");
        sandbox.file("result.json", "[]")
                .runInSmallProcess(Map.of("TZ", "Asia/Tokyo"))
                .succeeds();
        assertThat(sandbox.result()).contains("23:00:00+00").doesNotContain("+09");
    }

    @Test
    void aDecimalOfMoreThan38DigitsBecomesAFloatOnlyIfAsked() throws Exception {
        write("SELECT 1.25::DOUBLE AS amount");
        sandbox.rows(READ);
        sandbox.export().succeeds();
        write("SELECT 1.25::DECIMAL(38, 2) AS amount");
        // DuckDB writes no wider one, so the footer's scale 2 and precision 38 become 2 and 39.
        String bytes = Files.readString(sandbox.path("in.parquet"), StandardCharsets.ISO_8859_1);
        sandbox.file(
                "in.parquet", bytes.replace("\025\004\025L", "\025\004\025N").getBytes(StandardCharsets.ISO_8859_1));
        assertThatThrownBy(sandbox::runScript).hasMessageContaining("types have changed");
        assertThat(sandbox.failure(1, READ)).contains("'amount'", "'wide_decimals_as_floats'");
        assertThat(sandbox.rows(READ.replace("}", ", \"wide_decimals_as_floats\": true}")))
                .isEqualTo("amount\n1.25\n");
    }
}
