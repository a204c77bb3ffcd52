package dev.pintail.workspace.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import dev.pintail.step.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A script reads the files that a run would read, and replaces none that a run would keep. */
class ScriptFilesTest {
    private static final String ROWS = "k,v\na,1\nb,2\n";

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder).file("in/a.csv", ROWS);
    }

    private Sandbox.Call export(ScriptTarget engine, String steps) {
        sandbox.project(Tables.json(steps));
        return engine.export(sandbox);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            in        | 'in/all.csv'                                         | true
            **/*.csv  | 'out/all.CSV'                                        | true
            in/*.csv  | 'in/../in/all.csv', 'partition_by': ['k']            | true
            **/*.csv  | 'all.csv', 'partition_by': ['k'], 'layout': 'hive'   | true
            in/*.csv  | 'in/all.csv', 'partition_by': ['k'], 'layout': 'hive'| false
            in/a*.csv | 'in/total.csv'                                       | false
            in        | 'in/out/all.csv'                                     | false
            """)
    void refusesAnOutputThatItsNextRunWouldRead(String pattern, String output, boolean refused) {
        Sandbox.Call call = export(
                ScriptTarget.DUCKDB,
                "{'type': 'read', 'path': '" + pattern + "'}, {'type': 'write', 'path': " + output + "}");
        assertThat(call.code()).as(call.err()).isEqualTo(refused ? 2 : 0);
        assertThat(call.err().contains("would be read by step 'read'")).isEqualTo(refused);
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "OLDEST_DUCKDB"})
    void stopsBeforeAParameterLeadsToAnInputOrAnotherOutput(ScriptTarget engine) throws IOException {
        Files.createSymbolicLink(sandbox.path("link"), sandbox.path("in"));
        String root = sandbox.file("m.csv", "match,value\na,a\n").path("").toString();
        sandbox.settings("\"parameters\": " + Json.oneLine(Map.of("to", "out", "name", "b")));
        for (String input : new String[] {root + "/in/a.csv", "in/*.csv"}) {
            export(engine, """
                            {'type': 'read', 'path': 'INPUT'}, {'type': 'head', 'rows': 1},
                            {'type': 'map', 'source': 'k', 'field': 'k', 'table': 'ROOT/m.csv'},
                            {'type': 'write', 'path': 'ROOT/${to}/a.csv'}, {'type': 'write', 'path': 'ROOT/out/${name}.csv'}""".replace("ROOT", root).replace("INPUT", input)).succeeds();
            String script = sandbox.read("test.sql");
            sandbox.file("out/a.csv", "earlier");
            Map.of(
                            "\"to\" = 'in'", "overwrite its input",
                            "\"to\" = './in'", "overwrite its input",
                            "\"to\" = 'out\\..\\in'", "overwrite its input",
                            "\"to\" = 'new/../in'", "overwrite its input",
                            "\"name\" = '../m'", "overwrite its input",
                            "\"name\" = 'tmp_a'", "two steps would write",
                            "\"to\" = 'link'", "overwrite its input",
                            "\"name\" = './a'", "two steps would write",
                            "\"name\" = 'a[1]'", "its name has * ? or [")
                    .forEach((setting, message) -> {
                        String line = script.lines()
                                .filter(each -> each.startsWith("SET VARIABLE " + setting.split(" ", -1)[0]))
                                .findFirst()
                                .orElseThrow();
                        sandbox.file("test.sql", script.replace(line, "SET VARIABLE " + setting + ";"));
                        assertThat(engine.run(sandbox)).as(setting).contains(message);
                        assertThat(sandbox.read("in/a.csv")).isEqualTo(ROWS);
                        assertThat(sandbox.read("out/a.csv")).isEqualTo("earlier");
                    });
            assertThat(engine.run(sandbox.file("test.sql", script))).isEmpty();
            assertThat(sandbox.read("out/a.csv")).isEqualTo("k,v\na,1\n");
        }
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void neverTakesASubfolderOrNothingForTheFolder(ScriptTarget engine) throws IOException {
        for (Map.Entry<String, String> form : Map.of(
                        "csv", ROWS, "ndjson", "{\"k\": \"a\", \"v\": 1}\n{\"k\": \"b\", \"v\": 2}\n")
                .entrySet()) {
            String folder = form.getKey();
            sandbox.file(folder + "/a." + folder, form.getValue());
            export(engine, "{'type': 'read', 'path': '" + folder + "'}, {'type': 'write', 'path': 'o.csv'}")
                    .succeeds();
            sandbox.file(folder + "/old/b." + folder, form.getValue());
            assertThat(engine.run(sandbox)).isEmpty();
            assertThat(engine.read(sandbox, "o.csv")).isEqualTo(ROWS);

            Files.move(sandbox.path(folder + "/old"), sandbox.path(folder + "/day=1"));
            assertThat(engine.run(sandbox)).matches(engine == ScriptTarget.SPARK ? ".*has a subfolder with =.*" : "");
            assertThat(sandbox.read("o.csv")).isEqualTo(ROWS);

            Files.move(sandbox.path(folder + "/day=1"), sandbox.path(folder + "/old"));
            Files.delete(sandbox.path(folder + "/a." + folder));
            assertThat(engine.run(sandbox)).contains("No file matches.");
            Files.delete(sandbox.path("o.csv"));
        }
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void stopsAtARowThatOnlyStartsLikeTheTotal(ScriptTarget engine) {
        sandbox.file("in/a.csv", "firm,kind,v\na,Oil,10\nb,Gas,25\nc,Gas,7\nTotal,,42\n");
        export(engine, "{'type': 'read', 'path': 'in'}, {'type': 'write', 'path': 'o.csv'}")
                .succeeds();
        sandbox.file("in/b.csv", "firm,kind,v\na,Oil,11\nb,Gas,27\nc,Gas,3\nTotal,Gas,2\n");
        assertThat(engine.run(sandbox)).contains("in/b.csv", "'Total Gas' may be a total");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void neverKeepsTheQuotesThatFollowASpace(ScriptTarget engine) throws IOException {
        export(engine, "{'type': 'read', 'path': 'in'}, {'type': 'write', 'path': 'o.csv'}")
                .succeeds();
        String indented = "k,v\na,\"[\n  \"\"x\"\"]\"\n";
        assertThat(engine.run(sandbox.file("in/a.csv", indented))).isEmpty();
        assertThat(engine.read(sandbox, "o.csv")).isEqualTo(indented);

        sandbox.file("in/a.csv", "k,v\na, \"1\"\nb,2\n");
        if (engine == ScriptTarget.SPARK) {
            assertThat(engine.run(sandbox)).contains("a.csv has a space before a quote");
        } else {
            assertThat(engine.run(sandbox)).isEmpty();
            assertThat(engine.read(sandbox, "o.csv")).isEqualTo(ROWS);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "OLDEST_DUCKDB"})
    void leavesAFileThatHasTheNameUnderWhichDuckDbWrites(ScriptTarget engine) {
        export(engine, "{'type': 'read', 'path': 'in'}, {'type': 'write', 'path': 'o.csv'}")
                .succeeds();
        sandbox.file("in/b.csv", "v,k\n1,a\n");
        assertThat(engine.run(sandbox)).contains("header has changed");
        assertThat(engine.run(sandbox.file("in/b.csv", ROWS))).isEmpty();
        assertThat(engine.run(sandbox.file("tmp_o.csv", "mine"))).contains("would replace", "tmp_o.csv");
        assertThat(sandbox.read("tmp_o.csv")).isEqualTo("mine");
    }

    @ParameterizedTest
    @CsvSource({"o.csv/a.csv, a.csv", "in/a.csv, notes.md"})
    void refusesToLetSparkEmptyAFolderOfOtherFiles(String input, String lost) {
        sandbox.file("o.csv/" + lost, ROWS).file("o.csv/part-0.txt", ROWS).file("o.csv/_SUCCESS", "");
        assertThat(export(
                                ScriptTarget.SPARK,
                                "{'type': 'read', 'path': '" + input + "'}, {'type': 'write', 'path': 'o.csv'}")
                        .err())
                .contains("'" + lost + "' would be lost");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void writesNoPartsOfNoRowsUnlessEarlierOnesAreThere(ScriptTarget engine) throws IOException {
        export(engine, """
                {'type': 'read', 'path': 'in'}, {'type': 'write', 'path': 'all.csv'}, {'type': 'selecteq', 'field': 'k', 'value': 'z'},
                {'type': 'write', 'path': '%s', 'partition_by': ['k'], 'existing': 'replace'}""".formatted(sandbox.path("z.csv"))).succeeds();
        assertThat(engine.run(sandbox)).isEmpty();
        assertThat(engine.read(sandbox, "all.csv")).isEqualTo(ROWS);
        assertThat(engine.run(sandbox.file("z-z.csv", ROWS))).contains("of an earlier run", "z-z.csv");
    }

    @ParameterizedTest
    @MethodSource(ScriptTarget.AVAILABLE)
    void joinsJsonBothWays(ScriptTarget engine) throws IOException {
        sandbox.file("b.ndjson", "{\"k\": \"c\", \"w\": 5}\n{\"k\": \"a\", \"w\": 7}\n");
        export(engine, """
                {'id': 'b', 'type': 'read', 'path': 'b.ndjson'}, {'type': 'read', 'path': 'in/a.csv'},
                {'type': 'join', 'right': 'b', 'keys': ['k'], 'how': 'outer'}, {'type': 'convertnumbers', 'fields': ['v']},
                {'type': 'write', 'path': 'o.csv'}""").succeeds();
        assertThat(engine.run(sandbox)).isEmpty();
        assertThat(engine.read(sandbox, "o.csv")).isEqualTo("k,v,w\na,1,7\nb,2,\nc,,5\n");
    }
}
