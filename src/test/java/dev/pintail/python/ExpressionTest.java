package dev.pintail.python;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.function.Builtin;
import dev.pintail.function.Builtins;
import dev.pintail.project.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExpressionTest {
    private static final String ROW = """
            n, x, s, none, gap, Ad Group
            -7, 2.675, " Größe_İ/ΟΔΟΣ/x\\t", null, null, "a b"
            0, 0.0, "", null, 1, ""
            """;

    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder).table("in.json", ROW);
    }

    private static String onFirstRow(String expression) {
        return afterReading(
                "in.json",
                "{\"type\": \"select\", \"where\": \"{n}\"}, {\"type\": \"addfieldx\", \"field\": \"v\", \"expression\": "
                        + Json.oneLine(expression) + "}, {\"type\": \"cut\", \"fields\": [\"v\"]}");
    }

    @ParameterizedTest
    @CsvFileSource(resources = "values.txt", delimiterString = " => ", quoteCharacter = '`')
    void givesPythonsValue(String expression, String json) {
        assertThat(sandbox.rows(onFirstRow(expression))).isEqualTo("v\n" + json + "\n");
    }

    static List<Builtin> builtins() {
        return Builtins.all();
    }

    @ParameterizedTest
    @MethodSource("builtins")
    void aFunctionGivesItsExample(Builtin builtin) {
        assertThat(sandbox.rows(onFirstRow(builtin.example()))).isEqualTo(sandbox.rows(onFirstRow(builtin.result())));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {gap} + 1 => null
            {gap} / 0 => null
            {gap} > 1 => null
            {none}.strip() => null
            'a' in {none} => null
            min({gap}, 1) => null
            re.search('z(.)', {s}).group(1) => null
            1 if {n} else 2.5 => 1.0
            1 if {n} else 'none' => "1"
            """)
    void departsFromPythonAsDocumented(String expression, String json) {
        assertThat(sandbox.rows(onFirstRow(expression))).isEqualTo("v\n" + json + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            1 // ({n} + 7) => ZeroDivisionError
            {x} % 0 => ZeroDivisionError
            {n} ** 30 => OverflowError
            9223372036854775807 - {n} => OverflowError
            int({s}) => ValueError: invalid literal
            int('12.7') => ValueError
            int({Ad Group}, 16) => ValueError: invalid literal for int() with base 16
            datetime.datetime.fromtimestamp({x} * 1e12) => out of range
            float('1,5') => ValueError
            {s}[99] => IndexError
            {'a': 1}[{s}] => KeyError
            {s}.split('') => ValueError
            """)
    void failsTheRowWherePythonRaises(String expression, String error) {
        assertThat(sandbox.failure(1, onFirstRow(expression))).contains(error, "in.json, line 1");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {s} > 1 => convertnumbers
            {s} == 1 => convertnumbers
            {s} in (1, 2) => convertnumbers
            {s} + 1 => convertnumbers
            {n}.strip() => str(...)
            {s}.stirp() => Did you mean 'strip'?
            {s}.lower => Add ()
            gapp + 1 => Write {gap}
            os == 'iOS' => The name 'os' is not known
            {n}^2 => Write **
            {x} ^ 0.5 => Write **
            {n} + => SyntaxError
            f'{{n}:>5}' => one pair of braces
            'open => unterminated string
            re.match('(', {s}) => closing bracket is missing
            re.match('a', {s}) => .group(0)
            meta['nope'] => no key 'nope'
            """)
    void refusesAMistakeBeforeTheRun(String expression, String message) {
        assertThat(sandbox.failure(2, onFirstRow(expression))).contains("option 'expression'", message, "^");
    }

    @Test
    void aMissingColumnIsAnErrorOnlyOnceARowTakesItsBranch() {
        assertThat(sandbox.run(onFirstRow("{other} if {n} > 0 else 1"))
                        .succeeds()
                        .err())
                .contains("warning: ", "'other'");
        assertThat(sandbox.failure(
                        1,
                        onFirstRow("{other} if {n} < 0 else 1")
                                .replace("\"field\": \"v\"", "\"field\": \"v\", \"errors\": \"ignore\"")))
                .contains("no column 'other'");
    }
}
