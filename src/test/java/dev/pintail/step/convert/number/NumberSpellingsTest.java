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

/** Amounts as banks, shops and statistics offices write them, and the types that hold them. */
class NumberSpellingsTest {
    private Conversion numbers;

    @BeforeEach
    void start(@TempDir Path folder) {
        numbers = new Conversion(folder, "convertnumbers");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            CHF 120.-|CHF 45.50|CHF 1'030.–|-CHF 7.--|CHF 8.-- -> 120.00|45.50|1030.00|-7.00|8.00
            Fr. 12.-|Fr. –.50|Fr.3.20 -> 12.00|0.50|3.20
            1.200,- €|120.- €|€ 5,-|2,50- € -> 1200.00|120.00|5.00|-2.50
            kr.500|120:- kr|kr. 2,50 -> 500.00|120.00|2.50
            ` $ 5.00 | $ -   |$-| $ (2.00)|-` -> 5.00|0.00|0.00|-2.00|null
            ` -   € |1,50 €` -> 0.00|1.50
            10.5 |: |: c|.|..|...|…|[x] -> 10.5|null|null|null|null|null|null|null
            $5.00 USD|-$1,200.50 USD|7 USD -> 5.00|-1200.50|7.00
            Rp 1.250.000|Rp25.000 -> 1250000|25000
            1 200,50 UAH|3 UAH -> 1200.50|3.00
            1,200円|300円 -> 1200|300
            '-12.50|="0012"|\u200e-3 -> -12.50|12.00|-3.00
            1.234E+05|2.500E+03 -> 123400|2500
            """)
    void reads(String written, String expected) throws SQLException {
        numbers.file("a.csv", ",", written).gives(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"12 H", "5 KWH", "3 MIO", "1.-2", "-5.00 DR", "5 $ €", "DR", "a-b"})
    void failsWhatOnlyLooksLikeAnAmount(String value) {
        assertThat(numbers.file("a.csv", ",", "1.5|" + value).failure()).contains("'" + value + "' is not a number");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            5.00 DR|200.00 CR|0.00 -> Debits are negative -> -5.00|200.00|0.00
            ₹ 1,200.50 Dr.|Cr 7|3.00 (Dr) -> Debits are positive -> 1200.50|-7.00|3.00
            1.234,56 S|12,00 H -> Debits are negative -> -1234.56|12.00
            5.00DR|7.00 -> Debits are negative -> -5.00|7.00
            """)
    void asksForTheSignOfDebits(String written, String answer, String expected) throws SQLException {
        assertThat(numbers.file("a.csv", ";", written)
                        .with("'errors': 'ignore'")
                        .failure())
                .contains("Set 'debit'", "in/a.csv, line");
        numbers.answer(answer).gives(expected);
    }

    @Test
    void aLateDebitIsAskedAboutToo() {
        assertThat(numbers.largeFile("a.csv", ",", "1.50", "2.50", "5.00 DR")
                        .with("'errors': 'ignore'")
                        .failure())
                .contains("Set 'debit'", "line 12002");
    }

    @Test
    void creditsAreNotAddedToUnmarkedAmounts() throws SQLException {
        assertThat(numbers.file("a.csv", ",", "5.00|200.00 CR")
                        .with("'debit': 'negative'")
                        .failure())
                .contains("Both would be positive");
        numbers.answer("Debits are positive").gives("5.00|-200.00");
    }

    @Test
    void placesFixTheScale() throws SQLException {
        numbers.with("'places': 2").file("a.csv", ",", "10|3").gives("10.00|3.00");
        numbers.file("a.csv", ",", "1.5000|12%|123456789012345678.5").gives("1.50|0.12|123456789012345678.50");
        assertThat(numbers.file("a.csv", ",", "10|1.505").failure())
                .contains("'1.505' has more than the 2 decimal places", "line 3");
        numbers.with("'errors': 'ignore'").gives("10.00|null");
        assertThat(numbers.largeFile("a.csv", ",", "1", "2", "123456789012345678")
                        .values())
                .endsWith("|123456789012345678.00");
        assertThat(numbers.with("'number_type': 'float'").refusal()).contains("Only a decimal has places");
    }

    @Test
    void placesApplyToStoredNumbers() throws SQLException {
        String steps = "{'type': 'convertnumbers', 'fields': ['v'], 'places': 3, 'decimal': ',', 'errors': 'ignore'}";
        Tables.check(numbers.sandbox, "v / 1.085 / 2.0 / 0.0001", steps, "v / 1.085 / 2.000 / null");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            550000.25|5.551115123125783e-17 -> 550000.25|5.551115123125783E-17
            0.25|33.333333333333333333333333333 -> 0.25|33.333333333333336
            0.30000000000000004|2 -> 0.30000000000000004|2.00000000000000000
            1.50000000000000000000000|2 -> 1.500000000000000000|2.000000000000000000
            """)
    void aFractionTooLongToComputeWithMakesFloats(String written, String expected) {
        assertThat(numbers.file("a.csv", ",", written).values()).isEqualTo(expected);
    }

    @Test
    void aFloatLosesNoDigitOfALongNumberUnasked() {
        assertThat(numbers.largeFile("a.csv", ",", "5.5e-27", "1", "1234567890123456789.25")
                        .failure())
                .contains("Set 'number_type' to 'float'");
    }

    @Test
    void aLongDecimalIsNotBlankedBesideLargeNumbers() {
        Sandbox sandbox = numbers.sandbox.file("a.csv", "v,w\n0.25,1\n5.551115123125783e-17,2\n,5000000\n");
        String exact = "{'type': 'convertnumbers', 'fields': ['v'], 'number_type': 'decimal'},"
                + "{'type': 'convertnumbers', 'fields': ['w']},";
        assertThat(
                        Tables.line(
                                sandbox.rows(
                                        Sandbox.afterReading(
                                                "a.csv",
                                                Tables.json(
                                                        exact
                                                                + "{'type': 'mergecolumn', 'fields': ['v', 'w'], 'field': 'm'},"
                                                                + "{'type': 'selectlt', 'field': 'm', 'value': 6000000}, {'type': 'cut', 'fields': ['w']}")))))
                .isEqualTo("w / 1 / 2 / 5000000");
        sandbox.file("a.csv", "v\n1000000000000000000000000000000.5\n0\n");
        assertThat(sandbox.rows(Sandbox.afterReading(
                        "a.csv",
                        Tables.json("{'type': 'convertnumbers', 'fields': ['v']},"
                                + "{'type': 'selectgt', 'field': 'v', 'value': 0.000000000001}"))))
                .isEqualTo("v\n1000000000000000000000000000000.5\n");
    }
}
