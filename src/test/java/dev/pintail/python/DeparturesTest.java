package dev.pintail.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import dev.pintail.sql.spark.Spark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where expressions depart from CPython. SQL, an exported script and the interpreter must all give the stated value. */
class DeparturesTest {
    private static final String INPUT = """
            a, b, c, big, n, x, age, text, len
            "0.10", "0.20", "0.30", "12345678901234567.89", 3, 0.1, null, null, 1
            "-2.675", "1.00", "", "1.00", 1, 1.5, 70, "ab", 2
            """;

    /** An expression, and its values for the two rows as str gives them. */
    private static final String CASES = """
            {a} + {b} - {c} == 0                      => True | False
            {a} + {b}                                 => 0.3 | -1.675
            {a} * {n} - 0.3                           => 0.0 | -2.975
            {b} * (1 + 0.19)                          => 0.238 | 1.19
            {b} * (0.07 if {n} > 1 else 0.19)         => 0.014 | 0.19
            {b} * meta['rate']                        => 0.014 | 0.07
            {big} + 0.01                              => 12345678901234567.9 | 1.01
            {big} > 12345678901234567.88              => True | False
            {big} == 12345678901234567.88             => False | False
            0 < {c} <= {a} + {b} != None              => True | None
            {big} * -{n}                              => -37037036703703703.67 | -1.0
            int({big})                                => 12345678901234567 | 1
            abs({a}) + {b}                            => 0.3 | 3.675
            max({a} + {b}, 0.25) - min({b}, 1)        => 0.1 | -0.75
            sum([{a}, {b}])                           => 0.3 | -1.675
            sorted([{b}, {a}])[0] + {b}               => 0.3 | -1.675
            round({a}, 2)                             => 0.1 | -2.68
            round({a} + 0.025, 2)                     => 0.12 | -2.65
            round({b} * 2.5)                          => 0 | 2
            round({a} * 250, -1)                      => 20.0 | -670.0
            round({b} + 2.3, 0)                       => 2.0 | 3.0
            math.floor({a}) + math.ceil({a})          => 1 | -5
            ({a} + {b}) % 0.1                         => 0.0 | 0.025
            ({a} + {b}) // 0.1                        => 3.0 | -17.0
            {a} + {b} in (0.3, 1)                     => True | False
            {b} + {x}                                 => 0.30000000000000004 | 2.5
            {b} / 1 + 0.1                             => 0.30000000000000004 | 1.1
            math.sqrt({b} * 5)                        => 1.0 | 2.23606797749979
            '{:.1f} {}'.format({b}, {a} + {b})        => 0.2 0.3 | 1.0 -1.675
            {x} + 0.2                                 => 0.30000000000000004 | 1.7
            'young' if {age} < 60 else 'old'          => None | old
            'y' if not {age} < 60 else 'n'            => None | y
            'y' if {age} + 1 == 71 else 'n'           => None | y
            'y' if {age} < 60 or True else 'n'        => None | y
            'y' if {text}.startswith('a') else 'n'    => None | y
            'y' if re.match('z', {text}) else 'n'     => None | n
            'y' if {age} else 'n'                     => n | y
            'y' if {age} == 70 else 'n'               => n | y
            'y' if {age} and {age} > 1 else 'n'       => n | y
            'y' if {n} > 1 or {age} > 99 else 'n'     => y | n
            'y' if (1 if {age} > 1 else 0) else 'n'   => None | y
            ['y' if v > 1 else 'n' for v in [{age}]][0] => None | y
            a + b - n                                 => -2.7 | -2.675
            f'{n}:{a}'                                => 3:0.1 | 1:-2.675
            sum(n for n in [5]) + n + len('ab')       => 10 | 8
            """;

    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox =
                new Sandbox(folder).settings("\"parameters\": {\"rate\": 0.07}").table("in.json", INPUT);
    }

    private static String steps(String last) {
        return Sandbox.afterReading("in.json", """
                {"type": "convertnumbers", "fields": ["a", "b", "c", "big"], "decimal": "."},
                {"type": "convertx", "field": "x", "expression": "float({x})"},
                """ + last);
    }

    private static String computing(String expression) {
        return steps(Json.oneLine(Map.of("type", "addfieldx", "field", "v", "expression", expression))
                + ", {\"type\": \"cut\", \"fields\": [\"v\"]}");
    }

    private Map<String, String> expected() {
        Map<String, String> values = new LinkedHashMap<>();
        CASES.lines().map(line -> line.split(" +=> ", 2)).forEach(parts -> values.put(parts[0], parts[1]));
        return values;
    }

    private void run(UnaryOperator<String> wrap) {
        Map<String, String> fields = new LinkedHashMap<>();
        expected().keySet().forEach(source -> fields.put(source, "str(" + wrap.apply(source) + ")"));
        sandbox.run(steps(Json.oneLine(Map.of("type", "compute", "fields", fields))))
                .succeeds();
        assertResults();
    }

    private void assertResults() {
        List<Map<String, Object>> rows = sandbox.resultRecords();
        Map<String, String> actual = new LinkedHashMap<>();
        expected()
                .keySet()
                .forEach(source -> actual.put(
                        source, rows.get(0).get(source) + " | " + rows.get(1).get(source)));
        assertThat(actual).containsAllEntriesOf(expected());
    }

    @Test
    void inSqlAndInAScript() throws SQLException {
        run(source -> source);
        sandbox.file("result.json", "").export().succeeds();
        sandbox.runScript();
        assertResults();
    }

    @Test
    @EnabledIfSystemProperty(named = Spark.JARS, matches = ".+")
    void onSpark() throws IOException {
        run(source -> source);
        Files.delete(sandbox.path("result.json"));
        assertThat(Spark.run(sandbox)).isEmpty();
        Spark.joinParts(sandbox, "result.json");
        assertResults();
    }

    @Test
    void inTheInterpreter() {
        run(source -> "(lambda: " + source + ")()");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            0.10 + 0.20 - 0.30 == 0                               => true / true
            (lambda v: v + 0.2)({a}) - {b} == {a}                 => true / false
            'y' if urllib.parse.unquote({text}).isalpha() else 'n' => null / "y"
            'y' if (lambda v: v)({age}) else 'n'                  => "n" / "y"
            lambda row: (lambda: row['n'] + row.len)()            => 4 / 3
            sorted(set([1]) ^ set([2])) => [1, 2] / [1, 2]
            """)
    void acrossBoth(String expression, String values) {
        assertThat(sandbox.rows(computing(expression))).isEqualTo("v\n" + values.replace(" / ", "\n") + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {big} * {big} * {big}             => more than 38 digits
            (lambda: {big} * {big} * {big})() => more than 38 digits
            (lambda: {'k': {big}})()          => too many digits for a nested value
            (lambda: {n} ^ 2)()               => Write **
            lambda row: lambda: 1             => gives a function
            urllib.parse.urljoin              => gives a function
            """)
    void stops(String expression, String message) {
        assertThat(sandbox.failure(1, computing(expression))).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            python     => def transform(input, metadata): return [{'v': input['b'] + 0.1}]
            javascript => function transform(input) { return {v: input.b + 0.1} }
            """)
    void interpretedCodeGetsFloats(String language, String code) {
        assertThat(sandbox.rows(steps("{\"type\": \"cut\", \"fields\": [\"b\"]}, "
                        + Json.oneLine(Map.of("type", "transform", "language", language, "code", code)))))
                .isEqualTo("v\n0.30000000000000004\n1.1\n");
    }

    @Test
    void aGroupsDecimalsStayExact() {
        assertThat(sandbox.rows(steps("""
                        {"type": "aggregate", "rules": [{"field": "v", "expression": "str(sum({big}) + max({b}) - {b}[0])"}]}"""))).isEqualTo("v\n\"12345678901234569.69\"\n");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {Cost} / Cost + x.Cost + f(Cost=1) + 'Cost' => {Net cost} / {Net cost} + x.Cost + f(Cost=1) + 'Cost'
            [Cost for Cost in {Cost}]                   => [Cost for Cost in {Net cost}]
            lambda r: r['Cost'] + r.Cost                => lambda r: r["Net cost"] + r["Net cost"]
            """)
    void aRenamedColumnIsFollowed(String before, String after) {
        assertThat(BareNames.renamed(before, "Cost", "Net cost")).isEqualTo(after);
    }

    @Test
    void numbersThatAreStillTextAreNotRepeated(@TempDir Path folder) {
        Sandbox files = new Sandbox(folder).file("in.csv", "Name,Cost\nab,55.20\n");
        String steps =
                Sandbox.afterReading("in.csv", "{\"type\": \"addfieldx\", \"field\": \"x\", \"expression\": \"%s\"}");
        assertThat(files.failure(1, steps.formatted("2 * {Cost}"))).contains("'Cost' is still text", "convertnumbers");
        assertThat(files.rows(steps.formatted("{Name} * 2 + str({Cost}) * 2"))).contains("abab55.2055.20");
    }
}
