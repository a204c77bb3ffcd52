package dev.pintail.workspace.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartsExportTest {

    @TempDir
    Path folder;

    private Sandbox project(String name, String options) {
        Sandbox sandbox = new Sandbox(folder)
                .file("in.csv", "shop,day,note\nKöln,1,=1+1\na/b,2,\"x,y\"\nKöln,1,\n,3,z\n5%'s.,3,z\n");
        sandbox.project(Tables.json("{'type': 'read', 'path': 'in.csv'}, {'type': 'write', 'path': '"
                + folder.toString().replace('\\', '/') + "/out/" + name + "', 'partition_by': ['shop', 'day']" + options
                + "}"));
        return sandbox;
    }

    private Sandbox exported(ScriptTarget target, String name, String options) {
        Sandbox sandbox = project(name, options);
        target.export(sandbox).succeeds();
        return sandbox;
    }

    private static String verified(Sandbox sandbox) {
        return sandbox.call(
                        "export",
                        "--to",
                        "duckdb",
                        "--verify",
                        "-o",
                        sandbox.path("v.sql").toString())
                .succeeds()
                .err();
    }

    @ParameterizedTest
    @ValueSource(strings = {"o.csv", "o.csv.gz", "o.json", "o.ndjson", "o.parquet"})
    void writesThePartsOfARun(String name) {
        assertThat(verified(project(name, ""))).contains("/out/o-Köln-1.");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void namesPartsAsARunDoesInEitherLayout(ScriptTarget target) throws IOException {
        for (List<String> output : List.of(List.of("o.csv", "hive"), List.of("5% [o].json", "flat"))) {
            Sandbox sandbox = exported(target, output.get(0), ", 'layout': '" + output.get(1) + "'");
            sandbox.call("run").succeeds();
            Map<String, String> expected = new TreeMap<>();
            for (File file : FileUtils.listFiles(sandbox.path("out").toFile(), null, true)) {
                expected.put(folder.relativize(file.toPath()).toString(), Files.readString(file.toPath()));
            }
            FileUtils.deleteDirectory(sandbox.path("out").toFile());

            assertThat(target.run(sandbox)).isEmpty();
            assertThat(expected).hasSize(4);
            for (Map.Entry<String, String> part : expected.entrySet()) {
                assertThat(target.read(sandbox, part.getKey())).isEqualToIgnoringWhitespace(part.getValue());
            }
            assertThat(target.run(sandbox)).contains("an earlier run");
            FileUtils.deleteDirectory(sandbox.path("out").toFile());
        }
    }

    @ParameterizedTest
    @CsvSource({"o.ndjson, shop", "o.ndjson, price", "o.csv, price"})
    void writesDecimalsWithoutSparePlaces(String name, String key) {
        Sandbox sandbox = new Sandbox(folder).file("in.csv", "shop,price\nGraz,1.5\nLyon,2.25\n");
        sandbox.project(Tables.json(
                "{'type': 'read', 'path': 'in.csv'}, {'type': 'convertnumbers', 'fields': ['price']}, {'type': 'write', 'path': '"
                        + name + "', 'partition_by': ['" + key + "']}"));
        assertThat(verified(sandbox)).contains("Verified");
    }

    @Test
    void refusesToKeepEarlierParts() {
        assertThat(project("o.csv", ", 'existing': 'keep'").export().err()).contains("nor keep");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void takesTomorrowsValuesAndStopsAtAPartThatWouldBeLeftOver(ScriptTarget target) throws IOException {
        Sandbox sandbox = exported(target, "o.csv", ", 'existing': 'replace'");
        assertThat(target.run(sandbox.file("in.csv", "shop,day,note\nGraz,4,c\nLyon,4,c\n")))
                .isEmpty();
        assertThat(target.run(sandbox.file("in.csv", "shop,day,note\nGraz,4,b\nGraz,4,a\nLyon,4,c\n")))
                .isEmpty();
        assertThat(sandbox.path("out").toFile().list((parent, name) -> !name.startsWith(".")))
                .containsExactlyInAnyOrder("o-Graz-4.csv", "o-Lyon-4.csv");

        assertThat(target.run(sandbox.file("out/shop=Graz/o-Graz-4.csv", "shop,day,note\n")))
                .contains("shop=Graz");
        FileUtils.deleteDirectory(sandbox.path("out/shop=Graz").toFile());
        assertThat(target.run(sandbox.file("in.csv", "shop,day,note\nGraz,4,new\n")))
                .contains("o-Lyon-4.csv");
        assertThat(target.read(sandbox, "out/o-Graz-4.csv")).isEqualTo("shop,day,note\nGraz,4,b\nGraz,4,a\n");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void stopsBeforeItWritesIfValuesShareANameOrAreTooManyOrTooLong(ScriptTarget target) {
        Sandbox sandbox = exported(target, "o.csv", "");
        assertThat(target.run(sandbox.file("in.csv", "shop,day,note\nab,1,x\nAB,1,y\n")))
                .contains("another part");
        assertThat(target.run(sandbox.file("in.csv", "shop,day,note\n" + "語".repeat(70) + ",1,x\n")))
                .contains("too long");
        assertThat(target.run(sandbox.lines("in.csv", "shop,day,note", 25, i -> "a," + i + ",x")))
                .contains("at most 24 parts");
        assertThat(sandbox.path("out")).doesNotExist();
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void leavesALaterInputThatIsNamedLikeAPart(ScriptTarget target) {
        Sandbox sandbox = new Sandbox(folder).file("in.csv", "shop,note\nGraz,x\n");
        String place = folder.toString().replace('\\', '/');
        sandbox.project(Tables.json(
                "{'type': 'read', 'path': '*in.csv'}, {'type': 'cutout', 'fields': ['note']}, {'type': 'write', 'path': '"
                        + place + "/o.csv', 'partition_by': ['shop'], 'existing': 'replace'}"));
        target.export(sandbox).succeeds();
        assertThat(target.run(sandbox.file("o-in.csv", "shop,note\nin,x\n")))
                .containsAnyOf("would be an input", "o-in.csv");
        assertThat(sandbox.read("o-in.csv")).isEqualTo("shop,note\nin,x\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        s-in.csv  | 'partition_by': ['k'] | o.csv     | 's-in.csv' is named like one of the parts
        in.csv    | 'partition_by': ['k'] | s-all.csv | 's-all.csv' is named like one of the parts
        tmp_s.csv | 'note': 'one file'    | o.csv     | 'tmp_s.csv' would be lost
        in.csv    | 'note': 'one file'    | tmp_s.csv | 'tmp_s.csv' would be lost
        """)
    void refusesNamesThatAScriptWouldOverwrite(String input, String option, String other, String message) {
        Sandbox sandbox = new Sandbox(folder).file(input, "k,v\na,1\n");
        sandbox.project(Tables.json("{'type': 'read', 'path': '" + input + "'}, {'type': 'write', 'path': 's.csv', "
                + option + "}, {'type': 'write', 'path': '" + other + "'}"));
        assertThat(sandbox.export().err()).contains(message);
        assertThat(sandbox.path("test.sql")).doesNotExist();
    }
}
