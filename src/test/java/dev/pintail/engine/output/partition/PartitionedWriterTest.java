package dev.pintail.engine.output.partition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionedWriterTest {
    private static final String BY_C = "'partition_by': ['c']";
    private static final String MERGE = BY_C + ", 'existing': 'merge', 'keys': ['id']";

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private Sandbox.Call run(String rows, String steps) {
        sandbox.file("in.csv", rows)
                .project(("{'type': 'read', 'path': 'in.csv', 'header': true, 'totals': 'data'}, " + steps)
                        .replace('\'', '"'));
        return sandbox.call("run");
    }

    private Sandbox.Call write(String name, String options, String rows) {
        return run(rows, step(name, options));
    }

    private static String step(String name, String options) {
        return "{'type': 'write', 'path': 'out/" + name + "', " + options + "}";
    }

    private static String refused(Sandbox.Call call) {
        assertThat(call.code()).as(call.err()).isIn(1, 2);
        return call.err();
    }

    private List<String> files() throws IOException {
        try (Stream<Path> all = Files.walk(sandbox.path("out"))) {
            return all.filter(Files::isRegularFile)
                    .map(file -> sandbox.path("out").relativize(file).toString().replace('\\', '/'))
                    .sorted()
                    .toList();
        }
    }

    private String all() {
        return sandbox.rows("{\"type\": \"read\", \"path\": \"out/**\", \"header\": true}")
                .replace("\"", "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"f.csv", "f.tsv.gz", "f.json", "f.ndjson", "f.parquet", "f.xlsx"})
    void asksAboutAStalePartAndRemovesItWhenTold(String name) throws IOException {
        write(name, BY_C, "c,v\nUK,5\nDE,1\n").succeeds();
        List<String> before = files();
        assertThat(refused(write(name, BY_C, "c,v\nGB,5\nDE,1\n"))).contains("out/f-UK", "'existing'");
        assertThat(files()).isEqualTo(before);
        write(name, BY_C + ", 'existing': 'replace'", "c,v\nGB,5\nDE,2\n").succeeds();
        assertThat(all()).isEqualTo("c, v\nDE, 2\nGB, 5\n");
        write(name, BY_C + ", 'existing': 'keep'", "c,v\nFR,3\nDE,4\n").succeeds();
        assertThat(all()).isEqualTo("c, v\nDE, 4\nFR, 3\nGB, 5\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"f.csv", "f.json.gz", "f.parquet", "f.xlsx"})
    void asksBeforeALateRowWipesItsPart(String name) {
        write(name, BY_C, "c,id\nd1,1\nd1,2\n").succeeds();
        assertThat(refused(write(name, BY_C, "c,id\nd2,3\nd1,4\n"))).contains("has 2 rows", "'existing'");
        assertThat(all()).isEqualTo("c, id\nd1, 1\nd1, 2\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"f.csv", "f.json", "f.parquet", "f.xlsx"})
    void asksAboutAsManyLateRowsButNotAboutARefresh(String name) {
        write(name, BY_C, "c,who,v\nd1,a,1\nd1,b,2\n").succeeds();
        assertThat(refused(write(name, BY_C, "c,who,v\nd1,x,1\nd1,b,2\nd1,y,3\n")))
                .contains("lack 1 of them");
        write(name, BY_C, "c,who,v\nd1,b,7\nd1,a,8\nd1,x,9\nd2,a,1\n").succeeds();
    }

    @Test
    void numbersMayIdentifyRows() {
        write("f.csv", BY_C, "c,id,state\nd1,1,open\nd1,2,open\n").succeeds();
        write("f.csv", BY_C, "c,id,state\nd1,1,paid\nd1,2,paid\n").succeeds();
        assertThat(refused(write("f.csv", BY_C, "c,id,state\nd1,3,paid\nd1,4,paid\n")))
                .contains("lack 2");
        write("g.csv", BY_C, "c,n,v\nd1,1,5\nd1,2,6\n").succeeds();
        assertThat(refused(write("g.csv", BY_C, "c,n,v\nd1,3,5\nd1,4,6\n"))).contains("lack 2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "f.csv | 'existing': 'merge', 'keys': ['c']",
                "f.json | 'existing': 'merge', 'keys': ['c'], 'partition_by': ['c']",
                "f.csv | 'existing': 'keep', 'partition_by': ['c']",
                "f.csv | 'existing': 'keep', 'partition_by': ['c'], 'layout': 'hive'"
            })
    void aKeyIsTheSameInAnotherType(String name, String options) {
        String numbers = "{'type': 'convertnumbers', 'fields': ['c'], 'decimal': '.'}, " + step(name, options);
        String dates = "{'type': 'convertdates', 'fields': ['c']}, " + step("d" + name, options);
        for (String rows : List.of("2,old\n", "2,old\n2.5,other\n", "2,new\n")) {
            run("c,v\n" + rows, numbers).succeeds();
            run("c,v\n" + rows.replace("2,", "2026-01-01,").replace("2.5", "2026-01-01 10:00"), dates)
                    .succeeds();
        }
        assertThat(all().lines().skip(1).map(line -> line.replaceFirst(".*, ", "")))
                .containsExactlyInAnyOrder("new", "other", "new", "other");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "'partition_by': ['c'] | 'partition_by': ['c'], 'layout': 'hive'",
                "'partition_by': ['c'], 'layout': 'hive' | 'partition_by': ['c']",
                "'partition_by': ['c'] | 'partition_by': ['c', 'r']",
                "'partition_by': ['c', 'r'] | 'partition_by': ['c']",
                "'partition_by': ['c', 'r'], 'layout': 'hive' | 'partition_by': ['c'], 'layout': 'hive'"
            })
    void keepStopsAtPartsInAnotherLayout(String before, String after) throws IOException {
        String rows = "c,r\nMay,North\n";
        write("f.csv", before, rows).succeeds();
        assertThat(refused(write("f.csv", after + ", 'existing': 'keep'", rows)))
                .contains("earlier run");
        write("f.csv", before + ", 'existing': 'keep'", "c,r\nJune,North\n").succeeds();
        assertThat(files()).hasSize(2);
    }

    @Test
    void keepReplacesAllBatchesOfADay() throws IOException {
        String rows = "c,v\n2026-03-01,1\n2026-03-01,2\n";
        write("f.csv", BY_C + ", 'batch_rows': 1", rows).succeeds();
        write("f.csv", BY_C + ", 'existing': 'keep'", rows).succeeds();
        assertThat(files()).containsExactly("f-2026-03-01.csv");
    }

    @Test
    void replaceSparesThePartsOfAnotherOutput() throws IOException {
        String rows = "c,r\nMay,North\n";
        write("f-North.csv", BY_C, rows).succeeds();
        assertThat(refused(write("f.csv", BY_C + ", 'existing': 'replace'", rows)))
                .contains("f-North-May.csv", "another project");
        assertThat(files()).containsExactly("f-North-May.csv");
    }

    @Test
    void keepLeavesNoMixtureOfBatches() {
        String options = "'batch_rows': 1, 'existing': 'keep'";
        write("f.csv", options, "v\na\nb\n").succeeds();
        assertThat(refused(write("f.csv", options, "v\nz\n"))).contains("f-0002.csv", "replace");
        assertThat(all()).isEqualTo("v\na\nb\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {BY_C, "'batch_rows': 5"})
    void noRowsRemoveNothingUnlessAllowed(String split) {
        String options = split + ", 'existing': 'replace'";
        write("f.csv", options, "c,v\nDE,1\n").succeeds();
        assertThat(refused(write("f.csv", options, "c,v\n"))).contains("'allow_empty'");
        assertThat(all()).isEqualTo("c, v\nDE, 1\n");
        write("f.csv", options + ", 'allow_empty': true", "c,v\n").succeeds();
        write("f.csv", options, "c,v\n").succeeds();
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet"})
    void partsTakeThePlaceOfOneFileButNotTheReverse(String extension) throws IOException {
        String name = "f." + extension;
        String rows = "c,v\nDE,1\n";
        write(name, "'existing': 'ask'", rows).succeeds();
        assertThat(refused(write(name, BY_C, rows))).contains("out/" + name);
        assertThat(refused(write(name, BY_C + ", 'existing': 'keep'", rows))).contains("out/" + name);
        write(name, BY_C + ", 'existing': 'replace'", rows).succeeds();
        assertThat(files()).containsExactly("f-DE." + extension);
        write(name, "'existing': 'replace'", rows).succeeds();
        assertThat(files()).containsExactlyInAnyOrder(name, "f-DE." + extension);
        write(name, BY_C + ", 'existing': 'replace'", "c,other\nDE,1\n").succeeds();
        assertThat(files()).hasSize(2);
    }

    @Test
    void parquetTypesAreComparedWhateverTheCase() {
        String steps = "{'type': 'convertnumbers', 'fields': ['%s'], 'decimal': '.'}, "
                + step("f.parquet", BY_C + ", 'existing': 'keep'");
        run("c,amt\nd1,1.5\n", steps.formatted("amt")).succeeds();
        assertThat(refused(run("c,Amt\nd2,1.25\n", steps.formatted("Amt")))).contains("'places'");
    }

    @Test
    void removesNoFileThatOnlyLooksLikeAPart() throws IOException {
        sandbox.file("out/f-notes.csv", "text\nnotes\n")
                .file("out/f-backup.csv", "c,v\nUK,5\n")
                .file("out/f-1.csv", "c,v\nUK,1\nDE,2\n")
                .file("out/f-2025.csv", "c,v\nUK,5\n")
                .file("out/f-eu-DE.csv", "c,v\nDE,5\n");
        List<String> expected = new ArrayList<>(files());
        expected.add("f-GB.csv");
        write("f.csv", BY_C, "c,v\nUK,5\n").succeeds();
        write("f.csv", BY_C + ", 'existing': 'replace'", "c,v\nGB,5\n").succeeds();
        assertThat(files()).containsExactlyInAnyOrderElementsOf(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "'partition_by': ['v'] | f-x.csv",
                "'batch_rows': 1 | f-0001.csv",
                "'partition_by': ['c'], 'batch_rows': 1 | f-UK-0001.csv",
                "'partition_by': ['c'], 'layout': 'hive' | c=UK/f.csv"
            })
    void findsThePartsOfOtherOptions(String earlier, String part) throws IOException {
        write("f.csv", earlier, "c,v\nUK,x\n").succeeds();
        assertThat(refused(write("f.csv", BY_C, "c,v\nUK,x\n"))).contains(part);
        write("f.csv", BY_C + ", 'existing': 'replace'", "c,v\nUK,x\n").succeeds();
        assertThat(sandbox.path("out").toFile().list()).containsExactly("f-UK.csv");
    }

    @Test
    void aSurplusBatchIsStale() throws IOException {
        write("f.csv", "'batch_rows': 1", "v\na\nb\n").succeeds();
        assertThat(refused(write("f.csv", "'batch_rows': 1", "v\na\n"))).contains("f-0002.csv");
        write("g.csv", BY_C + ", 'batch_rows': 1", "c,v\nDE,a\nDE,b\nFR,c\n").succeeds();
        write("g.csv", BY_C + ", 'batch_rows': 1, 'existing': 'keep'", "c,v\nDE,a\n")
                .succeeds();
        assertThat(files()).containsExactly("f-0001.csv", "f-0002.csv", "g-DE-0001.csv", "g-FR-0001.csv");
    }

    @Test
    void thePartsOfAnotherStepAreNotStale() {
        String steps = "{'id': 's', 'type': 'selectin', 'field': 'c', 'values': ['DE']}, "
                + step("f.csv", BY_C + ", 'existing': 'replace'") + ", " + step("f.csv", BY_C + ", 'input': 's.rest'");
        run("c,v\nDE,1\nFR,2\n", steps).succeeds();
        run("c,v\nDE,3\nFR,4\n", steps).succeeds();
        assertThat(all()).isEqualTo("c, v\nDE, 3\nFR, 4\n");
    }

    @Test
    void aStaleWorkbookKeepsItsOtherSheets() {
        write("f.xlsx", BY_C, "c,v\nUK,5\n").succeeds();
        write("f-UK.xlsx", "'sheet': 'Mine'", "note\nkeep me\n").succeeds();
        write("f.xlsx", BY_C + ", 'existing': 'replace'", "c,v\nGB,5\n").succeeds();
        assertThat(sandbox.rows("{\"type\": \"read\", \"path\": \"out/f-UK.xlsx\", \"sheet\": \"Mine\"}"))
                .contains("keep me");
        assertThat(sandbox.rows("{\"type\": \"read\", \"path\": \"out/f-UK.xlsx\", \"sheet\": \"Sheet1\"}"))
                .isEmpty();
        write("f.xlsx", BY_C, "c,v\nGB,5\n").succeeds();
    }

    @ParameterizedTest
    @ValueSource(strings = {"flat", "hive"})
    void twoKeysNeverShareAFileAcrossRuns(String layout) throws IOException {
        List<String> keys = List.of(
                "de",
                "DE",
                "a/b",
                "a?b",
                "a_b",
                "a_b_2",
                "",
                "empty",
                "é",
                "e\u0301",
                "É",
                "x",
                "x.",
                "x ",
                "=1",
                "'=1x",
                "y".repeat(80) + "1",
                "y".repeat(80) + "2",
                "__HIVE_DEFAULT_PARTITION__");
        String options = BY_C + ", 'existing': 'keep', 'layout': '" + layout + "'";
        for (String key : keys) {
            write("f.csv", options, "c,v\n\"" + key + "\",old\n").succeeds();
        }
        write(
                        "f.csv",
                        options,
                        keys.stream().map(key -> "\"" + key + "\",new\n").collect(Collectors.joining("", "c,v\n", "")))
                .succeeds();
        assertThat(files().stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct())
                .hasSameSizeAs(keys);
        assertThat(files())
                .hasSameSizeAs(keys)
                .allSatisfy(name -> assertThat(sandbox.read("out/" + name)).endsWith(",new\n"));
    }

    @Test
    void valuesOfTwoColumnsDoNotRunTogether() throws IOException {
        String options = "'partition_by': ['a', 'b'], 'existing': 'keep'";
        write("f.csv", options, "a,b\nx-y,z\n").succeeds();
        write("f.csv", options, "a,b\nx,y-z\n").succeeds();
        assertThat(files()).containsExactly("f-x-y-z.csv", "f-x-y-z_2.csv");
    }

    @Test
    void aLongValueInAnyScriptFitsAName() throws IOException {
        write("f.csv", BY_C, "c,v\n" + "語".repeat(100) + ",1\n").succeeds();
        assertThat(files()).hasSize(1);
    }

    @Test
    void hiveHasAFolderForEachValue() throws IOException {
        write("f.parquet", "'partition_by': ['day', 'c'], 'layout': 'hive'", "day,c\n2026-03-01,../x\n2026-03-02,\n")
                .succeeds();
        assertThat(files())
                .containsExactly(
                        "day=2026-03-01/c=..%2Fx/f.parquet", "day=2026-03-02/c=__HIVE_DEFAULT_PARTITION__/f.parquet");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "f.csv | 'partition_by': ['c']",
                "f.csv | 'encoding': 'utf-8-sig', 'delimiter': ';'",
                "f.csv.gz | 'partition_by': ['c'], 'batch_rows': 2, 'encoding': 'utf-16'",
                "f.json | 'partition_by': ['c']",
                "f.ndjson.gz | 'batch_rows': 3",
                "f.parquet | 'partition_by': ['c'], 'layout': 'hive'"
            })
    void aMergeHasTheLatestRowOfEachKey(String name, String options) {
        Random random = new Random(1);
        Map<Integer, String> expected = new LinkedHashMap<>();
        for (int run = 0; run < 4; run++) {
            StringBuilder rows = new StringBuilder("c,id,v\n");
            for (int id : random.ints(0, 8).distinct().limit(4).toArray()) {
                expected.put(id, "d" + random.nextInt(3) + ",00" + id + ",ü" + run);
                rows.append(expected.get(id)).append('\n');
            }
            write(name, options + ", 'existing': 'merge', 'keys': ['id']", rows.toString())
                    .succeeds();
        }
        assertThat(all().replace(" ", "").lines().skip(1)).containsExactlyInAnyOrderElementsOf(expected.values());
    }

    @ParameterizedTest
    @ValueSource(strings = {"f.csv", "f.ndjson", "f.json"})
    void aMergeLeavesOldRowsAsTheyAreAndInTheirPlaces(String name) {
        String steps = "{'type': 'convertnumbers', 'fields': ['id', 'v'], 'decimal': '.'}, " + step(name, MERGE);
        run("c,id,v,t\nd,1,12345678901234567.125,\"=a,\"\"b\"\"\r\n#\"\nd,2.5,1,Total\nd,3,2,\n", steps)
                .succeeds();
        String part = "out/" + name.replace(".", "-d.");
        String before = sandbox.read(part);
        run("c,id,v,t\nd,4,7,added\nd,2.50,8,updated\n", steps).succeeds();
        String kept = before.lines()
                .filter(line -> line.contains("12345678901234567.125"))
                .findFirst()
                .orElseThrow();
        assertThat(sandbox.read(part))
                .containsSubsequence(kept.strip(), "updated", "2.000", "added")
                .doesNotContain("Total", "''");
        String merged = sandbox.read(part);
        sandbox.call("run").succeeds();
        assertThat(sandbox.read(part)).isEqualTo(merged);
    }

    @Test
    void aMergeStopsWhereItWouldLoseRowsOrColumns() {
        write("f.csv", BY_C, "c,id,v\nd,1,a\ne,1,b\ne,2,c\n").succeeds();
        String before = all();
        assertThat(refused(write("f.csv", MERGE, "c,id,v\nd,1,x\n"))).contains("earlier runs have '1' for 'id'");
        assertThat(refused(write("f.csv", MERGE, "c,id,v\nd,5,x\ne,5,y\n"))).contains("Several rows have '5'");
        assertThat(refused(write("f.csv", MERGE, "c,id,v\nd,,x\n"))).contains("no value for 'id'");
        assertThat(refused(write("f.csv", MERGE, "c,id\nd,5\n"))).contains("would lose");
        assertThat(refused(write("f.csv", MERGE + ", 'delimiter': ';'", "c,id,v\nd,5,x\n")))
                .contains("in the way");
        assertThat(all()).isEqualTo(before);
        sandbox.file("out/f-d.csv", "c,id,v\nd,1,a\nd,7\n");
        assertThat(refused(write("f.csv", MERGE, "c,id,v\nd,5,x\n"))).contains("'out/f-d.csv' is damaged");
    }

    @Test
    void aMergeTakesNewColumnsAndNoRows() {
        write("f.csv", MERGE, "c,id\nd,1\n").succeeds();
        write("f.csv", MERGE, "id,v,c\n2,x,d\n").succeeds();
        write("f.csv", MERGE, "id,v,c\n").succeeds();
        assertThat(sandbox.read("out/f-d.csv")).isEqualTo("id,v,c\n1,,d\n2,x,d\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "f.parquet | 'partition_by': ['c'], 'existing': 'keep'",
                "f.parquet | 'partition_by': ['c'], 'existing': 'merge', 'keys': ['c'], 'layout': 'hive'",
                "${day}.parquet | 'existing': 'ask'",
                "day=${day}/f.parquet | 'existing': 'ask'"
            })
    void parquetPartsHaveOneType(String name, String options) throws IOException {
        String convert = "{'type': 'convertnumbers', 'fields': ['v'], 'decimal': '.'";
        sandbox.settings("\"parameters\": {\"day\": \"d1\"}");
        run("c,v\nd1,1.25\n", convert + "}, " + step(name, options)).succeeds();
        sandbox.settings("\"parameters\": {\"day\": \"d2\"}");
        assertThat(refused(run("c,v\nd2,1.5\n", convert + "}, " + step(name, options))))
                .contains("'v'", "'places'");
        assertThat(files()).hasSize(1);
        run("c,v\nd2,1.5\n", convert + ", 'places': 2}, " + step(name, options)).succeeds();
        assertThat(files()).hasSize(2);
    }

    @Test
    void refusesOptionsThatWouldDoNothing() {
        assertThat(refused(write("f.csv", "'existing': 'merge'", "c\nx\n"))).contains("'keys'");
        assertThat(refused(write("f.csv", "'keys': ['c']", "c\nx\n"))).contains("Only a merge");
        assertThat(refused(write("f.csv", "'layout': 'hive'", "c\nx\n"))).contains("'partition_by'");
        assertThat(refused(write("f.csv", "'existing': 'keep'", "c\nx\n"))).contains("no other parts");
        assertThat(refused(write("f.xlsx", "'existing': 'merge', 'keys': ['c']", "c\nx\n")))
                .contains("workbook");
    }
}
