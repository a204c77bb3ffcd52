package dev.pintail.step.convert.date;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.step.convert.Conversion;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConvertDatesTest {
    private Conversion dates;

    @BeforeEach
    void start(@TempDir Path folder) {
        dates = new Conversion(folder, "convertdates").with("'errors': 'ignore'");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            46197|46037.0|24101|99999|2026|.. -> 2026-06-24|2026-01-15|1965-12-25|null|null|null
            46197.5|46197,041667|2026-06-25 -> 2026-06-24T12:00:00|2026-06-24T01:00:00|2026-06-25T00:00:00
            2026.04.19.|2026. 04. 19.|19.04.2026.|2026年4月19日|19.04.2026 г. -> 2026-04-19|2026-04-19|2026-04-19|2026-04-19|2026-04-19
            1er janvier 2026|02 ene. 2026|3 de diciembre de 2026|4 december 2026 -> 2026-01-01|2026-01-02|2026-12-03|2026-12-04
            3 FEVRIER 2026|4-Mrz-26|5. Jänner 2026|6 NİSAN 2026|7 xyzzy 2026 -> 2026-02-03|2026-03-04|2026-01-05|2026-04-06|null
            3 lis 2026|4 paź 2026 -> 2026-11-03|2026-10-04
            25/12/65|14/03/01|31/12/49|13/01/50|29.02.52 -> 1965-12-25|2001-03-14|2049-12-31|1950-01-13|1952-02-29
            Jan 5, 2026 1:05:00 AM PST|2026-07-05 13:05 CEST|2026/01/05 09:00:00 JST -> 2026-01-05T09:05:00|2026-07-05T11:05:00|2026-01-05T00:00:00
            2026-01-05 10:00 CST|2026-07-05 10:00 CDT|2026-07-05 10:00 BST|2026-07-05 10:00 XYZ -> 2026-01-05T16:00:00|2026-07-05T15:00:00|2026-07-05T09:00:00|null
            Mon Jan 05 01:05:00 PST 2026|Wed Oct 10 20:19:24 +0100 2018|5.1.2026 10:00 Uhr -> 2026-01-05T09:05:00|2018-10-10T19:19:24|2026-01-05T10:00:00
            26/01/26|27/01/26|03/02/26 -> 2026-01-26|2026-01-27|2026-02-03
            01/01/2024|04/01/2024|07/01/2025|10/01/2026 -> 2024-01-01|2024-04-01|2025-07-01|2026-10-01
            05.01.2026 10:00:00 MEZ|05.07.2026 10:00:00 MESZ -> 2026-01-05T09:00:00|2026-07-05T08:00:00
            01/01/20|01/01/21|01/01/22 -> 2020-01-01|2021-01-01|2022-01-01
            """)
    void reads(String written, String expected) throws SQLException {
        dates.file("a.csv", ",", written).gives(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            %d/%m/%y -> 25/12/65|01/01/49|01/01/99 -> 1965-12-25|2049-01-01|1999-01-01
            %d %b %Y -> 3 janv. 2026|4 août 2026|5 Mar 2026 -> 2026-01-03|2026-08-04|2026-03-05
            %Z (%Y%m%d) %H.%M -> PST (20260105) 01.05|UTC (20260105) 01.05|XYZ (20260105) 01.05 -> 2026-01-05T09:05:00|2026-01-05T01:05:00|null
            %b %d, %Y %I:%M %p %Z -> Jul 5, 2026 1:05 PM PDT -> 2026-07-05T20:05:00
            %F %R %z %Z -> 2026-01-05 10:00 +0530 IST -> 2026-01-05T04:30:00
            epoch_seconds -> 1767225600|1767225600123 -> 2026-01-01T00:00:00|null
            epoch_millis -> 1767225601000|-1000 -> 2026-01-01T00:00:01|1969-12-31T23:59:59
            excel_serial -> 61|46197|60 -> 1900-03-01|2026-06-24|null
            """)
    void readsByFormat(String format, String written, String expected) throws SQLException {
        dates.with("'format': '" + format + "'").file("a.csv", ",", written).gives(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fr", "es", "pt", "it", "nl", "de-AT", "pl", "cs", "hr", "hu", "ro", "ru", "uk", "el", "tr", "fi", "sv",
                "da", "lt", "ca", "id", "hi", "ja", "ko"
            })
    void readsBackWhatALocaleWrites(String tag) {
        Random random = new Random(tag.hashCode());
        List<LocalDate> days = IntStream.range(0, 24)
                .mapToObj(i -> LocalDate.of(random.nextInt(1950, 2040), i / 2 + 1, random.nextInt(1, 29)))
                .toList();
        String written = IntStream.range(0, days.size())
                .mapToObj(i -> DateTimeFormatter.ofLocalizedDate(i % 2 == 0 ? FormatStyle.LONG : FormatStyle.MEDIUM)
                        .withLocale(Locale.forLanguageTag(tag))
                        .format(days.get(i)))
                .collect(Collectors.joining("|"));
        assertThat(dates.file("a.csv", ",", written).values())
                .as(written)
                .isEqualTo(days.stream().map(LocalDate::toString).collect(Collectors.joining("|")));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            3 listopada 2026 -> October in Croatian and in November in Polish -> Polish -> 2026-11-03
            2026-01-05 10:00 IST -> Set 'timezone_names' -> India Standard Time (+05:30) -> 2026-01-05T04:30:00
            2026-01-05 10:00 CST -> CST may be Central -> China Standard Time (+08:00) -> 2026-01-05T02:00:00
            26/01/05|26/01/06|26/02/28 -> from 2026-01-05 to 2026-02-28 -> Year first -> 2026-01-05|2026-01-06|2026-02-28
            25.12.30 10:00|26.01.05 11:30 -> Set 'format' -> Year first -> 2025-12-30T10:00:00|2026-01-05T11:30:00
            01/01/2025|01/02/2025|01/03/2026|01/04/2026 -> Set 'dayfirst' -> Month first -> 2025-01-01|2025-01-02|2026-01-03|2026-01-04
            26-01-05|26-01-06 -> Set 'format' -> Day first -> 2005-01-26|2006-01-26
            04.03.2026|04.13.2026 -> '04.13.2026' (in/a.csv, line 3) -> Swap day and month -> 2026-04-03|2026-04-13
            """)
    void asks(String written, String finding, String answer, String expected) throws SQLException {
        assertThat(dates.file("a.csv", ",", written).failure()).contains(finding, "in/a.csv, line");
        dates.answer(answer).gives(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "3 janvier 2026|3 kwietnia 2026|2026-04-03",
                "2026-01-05 10:00 PST|2026-01-05 10:00 JST|2026-01-05T01:00:00",
                "26/01/05|25/12/65|1965-12-25",
                "5 Jan 2026|46197|2026-06-24"
            })
    void aLateValueIsReadAsAnEarlyOneIs(String usual, String last, String expected) {
        assertThat(dates.largeFile("a.csv", ",", usual, usual, last).values()).endsWith("|" + expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "26/01/05|26/01/28|Set 'format'",
                "2026-01-05 10:00 PST|2026-01-05 10:00 IST|Set 'timezone_names'",
                "4.3.2026|4.13.2026|day and month swapped"
            })
    void aLateDoubtIsAskedAbout(String usual, String last, String question) {
        assertThat(dates.largeFile("a.csv", ",", usual, usual, last).failure()).contains(question);
    }

    @Test
    void aScriptKnowsNextMonthsNames() throws SQLException {
        dates.file("a.csv", ",", "3 janvier 2026 10:00 CET").gives("2026-01-03T09:00:00");
        dates.file("a.csv", ",", "3 août 2026 10:00 CEST").sandbox.runScript();
        assertThat(dates.sandbox.result()).contains("2026-08-03T08:00:00");
    }

    @Test
    void anotherColumnSettlesTheOrder() throws SQLException {
        dates.sandbox.file("in/a.csv", "v,end,sort code\n03/04/2026,04/14/2026,20-12-34\n");
        dates.gives("2026-03-04");
    }

    @Test
    void eachKindOfFileHasItsOwnOrder() throws SQLException {
        dates.file("fr.csv", ";", "14/03/2026|03/04/2026").file("us.csv", ",", "03/14/2026|03/04/2026");
        dates.gives("2026-03-14|2026-04-03|2026-03-14|2026-03-04");
        assertThat(dates.file("us.csv", ",", "03/04/2026").failure())
                .contains("(in/us.csv, line 2)", "Set 'dayfirst_by_file'");
        assertThat(dates.with("'dayfirst': true").failure()).contains("another delimiter");
        dates.answer("Month first").gives("2026-03-14|2026-04-03|2026-03-04");
    }

    @Test
    void aStoredOrderStopsAtAFileThatHasTheOther() throws SQLException {
        dates.with("'dayfirst': true").file("03.csv", ",", "14/03/2026|15/03/2026|03/16/2026");
        assertThat(dates.values()).isEqualTo("2026-03-14|2026-03-15|null");
        assertThat(dates.file("04.csv", ",", "04/01/2026|04/02/2026|04/13/2026").failure())
                .contains("'04/13/2026' (in/04.csv, line 4), with the month first, but 'dayfirst' says the day first");
        dates.answer("Month first").gives("2026-03-14|2026-03-15|null|2026-04-01|2026-04-02|2026-04-13");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'dayfirst': true", "'format': '%d/%m/%Y'"})
    void aStoredOrderIsCheckedToTheLastRow(String option) {
        dates.with(option).largeFile("a.csv", ",", "04/01/2026", "04/02/2026", "04/13/2026");
        assertThat(dates.failure()).contains("'04/13/2026' (in/a.csv, line 12002)");
    }

    @Test
    void aStoredOrderYieldsOnlyToAMonthOfDatesWithTheYearFirst() {
        dates.with("'dayfirst': true").file("a.csv", ",", "26/01/05|26/01/06");
        assertThat(dates.values()).isEqualTo("2005-01-26|2006-01-26");
        dates.file(
                "a.csv",
                ",",
                IntStream.range(10, 29).mapToObj(day -> "26/01/" + day).collect(Collectors.joining("|")));
        assertThat(dates.failure()).contains("Set 'format'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'language': 'French'", "'timezone_names': {'IST': 'India'}", "'output': '%Z'"})
    void refusesAWrongOption(String option) {
        assertThat(dates.file("a.csv", ",", "2026-01-05").with(option).refusal())
                .contains("option " + option.substring(0, option.indexOf(':')));
    }
}
