package dev.pintail.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The parts of expressions that the interpreter runs. */
class InterpreterFallbackTest {
    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder).table("in.json", "s, n\n\"a%20b_a1\", 0\nnull, null\n");
    }

    private static String computing(String expression) {
        return Sandbox.afterReading(
                "in.json",
                "{\"id\": \"x\", \"type\": \"addfieldx\", \"field\": \"v\", \"expression\": " + Json.oneLine(expression)
                        + "}, {\"type\": \"cut\", \"fields\": [\"v\"]}");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            urllib.parse.unquote({s}).upper() => 'A B_A1' / null
            re.search(r'(?<=_)(?!_)(\\w)', {s}).group(1) => 'a' / null
            re.search(r'(?<=z)(?!_)(\\w)', {s}).group(1) => null / null
            (lambda t: os.path.splitext(t)[0].strip(string.digits))({s}) => 'a%20b_a' / null
            (lambda t: str(datetime.date.fromtimestamp(t)))(-0.5) => '1969-12-31' / '1969-12-31'
            (lambda k: k + 1)({n}) => 1 / null
            (lambda t: ' '.join(str(unicodedata.combining(c)) for c in t))('e\\u0301\\u0327\\u05b4\\u093e') => '0 230 202 14 0' / '0 230 202 14 0'
            nexla_fn.call('grok', '%{INT:n:int}', {s})['n'] + 1 if {s} else 0 => 21 / 0
            1 + sum(len(urllib.parse.quote(part)) for part in {s}.split('_')) => 10 / null
            datetime.date(2027, 1, 2).strftime('%G-W%V %-d %^b' + ('' if {n} else '!')) => '2026-W53 2 JAN!' / '2026-W53 2 JAN!'
            {s}.encode('utf-16').hex()[:4] if {s} else 'none' => 'fffe' / 'none'
            urllib.parse.quote({s}) if {n} else 'skipped' => 'skipped' / 'skipped'
            """)
    void givesPythonsValueOrNoneForNone(String expression, String rows) {
        assertThat(Tables.line(sandbox.rows(computing(expression)))).isEqualTo("v / " + rows);
    }

    @Test
    void aFailureNamesTheErrorTheCellsAndTheLine() {
        sandbox.file("in.csv", "s\nab\nzz\n");
        assertThat(sandbox.failure(1, computing("re.findall(r'(?=b)', {s})[0]").replace("in.json", "in.csv")))
                .contains("'x'", "IndexError", "{s} is 'zz'", "in.csv, line 3");
    }

    @Test
    void checkNamesThePartAndExportRefusesIt() {
        sandbox.project(computing("{s}.strip() + {s}.expandtabs()") + ", {\"type\": \"write\", \"path\": \"out.csv\"}");
        assertThat(sandbox.call("check").succeeds().err()).contains("interpreter", "'{s}.expandtabs()' runs");
        Sandbox.Call export = sandbox.export();
        assertThat(export.code()).isEqualTo(2);
        assertThat(export.err()).contains("'x'", "expandtabs");
        assertThat(sandbox.path("test.sql")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"decomposition", "east_asian_width"})
    void aFunctionThatTheInterpreterLacksIsNamed(String function) {
        assertThat(sandbox.failure(1, computing("unicodedata." + function + "({s}[0])")))
                .contains("has no unicodedata." + function);
    }

    @Test
    void anExpressionReadsNoFile() {
        sandbox.file("private.txt", "hidden");
        Sandbox.Call call = sandbox.run(
                computing("open('" + sandbox.path("private.txt").toUri().getPath() + "').read() + {s}"));
        assertThat(call.code()).as(call.err()).isNotZero();
        assertThat(call.err()).contains("PermissionError").doesNotContain("hidden");
    }

    @Test
    void aPastedByteOrderMarkIsASpace() {
        sandbox.table("in.json", "s\n\"ab\"\n");
        assertThat(sandbox.rows(computing("\ufeff{s}.upper() if {s} else None")))
                .isEqualTo("v\n\"AB\"\n");
    }
}
