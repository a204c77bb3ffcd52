package dev.pintail.workspace.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import dev.pintail.sql.spark.Spark;
import dev.pintail.step.Tables;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An exported script meets next month's file: it reads it right, or it fails. In the tables, ~ is a line break. */
class ExportTest {
    private static final String WRITE = "{'type': 'write', 'path': 'result.json'}";
    private static final String PIVOT =
            "{'id': 'x\\n; DROP -- ${a}', 'type': 'convertnumbers', 'fields': ['value']}, {'type': 'recast'}, " + WRITE;

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder).file("a.csv", "id,variable,value\n1,a,1.50\n");
    }

    private void export(ScriptTarget engine, String steps) {
        sandbox.project(Tables.json(steps));
        engine.export(sandbox).succeeds();
    }

    private Sandbox.Call export(String target, String... more) {
        String script =
                sandbox.path(target.equals("spark") ? "spark.sql" : "test.sql").toString();
        return sandbox.call(
                "export",
                Stream.concat(Stream.of("--to", target, "-o", script), Stream.of(more))
                        .toArray(String[]::new));
    }

    /** The script's error, or "". */
    private String run(ScriptTarget engine, String output) throws IOException {
        FileUtils.deleteQuietly(sandbox.path(output).toFile());
        String error = engine.run(sandbox);
        if (error.isEmpty() && engine == ScriptTarget.SPARK) {
            Spark.joinParts(sandbox, output);
        }
        return error;
    }

    private void assertGivesWhatARunDoes(ScriptTarget engine, String output, String... arguments) throws IOException {
        assertThat(run(engine, output)).isEmpty();
        String exported = sandbox.read(output);
        sandbox.call("run", arguments).succeeds();
        assertThat(exported).isEqualTo(sandbox.read(output));
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void readsOtherRowsOfTheSameKind(ScriptTarget engine) throws IOException {
        sandbox.file("a.csv", "id,variable,value\n\"1,\n2\",a,(1.50)\n");
        export(engine, "{'type': 'read', 'path': 'a.csv'}, " + PIVOT.replace("result.json", "o.csv"));
        sandbox.file(
                "a.csv", "\ufeffid,variable,value\r\n\"2;\r\n\"\"ü#\",a,\"(1,200.50)\"\r\n\r\n,a,7\r\n=3,a,n/a\r\n");
        assertGivesWhatARunDoes(engine, "o.csv");
        assertThat(sandbox.read("o.csv")).contains("-1200.50");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void failsWhereWhatWasSettledNoLongerHolds(ScriptTarget engine) throws IOException {
        export(engine, "{'type': 'read', 'path': 'a.csv'}, " + PIVOT);
        for (String change : List.of(
                "value,variable,id~1,a,2|header",
                "id;variable;value~1;a;2|",
                "id,variable,value~1,a,1~2,a,1.2345678|a.csv, row 2: Column 'value': '1.2345678' is not a number",
                "id,variable,value~1,a,\"1,5\"|'1,5' is not a number",
                "id,variable,value~1,a,(1.50)|'(1.50)' is not a number",
                "id,variable,value~1,a,1~id,variable,value~2,a,2|header",
                "|header",
                "id,variable,value~1,b,1|no column for 'b'",
                "id,variable,value~1,a,1~2,a,2,3|",
                "id,variable,value~1,a,\"1~2,a,2~|",
                "id,variable,value~1,a,1~Summe,a,1|may be a total",
                "id,variable,value~1,a,1~2,a,2~3,,3|may be a total",
                "id,variable,value~1,a,1~North,Total,1~2,a,2|'North Total' may be a total",
                "id,variable,value~1,a,1~North total,a,1~2,a,2|may be a total",
                "id,variable,value~1,a,1~Total April,a,1|may be a total",
                "id,variable,value~1,a,1~All regions,a,1|may be a total",
                "id,variable,value~\",a,1~\",a,2|join two rows",
                "id,variable,value~1,a,1~---,---,---~2,a,2|empty cells",
                "id,variable,value~1,a,1~,,~2,a,2|empty cells",
                "id,variable,value~1,a,1~Made on Monday,,~2,a,2|footer")) {
            String[] parts = change.split("\\|", -1);
            sandbox.file("a.csv", parts[0].replace('~', '\n'));
            assertThat(run(engine, "result.json")).as(change).isNotEmpty().contains(parts[1]);
            assertThat(sandbox.path("result.json")).doesNotExist();
        }
        sandbox.file("a.csv", "id,variable,value\nKöln,a,1\n".getBytes(StandardCharsets.ISO_8859_1));
        assertThat(run(engine, "result.json")).containsIgnoringCase("utf-8");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void takesAPatternsLaterFilesInTheOrderOfTheirNames(ScriptTarget engine) throws IOException {
        sandbox.file("m/b.csv", "Report\nk,v,n\nb,2.50,x\nc,1.00,y\nTotal,3.50,\n");
        export(engine, """
                {'type': 'read', 'path': 'm', 'filename_field': 'from'}, {'type': 'convertnumbers', 'fields': ['v']},
                {'type': 'write', 'path': 'o.csv'}""");
        sandbox.file("m/README.txt", "x")
                .file("m/~$1.csv", "x")
                .file("m/old/3.csv", "k\n")
                .file("m/empty.csv", "")
                .file("m/c.CSV", "Report\nk,v,n\n" + "long,1.25,z\n".repeat(40) + "Total,50.00,\n")
                .file("m/a [1]+ 5%.csv", "Other\r\nk,v,n\r\na,7.00,z\r\n");
        assertGivesWhatARunDoes(engine, "o.csv");
        assertThat(sandbox.read("o.csv")).startsWith("k,v,n,from\na,7.00,z,m/a [1]+ 5%.csv\nb,2.50,x,m/b.csv\n");

        sandbox.file("m/d.csv", "\"Report\nk,v,n\nd,1,x\n");
        assertThat(run(engine, "o.csv")).contains("an open quote");
        Map.of(
                        "k,v,n\nd,1,x\ne,one,y\n", "m/d.csv, row 2: Column 'v': 'one'",
                        "k,n,v\nd,x,1\n", "m/d.csv: The header has changed",
                        "k,v,n\nd,1,x\nTotal,1,\ne,1,y\n", "m/d.csv: A row with 'Total' stands in another place")
                .forEach((rows, message) -> {
                    sandbox.file("m/d.csv", "Report\n" + rows);
                    assertThatCode(() -> assertThat(run(engine, "o.csv")).contains(message))
                            .doesNotThrowAnyException();
                });
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void leavesOutATotalAboveTheRows(ScriptTarget engine) throws IOException {
        sandbox.file("a.csv", "March\n\nk,v,w\nTotal,70,8\na,10,1\nb,20,2\nc,40,5\n");
        export(engine, "{'type': 'read', 'path': 'a.csv'}, {'type': 'write', 'path': 'o.csv'}");
        sandbox.file("a.csv", "April\n\nk,v,w\nTotal,9,12\nx,4,5\ny,5,7\n");
        assertGivesWhatARunDoes(engine, "o.csv");
        assertThat(sandbox.read("o.csv")).isEqualTo("k,v,w\nx,4,5\ny,5,7\n");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void takesMoreDecimalPlacesUnlessTheyAreSetOrSpelt(ScriptTarget engine) throws IOException {
        String convert = "{'type': 'read', 'path': 'a.csv'}, {'type': 'convertnumbers', 'fields': ['value']";
        String write = "}, {'type': 'write', 'path': 'o.csv'}";
        for (String more :
                List.of(", 'places': 2", "}, {'type': 'addfieldx', 'field': 'key', 'expression': 'str({value})'", "")) {
            sandbox.file("a.csv", "id,value\n1,1.50\n2,100.00\n");
            export(engine, convert + more + write);
            assertGivesWhatARunDoes(engine, "o.csv");
            sandbox.file("a.csv", "id,value\n1,1.50\n2,0.1255\n");
            assertThat(run(engine, "o.csv")).contains(more.isEmpty() ? "" : "'0.1255' is not a number");
        }
        assertThat(sandbox.read("o.csv")).isEqualTo("id,value\n1,1.50\n2,0.1255\n");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void jsonGetsNoZerosFromTheSparePlaces(ScriptTarget engine) throws IOException {
        sandbox.file("a.csv", "note,Cost (€)\nx,1.50\n");
        export(engine, """
                {'type': 'read', 'path': 'a.csv'}, {'type': 'convertnumbers', 'fields': ['Cost (€)']},
                {'type': 'write', 'path': 'o.ndjson'}""");
        sandbox.file("a.csv", "note,Cost (€)\n\"\"\"Cost (€)\"\":1.500000\",100\ny,\nz,123456789012.000100\n");
        assertThat(run(engine, "o.ndjson")).isEmpty();
        assertThat(sandbox.read("o.ndjson")).contains(":1.500000\",", ":100.00}", ":null}", ":123456789012.0001}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$1,234.50|($2.25)|-$3.00|4",
                "12.5%|-3%|0.25",
                "1.234,50 €|-7,25 €|3 €",
                "1 234,50|12,00-|+5,5",
                "CHF 1'200.50|CHF -3.00",
                "5.00 DR|200.00 CR|1,000.00 dr"
            })
    void readsTheSpellingsOfNumbersThatItSawInAFewLines(String values) throws IOException {
        sandbox.file("a.csv", "id;value\nx;" + values.replace("|", "\nx;") + "\ny;n/a\n");
        export(
                ScriptTarget.DUCKDB,
                "{'type': 'read', 'path': 'a.csv'}, {'type': 'convertnumbers', 'fields': ['value']"
                        + (values.contains("DR") ? ", 'debit': 'negative'" : "")
                        + "}, {'type': 'write', 'path': 'o.csv'}");
        assertThat(sandbox.read("test.sql")).contains("to_decimal(").hasSizeLessThan(6000);
        assertGivesWhatARunDoes(ScriptTarget.DUCKDB, "o.csv");
    }

    @Test
    void aScriptIsShortWhateverTheNumberOfFiles() throws IOException {
        FileUtils.copyDirectory(
                new File("sample-projects/campaign-spend/data"),
                sandbox.path("data").toFile());
        String project = Files.readString(Path.of("sample-projects/campaign-spend/campaign-spend.pintail"));
        sandbox.file("test.pintail", project);
        export("duckdb").succeeds();
        assertThat(sandbox.read("test.sql").lines())
                .hasSizeLessThanOrEqualTo(150)
                .allMatch(line -> line.length() <= 140);
        assertThat(Files.size(sandbox.path("test.sql"))).isLessThanOrEqualTo(9000);

        Set<String> scripts = new HashSet<>();
        sandbox.file("test.pintail", project.replace("data/ads.csv", "days/*.csv"));
        for (int day = 1; day <= 3; day++) {
            sandbox.file("days/" + day + ".csv", sandbox.read("data/ads.csv"));
            export("duckdb").succeeds();
            scripts.add(sandbox.read("test.sql"));
        }
        assertThat(scripts).hasSize(1);
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void longAndInvisibleTextsStayAsTheyAre(ScriptTarget engine) throws IOException {
        String text = "it's \\ a\u00a0b\u200b\t😀\"; -- ".repeat(40);
        sandbox.project(Tables.json("{'type': 'read', 'path': 'a.csv'}, ")
                + Json.oneLine(Map.of("type", "addfield", "field", "select", "value", text, "note", text))
                + Tables.json(", {'type': 'write', 'path': 'o.csv', 'encoding': 'utf-8-sig'}"));
        String target = engine == ScriptTarget.SPARK ? "spark" : "duckdb";
        export(target).succeeds();
        assertThat(sandbox.read(engine == ScriptTarget.SPARK ? "spark.sql" : "test.sql")
                        .lines())
                .allMatch(line -> line.length() <= 140)
                .noneMatch(line -> line.matches(".*[\\p{Cc}\\p{Cf}\u00a0].*"));
        assertGivesWhatARunDoes(engine, "o.csv");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void failsAtANewFileWhereTheFilesDiffer(ScriptTarget engine) throws IOException {
        sandbox.file("m/1.csv", "Title\nk,v\na,1\n").file("m/2.CSV", "k,v\nb,2\n");
        export(engine, "{'type': 'read', 'path': 'm', 'filename_field': 'from'}, {'type': 'write', 'path': 'o.tsv'}");
        sandbox.file("m/README.txt", "x")
                .file("m/~$1.csv", "x")
                .file("m/old/3.csv", "k\n")
                .file("m/notes.md", "x");
        assertGivesWhatARunDoes(engine, "o.tsv");
        sandbox.file("m/3.csv", "k,v\nc,3\n");
        assertThat(run(engine, "o.tsv")).contains("new file '3.csv'");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void parquetMustKeepItsTypes(ScriptTarget engine) throws IOException {
        String typed =
                "{'type': 'addfieldx', 'field': 'at', 'expression': 'datetime.datetime(2026, 3, 1, 9)'}, {'type': 'write', 'path': 'a.parquet'}";
        sandbox.rows("k, v\n\"a\", 1\n", Tables.json(typed));
        export(engine, "{'type': 'read', 'path': 'a.parquet'}, {'type': 'write', 'path': 'o.csv'}");
        assertGivesWhatARunDoes(engine, "o.csv");
        sandbox.rows("k, v\n\"a\", 1.5\n", Tables.json(typed));
        assertThat(run(engine, "o.csv")).contains("types have changed");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void aCheckActsOnRowsThatAreDroppedLater(ScriptTarget engine) throws IOException {
        export(engine, """
                {'type': 'read', 'path': 'a.csv'}, {'id': 'n', 'type': 'convertnumbers', 'fields': ['value']},
                {'type': 'selecteq', 'field': 'id', 'value': '1'}, {'type': 'head', 'rows': 1}, {'type': 'cut', 'fields': ['id']},""" + WRITE);
        sandbox.file("a.csv", "id,variable,value\n1,a,1\n2,a,twelve\n");
        assertThat(run(engine, "result.json")).contains("step 'n'", "'twelve' is not a number");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void keepsTheOrderOfManyRowsThroughAJoin(ScriptTarget engine) throws IOException {
        sandbox.lines("big.csv", "i,id", 20_000, row -> row + "," + row * 7919 % 3);
        export(engine, """
                {'id': 'a', 'type': 'read', 'path': 'a.csv'}, {'type': 'read', 'path': 'big.csv'}, {'type': 'join', 'right': 'a', 'keys': ['id']},
                {'type': 'sort', 'by': [{'field': 'id', 'descending': true}]}, {'type': 'head', 'rows': 15000},
                {'type': 'filldown', 'fields': ['value']}, {'type': 'write', 'path': 'o.csv'}""");
        assertGivesWhatARunDoes(engine, "o.csv");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void eachRunHasAnIdOfItsOwn(ScriptTarget engine) throws IOException {
        export(
                engine,
                "{'type': 'read', 'path': 'a.csv'}, {'type': 'set_meta', 'key': 'mine', 'expression': 'meta[\\'run_id\\'] + meta[\\'run_time\\']'}, "
                                .replace("\\'", "\\\"")
                        + "{'type': 'metaaddfield', 'field': 'run', 'metaname': 'mine'}, " + WRITE);
        Set<Object> ids = new HashSet<>();
        for (int i = 0; i < 2; i++) {
            assertThat(run(engine, "result.json")).isEmpty();
            ids.add(sandbox.resultRecords().get(0).get("run"));
        }
        assertThat(ids)
                .hasSize(2)
                .allMatch(id -> id.toString().matches("\\d{8}T\\d{6}-\\p{XDigit}{6}[-\\d]{10}T[:\\d]{8}Z"));
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "OLDEST_DUCKDB"})
    void aParameterMayAddFoldersToAnOutput(ScriptTarget engine) {
        sandbox.settings("\"parameters\": "
                + Json.oneLine(Map.of("data", sandbox.path("").toString(), "day", "today")));
        export(engine, "{'type': 'read', 'path': 'a.csv'}, {'type': 'write', 'path': '${data}/out/${day}.csv'}");
        sandbox.file("test.sql", sandbox.read("test.sql").replace("'today'", "'2026/03/01'"));
        assertThat(engine.run(sandbox)).isEmpty();
        assertThat(sandbox.read("out/2026/03/01.csv")).isEqualTo(sandbox.read("a.csv"));
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "OLDEST_DUCKDB"})
    void parametersAreVariablesAtTheTop(ScriptTarget engine) throws IOException {
        sandbox.file("ads-03.csv", "Day,n\n2026-03-01,1\n")
                .file("ads-04.csv", "Day,n\n2026-04-01,1\n2026-04-09,5\n2026-04-10,7\n");
        sandbox.settings("\"parameters\": "
                + Json.oneLine(Map.of(
                        "data",
                        sandbox.path("").toString(),
                        "month",
                        "03",
                        "from",
                        "2026-03-01",
                        "least",
                        1,
                        "rows",
                        9,
                        "who",
                        "it's")));
        export(engine, """
                {'type': 'read', 'path': '${data}/ads-${month}.csv'}, {'type': 'convertdates', 'fields': ['Day']}, {'type': 'convertnumbers', 'fields': ['n']},
                {'type': 'selectge', 'field': 'Day', 'value': '${from}'}, {'type': 'selectge', 'field': 'n', 'value': '${least}'}, {'type': 'head', 'rows': '${rows}'},
                {'type': 'addfieldx', 'field': 'tag', 'expression': '\\"${who}: \\" + meta[\\"month\\"] + meta[\\"source_path\\"][-6:]'},
                {'type': 'write', 'path': '${data}/out/${month}/o.csv'}""");
        String script = sandbox.read("test.sql");
        sandbox.file(
                "test.sql",
                script.replace("\"month\" = '03'", "\"month\" = '04'")
                        .replace("\"from\" = '2026-03-01'", "\"from\" = '2026-04-02'")
                        .replace("\"least\" = 1", "\"least\" = 6")
                        .replace("\"who\" = 'it''s'", "\"who\" = '''; --'"));
        assertGivesWhatARunDoes(
                engine,
                "out/04/o.csv",
                "--param",
                "month=04",
                "--param",
                "from=2026-04-02",
                "--param",
                "least=6",
                "--param",
                "who='; --");
        assertThat(sandbox.read("out/04/o.csv")).isEqualTo("Day,n,tag\n2026-04-10,7,'; --: 0404.csv\n");
        Map.of(
                        "\"rows\" = 8",
                        "'rows' was fixed",
                        "\"least\" = 1.5",
                        "'least' must be",
                        "\"month\" = '*'",
                        "cannot be used",
                        "\"from\" = 'March'",
                        "is no date")
                .forEach((setting, message) -> {
                    sandbox.file("test.sql", script.replaceFirst(setting.split(" ", -1)[0] + " = .*;", setting + ";"));
                    assertThatThrownBy(sandbox::runScript).hasMessageContaining(message);
                });
    }

    @Test
    void aScriptHasASectionForEachStepWithTheUsersNames() {
        export(ScriptTarget.DUCKDB, """
                {'id': 'in', 'type': 'read', 'path': 'a.csv'}, {'id': 'named', 'type': 'rename', 'names': {'value': 'Cost (€)'}, 'note': 'As finance says.'},
                {'id': 'loud', 'type': 'convertx', 'field': 'id', 'expression': 'str({id}) * 2'},""" + WRITE);
        assertThat(sandbox.read("test.sql"))
                .containsSubsequence(
                        "-- in: Read a.csv",
                        "VIEW \"in\"",
                        "-- named: ",
                        "-- As finance says.",
                        "VIEW named",
                        "\"value\" AS \"Cost (€)\"",
                        "-- loud: ",
                        "expression: str({id}) * 2",
                        "AS id");
    }

    @Test
    void titleLinesThatAStepUsesMustStay() throws IOException {
        sandbox.file("a.csv", "March\n\nk,v\na,1\n");
        export(
                ScriptTarget.DUCKDB,
                "{'type': 'read', 'path': 'a.csv'}, {'type': 'metaaddfield', 'field': 't', 'metaname': 'title_lines'}, {'type': 'metaaddfield', 'field': 'c', 'metaname': 'created'}, "
                        + WRITE);
        Files.setLastModifiedTime(sandbox.path("a.csv"), FileTime.fromMillis(86_400_000));
        assertGivesWhatARunDoes(ScriptTarget.DUCKDB, "result.json");
        sandbox.file("a.csv", "April\n\nk,v\na,1\n");
        assertThat(run(ScriptTarget.DUCKDB, "result.json")).contains("title lines");
        assertThat(export("spark").err()).contains("title lines", "--to duckdb");
    }

    @Test
    void refusesWhatAScriptCannotDoByName() throws SQLException {
        String rejects = Sandbox.afterReading(
                "a.csv",
                Tables.json(
                        "{'id': 'n', 'type': 'convertnumbers', 'fields': ['variable']}, {'type': 'cut', 'input': 'n.rejects', 'fields': "));
        sandbox.run(rejects + "[\"line\"]}").succeeds();
        assertThat(sandbox.export().err()).contains("step 'n'", "line numbers", "--to bundle");
        assertThat(export("spark").err()).contains("step 'n'", "--to bundle").doesNotContain("--to duckdb");
        String withoutLines = sandbox.rows(rejects + "[\"variable\", \"reason\", \"file\"]}");
        sandbox.file("result.json", "").export().succeeds();
        sandbox.runScript();
        assertThat(sandbox.result()).isEqualTo(withoutLines);
        sandbox.run(
                        Sandbox.afterReading(
                                "a.csv",
                                "{\"id\": \"when\", \"type\": \"if\", \"condition\": \"datetime.date.today().year > 2000\", \"action\": \"raise\"}"))
                .succeeds();
        assertThat(sandbox.export().err()).contains("step 'when'", "in advance");
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "bundle"})
    void verifyingComparesAndWritesNoOutput(String target) {
        String outputs = target.equals("bundle")
                ? "{'type': 'write', 'path': 'o.xlsx'}, {'type': 'writedb', 'url': 'jdbc:sqlite:o.db', 'table': 't'}, "
                : "";
        sandbox.project(Tables.json(
                "{'type': 'read', 'path': 'a.csv'}, {'type': 'write', 'path': 'o.parquet'}, {'type': 'write', 'path': 'o.csv.gz'}, "
                        + outputs + WRITE));
        assertThat(export(target, "--verify").succeeds().err())
                .contains("Verified o.parquet: the same 1 row", "Verified result.json");
        assertThat(sandbox.path("").toFile().list()).containsExactlyInAnyOrder("a.csv", "test.pintail", "test.sql");
        FileUtils.deleteQuietly(sandbox.path("test.sql").toFile());

        sandbox.project(Tables.json(
                "{'type': 'read', 'path': 'a.csv'}, {'type': 'addfieldx', 'field': 'at', 'expression': 'datetime.datetime.now()'}, "
                        + WRITE));
        Sandbox.Call call = export(target, "--verify");
        assertThat(call.code()).isEqualTo(1);
        assertThat(call.err()).contains("does not give what a run gives", "'result.json'");
        assertThat(sandbox.path("test.sql")).doesNotExist();
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void theSamplesGiveWhatARunGives(ScriptTarget engine) throws IOException {
        for (File sample : new File("sample-projects").listFiles(File::isDirectory)) {
            sandbox = new Sandbox(sandbox.path("").resolve(sample.getName()));
            FileUtils.copyDirectory(
                    sample, sandbox.path("").toFile(), file -> !file.getName().equals("out"));
            Files.move(sandbox.path(sample.getName() + ".pintail"), sandbox.path("test.pintail"));
            Sandbox.Call exported = export(engine == ScriptTarget.SPARK ? "spark" : "duckdb");
            if (sample.getName().equals("profile-migration")) {
                assertThat(exported.err()).contains("--to bundle");
                continue;
            }
            sandbox.call("run").succeeds();
            Files.move(sandbox.path("out"), sandbox.path("expected"));
            List<String> names = List.of(sandbox.path("expected").toFile().list());
            assertThat(run(engine, "out/" + names.get(0))).isEmpty();
            for (String name : names) {
                String found = Files.isDirectory(sandbox.path("out/" + name))
                        ? Spark.joinParts(sandbox, "out/" + name)
                        : sandbox.read("out/" + name);
                assertThat(found).isEqualTo(sandbox.read("expected/" + name));
            }
        }
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void takesAPatternsLaterJsonFiles(ScriptTarget engine) throws IOException {
        sandbox.file("m/b.ndjson", "{\"k\": \"b\", \"v\": 2, \"note\": \"x\"}\n{\"k\": \"c\", \"v\": 3}\n");
        export(
                engine,
                "{'type': 'read', 'path': 'm/*.ndjson', 'filename_field': 'from'}, {'type': 'write', 'path': 'o.csv'}");
        sandbox.file("m/a.ndjson", "{\"k\": \"a\", \"v\": 1, \"note\": null}\n");
        assertGivesWhatARunDoes(engine, "o.csv");
        assertThat(sandbox.read("o.csv"))
                .isEqualTo("k,v,note,from\na,1,,m/a.ndjson\nb,2,x,m/b.ndjson\nc,3,,m/b.ndjson\n");

        sandbox.file("m/c.ndjson", "{\"k\": \"d\"}\n");
        assertThat(run(engine, "o.csv")).contains("m/c.ndjson lacks a key");
        sandbox.file("m/c.ndjson", "{\"k\": \"d\", \"v\": 4, \"w\": 5}\n");
        assertThat(run(engine, "o.csv")).contains("m/c.ndjson", "Export the project again");
        sandbox.file("m/c.ndjson", "{\"k\": \"d\", \"v\": 4, \"v\": 5}\n");
        assertThat(run(engine, "o.csv")).contains("m/c.ndjson", "Export the project again");
        sandbox.file("m/c.ndjson", "{\"k\": \"d\", \"v\": 4.5}\n");
        assertThat(run(engine, "o.csv")).contains("m/c.ndjson", "Export the project again");
    }

    @Test
    void refusesAPatternWithAFileThatAnOlderSparkWouldHide() {
        sandbox.file("m/_a.csv", "k,v\na,1\n")
                .file("m/b.csv", "k,v\nb,2\n")
                .project(Tables.json("{'type': 'read', 'path': 'm/*.csv'}, {'type': 'write', 'path': 'o.csv'}"));
        assertThat(export("spark").err()).contains("underscore", "--to duckdb");
        assertThat(sandbox.path("spark.sql")).doesNotExist();
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void seesALaterFileWhoseNameStartsWithAnUnderscore(ScriptTarget engine) throws IOException {
        String steps = "{'type': 'read', 'path': 'm'}, {'type': 'write', 'path': 'o.csv'}";
        sandbox.file("m/b.csv", "k,v\nb,2\n");
        export(engine, steps);
        sandbox.file("m/.hidden.csv", "k,v\nx,9\n").file("m/_SUCCESS", "");
        assertGivesWhatARunDoes(engine, "o.csv");
        sandbox.file("m/_late.csv", "k,v\na,1\n");
        if (engine == ScriptTarget.SPARK) {
            assertThat(run(engine, "o.csv")).contains("m/_late.csv");
        } else {
            assertGivesWhatARunDoes(engine, "o.csv");
            assertThat(sandbox.read("o.csv")).isEqualTo("k,v\na,1\nb,2\n");
        }

        // Files of different forms are named one by one, so a new one stops the script.
        Files.delete(sandbox.path("m/_late.csv"));
        sandbox.file("m/c.csv", "k;w\nc;3\n");
        export(engine, steps);
        assertThat(run(engine, "o.csv")).isEmpty();
        sandbox.file("m/_late.csv", "k,v\na,1\n");
        assertThat(run(engine, "o.csv")).contains("_late.csv");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void takesAPatternsLaterParquetFilesUnlessItIsSpark(ScriptTarget engine) throws IOException {
        sandbox.rows("k, v\n\"b\", 2\n", Tables.json("{'type': 'write', 'path': 'm/b.parquet'}"));
        sandbox.rows("k, v\n\"a\", 1\n\"z\", 0\n", Tables.json("{'type': 'write', 'path': 'a.parquet'}"));
        sandbox.rows("k, v\n\"c\", 1.5\n", Tables.json("{'type': 'write', 'path': 'c.parquet'}"));
        export(engine, "{'type': 'read', 'path': 'm'}, {'type': 'write', 'path': 'o.csv'}");
        Files.move(sandbox.path("a.parquet"), sandbox.path("m/a.parquet"));
        if (engine == ScriptTarget.SPARK) {
            assertThat(run(engine, "o.csv")).contains("new file 'a.parquet'");
            return;
        }
        assertGivesWhatARunDoes(engine, "o.csv");
        assertThat(sandbox.read("o.csv")).isEqualTo("k,v\na,1\nz,0\nb,2\n");
        Files.move(sandbox.path("c.parquet"), sandbox.path("m/c.parquet"));
        assertThat(run(engine, "o.csv")).contains("c.parquet", "differ in their columns or types");
    }
}
