package dev.pintail.step.convert.number;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConvertNumbersTest {
    @TempDir
    Path folder;

    private static String convert(String settings) {
        return afterReading(
                "a.csv",
                "{\"type\": \"convertnumbers\", \"fields\": [\"v\"]" + settings
                        + "}, {\"type\": \"cut\", \"fields\": [\"v\"]}");
    }

    private Sandbox column(String delimiter, String values) {
        return new Sandbox(folder)
                .file(
                        "a.csv",
                        Stream.of(values.split("\\|", -1))
                                .map(value -> "a" + delimiter + '"' + value + "\"\n")
                                .collect(Collectors.joining("", "k" + delimiter + "v\n", "")));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            1|-2|007| 3 |+4 -> 1|-2|7|3|4
            1,234.50|$3|(2.25)|12.5%|--||n/a -> 1234.500|3.000|-2.250|0.125|null|null|null
            1.234,50|2,5|-0,01|,5 -> 1234.50|2.50|-0.01|0.50
            1 234,5 €|7 €|-3,25 €|4€ -> 1234.50|7.00|-3.25|4.00
            CHF 1'234.50|-CHF 2|CHF -3|CHF 4- -> 1234.50|-2.00|-3.00|-4.00
            1,23,456|12,34,56,789 -> 123456|123456789
            1.234.567|2.500 -> 1234567|2500
            0.123|1.234 -> 0.123|1.234
            −5|5-|($1,000,000) -> -5|-5|-1000000
            1.5E+3|2e-2 -> 1500.00|0.02
            9223372036854775807|-9223372036854775808 -> 9223372036854775807|-9223372036854775808
            9223372036854775808|1 -> 9223372036854775808|1
            1234567890123456789012.345678|1 -> 1234567890123456789012.345678|1.000000
            1e-300|1e300|0.5 -> 1E-300|1E+300|0.5
            """)
    void readsNumbersAsPeopleWriteThem(String written, String expected) throws SQLException {
        Sandbox sandbox = column(";", written);
        assertThat(sandbox.rows(convert("")).lines().skip(1)).containsExactly(expected.split("\\|"));
        sandbox.file("result.json", "").export().succeeds();
        sandbox.runScript();
        assertThat(sandbox.result().lines().skip(1)).containsExactly(expected.split("\\|"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "twelve",
                "1,23.5",
                "1.2.3",
                "12abc",
                "--5",
                "(5",
                "5%%",
                "1e",
                "0x1F",
                "1_000",
                "$",
                "2026-01-05",
                "1 2",
                "n5",
                "inf"
            })
    void failsWhatIsNoNumber(String value) {
        assertThat(column(",", "1.5|" + value).failure(1, convert("")))
                .contains("'" + value + "' is not a number (a.csv, line 3)");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            1.234|2.500|750 -> Set 'decimal'
            1.5|2,5 -> holds both '1.5' and '2,5'
            $5|€5 -> amounts in $ and in €
            1234567890123456789012345678901234567890|1 -> Set 'number_type' to 'float'
            """)
    void asksAboutWhatTheDataCannotSettle(String values, String message) {
        assertThat(column(";", values).failure(1, convert(", \"errors\": \"ignore\"")))
                .contains(message);
    }

    @Test
    void theOptionOrTheFileSettlesAnAmbiguousMark() {
        assertThat(column(";", "1.234").rows(convert(", \"decimal\": \",\""))).isEqualTo("v\n1234\n");
        assertThat(column(";", "1.234").rows(convert(", \"decimal\": \".\""))).isEqualTo("v\n1.234\n");
        assertThat(column(",", "1,234").rows(convert(""))).isEqualTo("v\n1234\n");
        assertThat(new Sandbox(folder)
                        .file("a.csv", "day,cost,v\n17.04.2026,\"12,50\",1.234\n")
                        .rows(convert("")))
                .isEqualTo("v\n1234\n");
    }

    @Test
    void aGivenTypeDropsNoDigit() {
        assertThat(column(",", "12.00|3").rows(convert(", \"number_type\": \"integer\"")))
                .isEqualTo("v\n12\n3\n");
        assertThat(column(",", "12.7").failure(1, convert(", \"number_type\": \"integer\"")))
                .contains("'12.7' does not fit the type integer");
        assertThat(column(",", "3|0.1").rows(convert(", \"number_type\": \"float\"")))
                .isEqualTo("v\n3.0\n0.1\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1|0.4|300000.4",
                "0.5|0.125|150000.125",
                "1|1,234|301234",
                "1|$2|300002",
                "1|99999999999999999999|100000000000000299999"
            })
    void aLateValueThatTheFirstRowsDidNotForeseeIsReadRight(String usual, String late, String total) {
        Sandbox sandbox = new Sandbox(folder)
                .lines("a.csv", "k,v", 300_001, i -> "row," + (i < 300_000 ? usual : '"' + late + '"'));
        assertThat(sandbox.rows(
                        convert(", \"errors\": \"ignore\"") + ", {\"type\": \"aggregate\", \"function\": \"sum\"}"))
                .isEqualTo("v\n" + total + "\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1.5|1,5|holds both", "7|1.234|Set 'decimal'", "$1|£1|amounts in"})
    void aLateContradictionIsNotSwallowed(String usual, String late, String message) {
        Sandbox sandbox =
                new Sandbox(folder).lines("a.csv", "k;v", 300_001, i -> "row;" + (i < 300_000 ? usual : late));
        assertThat(sandbox.failure(1, convert(", \"errors\": \"ignore\""))).contains(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"en-US", "de-DE", "fr-FR", "de-CH", "sv-SE"})
    void readsBackWhateverALocaleWrites(String tag) {
        Random random = new Random(tag.hashCode());
        List<BigDecimal> numbers = Stream.generate(() -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 2))
                .limit(300)
                .toList();
        java.text.NumberFormat format = java.text.NumberFormat.getCurrencyInstance(Locale.forLanguageTag(tag));
        Sandbox sandbox = column(";", numbers.stream().map(format::format).collect(Collectors.joining("|")));
        assertThat(sandbox.rows(convert("")).lines().skip(1).map(BigDecimal::new))
                .containsExactlyElementsOf(numbers);
    }
}
