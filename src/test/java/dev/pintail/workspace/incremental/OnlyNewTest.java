package dev.pintail.workspace.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.history.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OnlyNewTest {
    private static final String NUMBERS =
            ", {'type': 'convertnumbers', 'fields': ['order', 'units']}, {'type': 'convertdates', 'fields': ['day']}";
    private static final String BY_DAY = table("'mode': 'replace', 'replace_where': ['day']");
    private static final String APPEND = table("'mode': 'append'");
    private static final String UPSERT = table("'mode': 'upsert', 'keys': ['order']");
    private static final String DAY_TOTALS =
            ", {'type': 'aggregate', 'keys': ['day'], 'rules': [{'field': 'units', 'function': 'sum'}]}";

    @TempDir
    Path folder;

    private Sandbox box;

    @BeforeEach
    void open() {
        box = new Sandbox(folder);
    }

    private static String table(String options) {
        return ", {'id': 'db', 'type': 'writedb', 'url': 'jdbc:sqlite:shop.db', 'table': 'sales', " + options + "}";
    }

    private void project(String options, String steps) {
        box.project(
                ("{'id': 'in', 'type': 'read', 'path': 'in/*.csv', 'only_new': true" + options + "}" + NUMBERS + steps)
                        .replace('\'', '"')
                        .replace('`', '\''));
    }

    /** Each row is a day of March, an order and its units. */
    private void file(String name, String... rows) {
        box.file(
                "in/" + name + ".csv",
                Stream.of(rows)
                        .map(row -> "2026-03-0" + row + "\n")
                        .collect(Collectors.joining("", "day,order,units\n", "")));
    }

    private String run(String... arguments) {
        return box.call("run", arguments).succeeds().err();
    }

    private String question(String... arguments) {
        Sandbox.Call call = box.call("run", arguments);
        assertThat(call.code()).as(call.err()).isEqualTo(1);
        return call.err();
    }

    private void expect(String... rows) {
        assertThat(Outputs.table(box.path("shop.db")))
                .containsExactly(Stream.of(rows).map(row -> "2026-03-0" + row).toArray(String[]::new));
    }

    @Test
    void takesEachFileOnceAndChangesNothingWithoutANewOne() throws IOException {
        project("", APPEND);
        file("a", "1,1,10");
        run();
        file("b", "2,2,20");
        box.call("check").succeeds();
        assertThat(box.call("preview").succeeds().out()).contains("2026-03-01", "2026-03-02");
        run("--trial", box.path("trial").toString());
        assertThat(box.export().err()).contains("cannot remember");
        assertThat(run()).contains("Of 2 files, 1 was new").doesNotContain("a.csv");
        expect("1,1,10", "2,2,20");

        FileTime written = Files.getLastModifiedTime(box.path("shop.db"));
        file("a", "1,1,10");
        file("a (1)", "1,1,10");
        Files.move(box.path("in/b.csv"), box.path("in/b-done.csv"));
        box.file("in/empty.csv", "");
        assertThat(run()).contains("No file is new", "'in/a (1).csv' has the same content");
        FileUtils.cleanDirectory(box.path("in").toFile());
        assertThat(run()).contains("No file is new");
        assertThat(Files.getLastModifiedTime(box.path("shop.db"))).isEqualTo(written);
    }

    @Test
    void aFailedRunTakesNothingAndAPathThatNeverMatchedFails() throws IOException {
        project("", APPEND);
        Files.createDirectory(box.path("in"));
        assertThat(question()).contains("has no file");
        file("a", "1,1,10");
        file("b", "2,2,many");
        assertThat(question()).contains("many");
        file("b", "2,2,20");
        run();
        expect("1,1,10", "2,2,20");
    }

    @Test
    void noticesACorrectionOfTheSameSizeAndTime() throws IOException {
        project("", BY_DAY);
        file("a", "1,1,10");
        run();
        FileTime time = Files.getLastModifiedTime(box.path("in/a.csv"));
        file("a", "1,1,11");
        Files.setLastModifiedTime(box.path("in/a.csv"), time);
        run();
        expect("1,1,11");
    }

    @Test
    void readsTheFilesThatShareALateFilesDays() throws IOException {
        project("", BY_DAY);
        file("a", "1,1,10", "2,2,20");
        file("b", "2,3,30");
        file("c", "3,4,40");
        run();
        file("late", "1,5,50");
        assertThat(run()).contains("Read 2 earlier files again").doesNotContain("c.csv");
        expect("1,1,10", "1,5,50", "2,2,20", "2,3,30", "3,4,40");

        Files.delete(box.path("in/c.csv"));
        file("d", "3,6,60");
        assertThat(question()).contains("day = 2026-03-03", "'in/c.csv'", "missing_files");
        project(", 'missing_files': 'ignore'", BY_DAY);
        run();
        expect("1,1,10", "1,5,50", "2,2,20", "2,3,30", "3,6,60");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void asksBeforeItRemovesWhatAChangedFileLacks(boolean byDay) {
        String write = byDay ? BY_DAY : UPSERT;
        project("", write);
        file("a", "1,1,10", "2,2,20");
        run();
        file("a", "1,1,10");
        assertThat(question()).contains("no longer gives the rows with", "changed_files");
        project(", 'changed_files': 'replace'", write);
        run();
        expect("1,1,10");
        project(", 'changed_files': 'keep'", write);
        file("a", "3,3,30");
        run();
        expect("1,1,10", "3,3,30");
        project(", 'changed_files': 'replace'", write);
        file("a");
        run();
        expect("1,1,10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet", "ndjson"})
    void removesCorrectedRowsFromMergedParts(String format) {
        project(
                ", 'changed_files': 'replace'",
                ", {'type': 'write', 'path': 'out/s." + format
                        + "', 'partition_by': ['day'], 'existing': 'merge', 'keys': ['order', 'day']}");
        file("a", "1,1,10", "2,2,20", "1,3,30");
        file("b", "1,4,40");
        run();
        file("a", "1,1,11");
        file("c");
        run();
        file("d");
        run();
        assertThat(box.path("out/s-2026-03-02." + format)).doesNotExist();
        assertThat(box.rows("{\"type\": \"read\", \"path\": \"out\"}, {\"type\": \"cut\", \"fields\": [\"units\"]}")
                        .replace("\"", ""))
                .isEqualTo("units\n11\n40\n");
    }

    @Test
    void stopsAtATakenFileThatHasBeenEmptied() {
        project(", 'changed_files': 'replace'", UPSERT);
        file("a", "1,1,10");
        file("b", "2,2,20");
        run();
        box.file("in/b.csv", "");
        assertThat(question()).contains("'in/b.csv' has been emptied");
        expect("1,1,10", "2,2,20");
        file("b");
        run();
        expect("1,1,10");
        file("b", "2,2,20");
        assertThat(run("--quiet")).isEmpty();
        expect("1,1,10", "2,2,20");
    }

    @Test
    void namesTheFilesInWhichAMergesKeyMayStandTwice() {
        String merge = ", {'type': 'write', 'path': 'o.csv', 'existing': 'merge', 'keys': ['order']}";
        project("", merge);
        file("a", "1,1,10", "1,2,20");
        run();
        file("b", "2,1,15");
        run();
        file("a", "1,1,10", "1,2,21");
        assertThat(question()).contains("Several rows have '1'", "'in/a.csv', 'in/b.csv'", "keeps the last");
        project("", ", {'type': 'distinct', 'keys': ['order'], 'keep': 'last'}" + merge);
        run();
        assertThat(box.read("o.csv")).isEqualTo("day,order,units\n2026-03-02,1,15\n2026-03-01,2,21\n");
    }

    @Test
    void anOldFilesCorrectionDoesNotUndoALaterUpdate() {
        project("", UPSERT);
        file("a", "1,1,10", "1,2,20");
        run();
        file("b", "2,1,15");
        run();
        expect("1,2,20", "2,1,15");
        file("a", "1,1,10", "1,2,21");
        assertThat(question()).contains("stands in several rows");
        project(
                "",
                ", {'type': 'sort', 'by': [{'field': 'day', 'descending': true}]}, {'type': 'distinct', 'keys': ['order']}"
                        + UPSERT);
        run();
        expect("1,2,21", "2,1,15");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'mode': 'replace', 'replace_where': ['day']", "'mode': 'upsert', 'keys': ['day']"})
    void aGroupGetsTheRowsOfAllItsFiles(String mode) {
        project("", DAY_TOTALS + ", {'type': 'selectgt', 'field': 'units', 'value': 0}" + table(mode));
        file("a", "1,1,10");
        file("b", "2,2,20");
        run();
        file("c", "1,3,5");
        assertThat(run()).doesNotContain("b.csv");
        expect("1,15", "2,20");
        file("d", "2,4,-20");
        run();
        expect("1,15");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type': 'rownumber', 'field': 'n'}",
                "{'type': 'sql', 'query': 'SELECT *, sum(units) OVER () AS total FROM input'}",
                "{'type': 'window', 'function': 'row_number', 'field': 'n'}",
                "{'id': 'all', 'type': 'head', 'rows': 2}",
                "{'id': 'x', 'type': 'selectgt', 'field': 'units', 'value': 0}, {'id': 'y', 'type': 'addfield', 'field': 'f', 'value': 1}, {'type': 'append', 'tables': ['x']}",
                "{'id': 'x', 'type': 'selectgt', 'field': 'units', 'value': 0}, {'id': 'r', 'type': 'read', 'path': 'names.json'}, {'type': 'join', 'input': 'x', 'right': 'r', 'keys': ['order']}",
                "{'type': 'transform', 'code': 'import zlib\\ndef transform(input, metadata, args):\\n    input[`z`] = zlib.crc32(b`x`)\\n    return input'}"
            })
    void endsAsOneRunWouldWhateverTheSteps(String steps) throws IOException {
        box.file("names.json", "[{\"order\": 1, \"name\": \"A\"}, {\"order\": 3, \"name\": \"C\"}]");
        project("", ", " + steps + BY_DAY);
        file("a", "1,1,10");
        file("b", "2,2,20");
        run();
        file("c", "1,3,5");
        run();
        List<String> nightly = Outputs.table(box.path("shop.db"));
        Files.delete(box.path("shop.db"));
        assertThat(run()).contains("'shop.db' is gone");
        assertThat(nightly).isNotEmpty().isEqualTo(Outputs.table(box.path("shop.db")));
    }

    @Test
    void refusesOutputsThatWouldLoseOrRepeatRows() {
        file("a", "1,1,10");
        Map.of(
                        ", {'type': 'write', 'path': 'o.csv', 'partition_by': ['day'], 'existing': 'replace'}",
                        "only the rows of its new files",
                        table("'mode': 'replace'"),
                        "only the rows of its new files",
                        DAY_TOTALS + APPEND,
                        "combines rows",
                        ", {'id': 'x', 'type': 'cut', 'fields': ['day']}, {'id': 'r', 'type': 'read', 'path': 'in/a.csv'}, {'type': 'append', 'tables': ['x']}"
                                + APPEND,
                        "without 'only_new' again")
                .forEach((steps, problem) -> {
                    project("", steps);
                    assertThat(box.call("check").err()).contains(problem);
                    assertThat(box.call("run").code()).isEqualTo(2);
                });
        project("", ", {'type': 'write', 'path': 'o.csv'}");
        run();
        file("b", "2,2,20");
        run();
        run();
        assertThat(box.read("o.csv")).isEqualTo("day,order,units\n2026-03-02,2,20\n");
    }

    @Test
    void twoCopiesInOneNightCountOnce() {
        project("", APPEND);
        file("a", "1,1,10");
        file("a (1)", "1,1,10");
        assertThat(box.call("run").succeeds().err()).contains("has the same content as");
        run();
        expect("1,1,10");
    }

    @Test
    void anAppendGetsNoRowTwice() {
        project("", APPEND);
        file("a", "1,1,10");
        run();
        project("", APPEND + ", {'type': 'write', 'path': 'o.csv', 'existing': 'merge', 'keys': ['order']}");
        file("b", "2,2,20");
        run();
        expect("1,1,10", "2,2,20");
        assertThat(box.read("o.csv")).contains("1,10", "2,20");
        project("", APPEND.replace("shop.db", "./shop.db"));
        assertThat(question()).contains("no longer names");
        project("", APPEND);
        file("a", "1,1,11");
        assertThat(question()).contains("has changed since its rows were appended");
    }

    /** As if the process had died just after the commit of the outputs. */
    private void runWithoutSavingTheState() throws IOException {
        Path state = box.path("test.pintail-state");
        FileUtils.copyDirectory(state.toFile(), box.path("before").toFile());
        run();
        Files.move(state.resolve("taken"), state.resolve("taken-next"));
        FileUtils.copyDirectory(box.path("before").toFile(), state.toFile());
    }

    @Test
    void removesTheRowsOfAKilledRunsFileThatIsThenCorrected() throws IOException {
        project(", 'changed_files': 'replace'", BY_DAY);
        file("a", "1,1,10");
        run();
        file("a", "1,1,11");
        file("b", "9,2,20");
        runWithoutSavingTheState();
        file("a", "1,1,10");
        file("b", "2,2,20");
        run();
        expect("1,1,10", "2,2,20");
    }

    @Test
    void asksWhetherAKilledRunHasAppended() throws IOException {
        project("", APPEND);
        file("a", "1,1,10");
        run();
        file("b", "2,2,20");
        runWithoutSavingTheState();
        assertThat(question()).contains("'in/b.csv'", "taken-next");
        Files.move(
                box.path("test.pintail-state/taken-next"),
                box.path("test.pintail-state/taken"),
                StandardCopyOption.REPLACE_EXISTING);
        assertThat(run()).contains("No file is new");
        expect("1,1,10", "2,2,20");
    }

    @Test
    void otherParametersAskUnlessTheyNameAnotherOutput() {
        box.settings("\"parameters\": {\"shop\": \"shop\"}");
        project("", BY_DAY);
        file("a", "1,1,10");
        run();
        assertThat(question("--param", "shop=b")).contains("other parameters");
        project("", BY_DAY.replace("shop.db", "${shop}.db"));
        run("--param", "shop=b");
        assertThat(Outputs.table(box.path("b.db"))).hasSize(1);
        assertThat(run()).contains("No file is new");
    }

    @Test
    void aDroppedTableIsNotMadeAgainWithSomeOfItsRows() throws SQLException {
        project("", BY_DAY);
        file("a", "1,1,10");
        run();
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + box.path("shop.db"));
                Statement statement = connection.createStatement()) {
            statement.execute("DROP TABLE sales");
        }
        file("b", "2,2,20");
        assertThat(question()).contains("'sales' is gone", "pintail reset");
    }

    @Test
    void refusesRowsThatCannotBeFollowedToAnOutput() {
        file("a", "1,1,10");
        project(
                "",
                ", {'id': 'r', 'type': 'read', 'path': 'in/a.csv'}, {'type': 'if', 'condition': 'True', 'then': [{'type': 'append', 'tables': ['in']}]}"
                        + BY_DAY);
        assertThat(box.call("run").err()).contains("a step within another takes these rows");
    }

    @Test
    void oneRunAtATimeAndAResetStartsAfresh() throws IOException, InterruptedException {
        project("", BY_DAY);
        file("a", "1,1,10");
        run();
        StateFolder.Lock lock =
                StateFolder.of(ProjectDocument.open(box.path("test.pintail"))).lock();
        try (lock) {
            assertThat(box.call("run").code()).isEqualTo(3);
            assertThat(box.runInSmallProcess(Map.of()).err()).contains("Another run");
        }
        project("", ", {'type': 'convertx', 'field': 'units', 'expression': '{units} * 2'}" + BY_DAY);
        assertThat(run()).contains("The steps have changed");
        box.call("reset").succeeds();
        run();
        expect("1,1,20");
    }
}
