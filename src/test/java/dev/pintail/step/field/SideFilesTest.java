package dev.pintail.step.field;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mapping tables and rates, as spreadsheets save them. */
class SideFilesTest {
    private static final String MAP = Tables.json(
            "{'type': 'map', 'source': 'k', 'field': 'k', 'table': 'm.csv', 'missing': 'create', 'alternative': 'new'}");
    private static final String CURRENCY =
            Tables.json("{'type': 'currency', 'field': 'v', 'source': 'EUR', 'target': 'JPY', 'rates': 'r.csv'}");

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Cities, by hand\n", "# Exported: 2026-01-21\n# Source: shop\n", "Values;\n", "\ufeff"})
    void aMappingTableKeepsWhatStandsAboveItsHeader(String above) {
        sandbox.file("m.csv", above + "match;value\na;A\n");
        assertThat(sandbox.rows("k\n\"a\"\n\"b\"\n", MAP)).isEqualTo("k\n\"A\"\n\"new\"\n");
        assertThat(sandbox.read("m.csv")).isEqualTo(above + "match;value\na;A\nb;new\n");
    }

    @Test
    void aMappingTableInAWindowsEncodingIsRewrittenWithAMark() {
        sandbox.file("m.csv", "match,value\na,Köln\n".getBytes(StandardCharsets.ISO_8859_1));
        assertThat(sandbox.rows("k\n\"a\"\n\"b\"\n", MAP)).isEqualTo("k\n\"Köln\"\n\"new\"\n");
        assertThat(sandbox.read("m.csv")).isEqualTo("\ufeffmatch,value\na,Köln\nb,new\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date,usd,jpy\n2026-03-02,1.08,1160.25\n",
                "JPY,Day,Date\n1160.25,Monday,2026-03-02\n",
                "Date,USD,JPY\n2026-03-02,1.08,\"1,160.25\"\n",
                "Date;USD;JPY\n02.03.2026;1,0825;1160,250\n",
                "Date;USD;JPY\n02.03.2026;1,08;1.160,25\n",
                "Date;USD;JPY\n02.03.2026;1,08;1\u00a0160,25\n"
            })
    void readsRatesHoweverTheyAreSpelt(String rates) {
        assertThat(sandbox.file("r.csv", rates).rows("v\n2\n", CURRENCY)).isEqualTo("v\n2320.5\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,08;1.160", "1.08;1,160"})
    void refusesARateThatMayBeAThousandTimesAnother(String rates) {
        sandbox.file("r.csv", "Date;USD;JPY\n2026-03-02;" + rates + "\n").table("in.json", "v\n2\n");
        assertThat(sandbox.failure(1, Sandbox.afterReading("in.json", CURRENCY)))
                .contains("is no rate for JPY", "line 2");
    }

    @Test
    void refusesTwoRatesForOneDay() {
        assertThat(sandbox.file("r.csv", "Date,JPY\n2026-03-02,160\n2026-03-02,160\n")
                        .rows("v\n2\n", CURRENCY))
                .isEqualTo("v\n320.0\n");
        sandbox.file("r.csv", "Date,JPY\n2026-03-02,160\n2026-03-02,170\n");
        assertThat(sandbox.failure(1, Sandbox.afterReading("in.json", CURRENCY)))
                .contains("two rates for JPY on 2026-03-02: 160.0 and 170.0");
    }
}
