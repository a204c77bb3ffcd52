package dev.pintail.step.convert.number;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import dev.pintail.step.convert.Conversion;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecimalMarkTest {
    private static final String POINT = "1,234.5";
    private static final String COMMA = "1.234,5";

    private Conversion numbers;

    @BeforeEach
    void start(@TempDir Path folder) {
        numbers = new Conversion(folder, "convertnumbers").with("'errors': 'ignore'");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            , -> 1,200|15,000|900|1,20 -> '1,20' (in/a.csv, line 5), which needs a decimal comma
            , -> 1,200|15,000|1.234,50 -> 1200 with a decimal point and 1.2 with a decimal comma
            ; -> 1.200|15.000|900|1.20 -> '1.20' (in/a.csv, line 5), which needs a decimal point
            , -> 25.000 ₫|3.000 ₫ -> 25 with a decimal point and 25000 with a decimal comma
            , -> $25.000|$900 -> '$25.000' (in/a.csv, line 2)
            """)
    void asks(String delimiter, String written, String finding) {
        assertThat(numbers.file("a.csv", delimiter, written).failure()).contains(finding, "Set 'decimal'");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            , -> 1,5|2,25|1,125 -> 1.500|2.250|1.125
            , -> 1.085|1.123|1.09 -> 1.085|1.123|1.090
            , -> $1,200|$15,000 -> 1200|15000
            , -> KWD 1.250|KWD 3.000 -> 1.250|3.000
            , -> 25.000 ₫|3.000 ₫|1.250.000 ₫ -> 25000|3000|1250000
            ; -> 1,085|1,123|1,09 -> 1.085|1.123|1.090
            ; -> 1.085|1.123|0.987 -> 1.085|1.123|0.987
            """)
    void doesNotAskWhatIsPlainToSee(String delimiter, String written, String expected) throws SQLException {
        numbers.file("a.csv", delimiter, written).gives(expected);
    }

    @Test
    void afterTheAnswerATypoOnlyFailsItsRow() throws SQLException {
        numbers.file("a.csv", ",", "1,200|15,000|1,20").answer(POINT).gives("1200|15000|null");
    }

    @Test
    void aCurrencyInTheHeaderMakesRoundAmountsMoney() {
        String steps =
                Sandbox.afterReading("a.csv", Tables.json("{'type': 'convertnumbers', 'fields': ['Price (VND)']}"));
        assertThat(numbers.sandbox
                        .file("a.csv", "k,Price (VND)\na,25.000\nb,3.500\n")
                        .failure(1, steps))
                .contains("Set 'decimal'");
    }

    @Test
    void aTypoInAnotherColumnHasNoSay() {
        numbers.sandbox.file("in/a.csv", "w,v\n\"1,200\",\"2,500\"\n\"15,000\",7\n\"1,20\",8\n");
        assertThat(numbers.values()).isEqualTo("2500|7|8");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1,20|900|1,200", "1,20|1,200|1,200", "1,5|1,5|1.200", "1,200|1,200|1,20"})
    void theFirstRowsDecideNothingThatAllRowsWouldNot(String first, String usual, String last) {
        numbers.largeFile("a.csv", ",", first, usual, last);
        if (last.equals("1,20")) {
            assertThat(numbers.values()).startsWith("1.200|").endsWith("|1.200");
        } else {
            assertThat(numbers.failure()).contains("'" + first + "' (in/a.csv, line 2)", "Set 'decimal'");
        }
    }

    @Test
    void eachKindOfFileHasItsOwnMark() throws SQLException {
        numbers.file("de.csv", ";", "1,5|1.200").file("us.csv", ",", "1,200|2.5|(3)");
        numbers.gives("1.5|1200.0|1200.0|2.5|-3.0");
        assertThat(numbers.largeFile("us.csv", ",", "7", "8", "1,200").values())
                .startsWith("1.5|1200.0|7.0|")
                .endsWith("|1200.0");
    }

    @Test
    void anAnswerAppliesToTheFilesThatWereAskedAbout() throws SQLException {
        numbers.file("de.csv", ";", "1.200").file("us.csv", ",", "2.5|1.200");
        assertThat(numbers.failure()).contains("(in/de.csv, line 2)", "Set 'decimal_by_file'");
        numbers.answer(COMMA).gives("1200.000|2.500|1.200");
        numbers.with("'decimal_by_file': {'de*.csv': ','}").file("de2.csv", ";", "3.000");
        assertThat(numbers.values()).isEqualTo("1200.000|3000.000|2.500|1.200");
    }

    @Test
    void aStoredMarkStopsAtAFileThatHasTheOther() throws SQLException {
        numbers.with("'decimal': '.'").file("03.csv", ",", "1.50|2.50|3.50|1,200");
        numbers.file("04.csv", ",", "1.200|7,50|8,25");
        assertThat(numbers.failure())
                .contains("'7,50' (in/04.csv, line 3), with a decimal comma, but 'decimal' says a decimal point");
        numbers.answer(COMMA).gives("1.50|2.50|3.50|1200.00|1200.00|7.50|8.25");
    }

    @Test
    void aStoredMarkIsCheckedToTheLastRow() {
        numbers.with("'decimal': '.'").largeFile("a.csv", ";", "1", "2", "7,50");
        assertThat(numbers.failure()).contains("line 12002", "Set 'decimal' to ','");
    }

    @Test
    void aStoredMarkIsNotAppliedToAnotherKindOfFileOnTrust() {
        numbers.with("'decimal': '.'").file("us.csv", ",", "1,200").file("de.csv", ";", "1.200");
        assertThat(numbers.failure()).contains("(in/de.csv, line 2)", "another delimiter");
        assertThat(numbers.answer(COMMA).values()).isEqualTo("1200|1200");
    }

    @Test
    void aStoredNumberIsNeverReadAsText() throws SQLException {
        numbers.sandbox.file("in/a.json", "[{\"v\": 1.085}, {\"v\": \"1,09\"}, {\"v\": 2.125}, {\"v\": null}]");
        numbers.gives("1.085|1.090|2.125|null");
        numbers.with("'decimal': ','").gives("1.085|1.090|2.125|null");
    }

    @Test
    void norIsOneThatIsStackedOnText() throws SQLException {
        numbers.sandbox
                .file("in/a.json", "[{\"v\": 1.085}]")
                .file("in/b.json", "[{\"v\": \"1,09\"}, {\"v\": \"2,5\"}]");
        numbers.gives("1.085|1.090|2.500");
    }

    @Test
    void norIsOneThatIsMeltedWithText() throws SQLException {
        String steps = "{'type': 'melt', 'keys': ['k']}, {'type': 'convertnumbers', 'fields': ['value']},"
                + "{'type': 'cut', 'fields': ['value']}";
        Tables.check(numbers.sandbox, "k, a, b / 'x', 1.085, '1,09'", steps, "value / 1.085 / 1.090");
    }

    @Test
    void textAmongStoredNumbersIsTrustedOnlyAsThousands() {
        numbers.sandbox.file("in/a.json", "[{\"v\": 900}, {\"v\": \"1,200\"}]");
        assertThat(numbers.values()).isEqualTo("900|1200");
        numbers.sandbox.file("in/a.json", "[{\"v\": 1.085}, {\"v\": \"1,090\"}]");
        assertThat(numbers.failure()).contains("Set 'decimal'");
    }

    @Test
    void andSoIsTextInAWorkbook() {
        String write = "{\"type\": \"write\", \"path\": \"in/a.xlsx\"}";
        numbers.sandbox.rows("v\n\"1,200\"\n", write);
        assertThat(numbers.values()).isEqualTo("1200");
        numbers.sandbox.path("in/a.xlsx").toFile().delete();
        numbers.sandbox.rows("v\n\"1.200\"\n", write);
        assertThat(numbers.failure()).contains("'1.200' (in/a.xlsx, line 2)", "Set 'decimal'");
    }

    @Test
    void aJoinedColumnIsJudgedByItsOwnFile() {
        Sandbox sandbox = numbers.sandbox.file("a.csv", "k,w\na,1.5\n").file("b.csv", "k;v\na;1.200\n");
        assertThat(sandbox.failure(1, Tables.json("""
                {'id': 'b', 'type': 'read', 'path': 'b.csv'}, {'type': 'read', 'path': 'a.csv'},
                {'type': 'join', 'right': 'b', 'keys': ['k']}, {'type': 'convertnumbers', 'fields': ['v']}"""))).contains("'1.200' (b.csv)", "Set 'decimal'");
    }
}
