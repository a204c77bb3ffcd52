package dev.pintail.workspace.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartsExportTest {
    @TempDir
    Path folder;

    private Sandbox exported(String name, String options) {
        Sandbox sandbox =
                new Sandbox(folder).file("in.csv", "shop,day,note\nKöln,1,=1+1\na/b,2,\"x,y\"\nKöln,1,\n,3,z\n");
        sandbox.project(Tables.json("{'type': 'read', 'path': 'in.csv'}, {'type': 'write', 'path': '"
                + folder.toString().replace('\\', '/') + "/out/" + name + "', 'partition_by': ['shop', 'day']" + options
                + "}"));
        sandbox.export().succeeds();
        return sandbox;
    }

    @ParameterizedTest
    @ValueSource(strings = {"o.csv", "o.csv.gz", "o.json", "o.ndjson", "o.parquet"})
    void writesThePartsOfARun(String name) {
        assertThat(exported(name, "")
                        .call(
                                "export",
                                "--to",
                                "duckdb",
                                "--verify",
                                "-o",
                                folder.resolve("v.sql").toString())
                        .succeeds()
                        .err())
                .contains("/out/o-Köln-1.");
    }

    @ParameterizedTest
    @CsvSource({"o.ndjson, shop", "o.ndjson, price", "o.csv, price"})
    void writesDecimalsWithoutSparePlaces(String name, String key) {
        Sandbox sandbox = new Sandbox(folder).file("in.csv", "shop,price\nGraz,1.5\nLyon,2.25\n");
        sandbox.project(Tables.json(
                "{'type': 'read', 'path': 'in.csv'}, {'type': 'convertnumbers', 'fields': ['price']}, {'type': 'write', 'path': '"
                        + name + "', 'partition_by': ['" + key + "']}"));
        assertThat(sandbox.call(
                                "export",
                                "--to",
                                "duckdb",
                                "--verify",
                                "-o",
                                folder.resolve("v.sql").toString())
                        .succeeds()
                        .err())
                .contains("Verified");
    }

    @Test
    void refusesToKeepEarlierPartsAndStopsAtThoseInFolders() {
        Sandbox sandbox = exported("o.csv", ", 'existing': 'replace'").file("out/shop=Graz/o.csv", "shop,day,note\n");
        assertThatThrownBy(sandbox::runScript).hasMessageContaining("shop=Graz");
        assertThat(sandbox.file("test.pintail", sandbox.read("test.pintail").replace("replace", "keep"))
                        .export()
                        .err())
                .contains("nor keep");
    }

    @Test
    void takesTomorrowsValuesAndStopsAtAPartThatWouldBeLeftOver() throws SQLException {
        Sandbox sandbox = exported("o.csv", ", 'existing': 'replace'");
        sandbox.file("in.csv", "shop,day,note\nGraz,4,b\nGraz,4,a\nLyon,4,c\n").runScript();
        sandbox.runScript();
        assertThat(sandbox.path("out").toFile().list()).containsExactlyInAnyOrder("o-Graz-4.csv", "o-Lyon-4.csv");
        assertThat(sandbox.read("out/o-Graz-4.csv")).isEqualTo("shop,day,note\nGraz,4,b\nGraz,4,a\n");
        assertThatThrownBy(sandbox.file("in.csv", "shop,day,note\nGraz,4,new\n")::runScript)
                .hasMessageContaining("o-Lyon-4.csv");
        assertThat(sandbox.read("out/o-Graz-4.csv")).doesNotContain("new");
    }

    @Test
    void stopsBeforeItWritesIfValuesShareANameOrAreTooMany() {
        Sandbox sandbox = exported("o.csv", "");
        assertThatThrownBy(sandbox.file("in.csv", "shop,day,note\nab,1,x\nAB,1,y\n")::runScript)
                .hasMessageContaining("another part");
        assertThatThrownBy(sandbox.lines("in.csv", "shop,day,note", 25, i -> "a," + i + ",x")::runScript)
                .hasMessageContaining("1 to 24 parts");
        assertThat(sandbox.path("out")).doesNotExist();
    }
}
