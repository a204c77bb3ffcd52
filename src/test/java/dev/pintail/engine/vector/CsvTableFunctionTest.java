package dev.pintail.engine.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.format.csv.AwkwardText;
import dev.pintail.step.Tables;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A run reads and writes a large file by itself, and a script leaves both to DuckDB. The bytes must be the same. */
class CsvTableFunctionTest {
    private static final int ROWS = 90_000;

    @TempDir
    Path folder;

    private Sandbox project(String text, String steps, String options) {
        Sandbox sandbox = new Sandbox(folder).file("a.csv", text);
        sandbox.project(Tables.json("{'type': 'read', 'path': 'a.csv'}, " + steps + "{'type': 'write', 'path': 'o.csv'"
                        + options + "}")
                .replace('`', '\''));
        return sandbox;
    }

    private static void writesAsAScriptDoes(Sandbox sandbox) throws SQLException {
        sandbox.call("run").succeeds();
        List<String> run = sandbox.read("o.csv").lines().toList();
        long size = sandbox.read("o.csv").length();
        sandbox.file("o.csv", "").export().succeeds();
        sandbox.runScript();
        List<String> script = sandbox.read("o.csv").lines().toList();

        for (int line = 0; line < Math.min(run.size(), script.size()); line++) {
            assertThat(run.get(line)).isEqualTo(script.get(line));
        }
        assertThat(sandbox.read("o.csv").length()).isEqualTo(size);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{'type': 'cut', 'fields': ['b']}, ",
                "{'type': 'select', 'where': '{id}[-3:] == `007` or {id}[:2] == `41`'}, ",
                "{'type': 'select', 'where': '{id} == `none`'}, ",
                "{'type': 'melt', 'fields': ['a', 'b']}, ",
                "{'type': 'convertnumbers', 'fields': ['id']}, {'type': 'addfieldx', 'field': 'x', 'expression': '[{id} / 7, 1e30]'},"
                        + " {'type': 'addfieldx', 'field': 'y', 'expression': '{id} / 3 if {id} % 3 else None'},"
                        + " {'type': 'addfieldx', 'field': 'z', 'expression': '{id} > 9'},"
                        + " {'type': 'addfieldx', 'field': 't', 'expression': 'datetime.datetime(2026, 1, 1) + datetime.timedelta(seconds={id})'}, ",
                "{'type': 'sort', 'by': [{'field': 'key'}]}, ",
                "{'type': 'convertnumbers', 'fields': ['id']}, {'type': 'sort', 'by': [{'field': 'a', 'descending': true}]}, ",
                "{'type': 'distinct', 'keys': ['a']}, ",
                "{'type': 'aggregate', 'keys': ['key'], 'rules': [{'field': 'a', 'function': 'first'}, {'field': 'b', 'function': 'last'}]}, ",
                "{'type': 'filldown', 'fields': ['a']}, ",
                "{'type': 'head', 'rows': 70000}, "
            })
    void keepsEveryCellAndTheOrder(String steps) throws SQLException {
        writesAsAScriptDoes(project(new AwkwardText(steps.length(), ',').file(ROWS, "\n"), steps, ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ", 'delimiter': ';'",
                ", 'delimiter': '\\t', 'encoding': 'utf-8-sig'",
                ", 'delimiter': '7', 'formulas': 'keep'"
            })
    void followsTheOutputsOptions(String options) throws SQLException {
        writesAsAScriptDoes(project(new AwkwardText(5, ';').file(ROWS, "\r\n"), "", options));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{'type': 'cut', 'fields': ['b', 'id', 'key']}, ",
                "{'type': 'addfieldx', 'field': 'again', 'expression': '{a}'}, {'type': 'convertx', 'field': 'key', 'expression': '{b}[:9]'}, ",
                "{'type': 'select', 'where': '`e` in {a}'}, {'type': 'melt', 'fields': ['key', 'b']}, "
            })
    void copiesTheCellsThatNoStepChanges(String steps) throws SQLException {
        String lineEnd = steps.contains("again") ? "\r\n" : "\n";
        writesAsAScriptDoes(
                project(new AwkwardText(steps.length(), ',').file(ROWS, lineEnd), steps, ", 'formulas': 'keep'"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "=1,k,a,b|'=1,k,a,b",
                "1,k,-A1(2),b|1,k,'-A1(2),b",
                "1,k,a,@b!|1,k,a,'@b!",
                "1,\"k\",a,\"=b\"|1,k,a,'=b",
                "=1,=2,\"=a,b\",b|'=1,'=2,\"'=a,b\",b",
                "1,-2,,(#)|1,-2,,\"(#)\""
            })
    void guardsALateFormulaInACellThatIsCopied(String line, String written) {
        Sandbox sandbox = project("", "", "")
                .lines("a.csv", "id,key,a,b", ROWS, i -> i == 80_000 ? line : i + ",key,some text,some more text");
        assertThat(sandbox.call("run").succeeds().err().contains("1 row had text"))
                .isEqualTo(written.contains("'"));
        assertThat(sandbox.read("o.csv").lines().skip(80_001).findFirst()).contains(written);
    }

    @Test
    void sharesRowsOutAmongPartsInTheirOrder() {
        int rows = 300_000;
        IntFunction<String> line = i -> i + "," + List.of("b", "", "a", "B").get(i * 7 % 11 % 4) + ",some text";
        Sandbox sandbox = project("", "", ", 'partition_by': ['key'], 'batch_rows': 50000")
                .lines("a.csv", "id,key,a", rows, line);
        sandbox.call("run").succeeds();
        List<String> expected = IntStream.range(0, rows)
                .mapToObj(line)
                .filter(each -> each.contains(",a,"))
                .toList();
        assertThat(sandbox.read("o-a-0001.csv").lines().skip(1).toList().equals(expected.subList(0, 50_000)))
                .isTrue();
        assertThat(sandbox.read("o-a-0002.csv")
                        .lines()
                        .skip(1)
                        .toList()
                        .equals(expected.subList(50_000, expected.size())))
                .isTrue();
    }

    @Test
    void takesAChainThatIsStoredOnTheWay() throws SQLException {
        String step = "{'type': 'convertx', 'field': 'key', 'expression': '{key}[1:] + {key}[:1]'}, ";

        writesAsAScriptDoes(project(new AwkwardText(6, ',').file(ROWS, "\n"), step.repeat(110), ""));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1,k,a,b,c,d|line 80002", "1,k,\"a,b|line 80002"})
    void namesTheLineOfALateFaultAndWritesNothing(String line, String message) {
        Sandbox sandbox = project("", "", "")
                .lines("a.csv", "id,key,a,b", ROWS, i -> i == 80_000 ? line : i + ",key,some text,some more text");

        Sandbox.Call call = sandbox.call("run");

        assertThat(call.code()).isEqualTo(1);
        assertThat(call.err()).contains(message);
        assertThat(sandbox.path("o.csv")).doesNotExist();
    }

    @Test
    void findsALateLetterOfAnotherEncodingInAColumnThatIsNotUsed() {
        String rows = "1,key,some text,some more text\n".repeat(ROWS);
        Sandbox sandbox = project("", "{'type': 'cut', 'fields': ['id', 'key']}, ", "")
                .file("a.csv", ("id,key,a,b\n" + rows + "2,k,Müller,b\n").getBytes(StandardCharsets.ISO_8859_1));

        assertThat(sandbox.call("run").succeeds().err()).contains("windows-1252", "90,001 rows");
    }

    @ParameterizedTest
    @CsvSource({"windows-1252, windows-1252", "x-UTF-16LE-BOM, UTF-16LE"})
    void readsALargeFileInAnotherEncodingAsOneInUtf8(String encoding, String told) {
        String text = "id,name,city\r\n"
                + IntStream.range(0, ROWS)
                        .mapToObj(i -> i + ",\"Müller, " + i % 7 + "\",Köln\r\n")
                        .collect(Collectors.joining());
        Sandbox sandbox = project(text, "{'type': 'convertnumbers', 'fields': ['id']}, ", "");
        sandbox.call("run").succeeds();
        String expected = sandbox.read("o.csv");

        Sandbox.Call call = sandbox.file("a.csv", text.getBytes(Charset.forName(encoding)))
                .call("run")
                .succeeds();

        assertThat(call.err()).contains(told, "90,000 rows");
        assertThat(sandbox.read("o.csv").equals(expected)).isTrue();
        assertThat(sandbox.export().err()).contains("not plain UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void readsTheRowsBetweenATitleAndATotalAsThoseOfACleanFile(String lineEnd) {
        String text = new AwkwardText(7, ',').file(ROWS, lineEnd).strip();
        Sandbox sandbox = project(text, "", "");
        sandbox.call("run").succeeds();
        String expected = sandbox.read("o.csv");
        String total = "Total,,," + lineEnd;

        Sandbox.Call call = sandbox.file("a.csv", "A report" + lineEnd.repeat(2) + text + lineEnd.repeat(2) + total)
                .call("run")
                .succeeds();

        assertThat(call.err()).contains("90,000 rows", "1 total");
        assertThat(sandbox.read("o.csv").equals(expected)).isTrue();
    }
}
