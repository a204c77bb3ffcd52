package dev.pintail.step.io;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.run.RunReport;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Delimited text as programs and people write it. In the tables of cases, ~ is a line break. */
class ExportsTest {
    private static final String CITIES = "City, Cost\n\"Köln\", \"1\"\n\"Bonn\", \"2\"\n";

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private static String read(String options) {
        return "{\"id\": \"in\", \"type\": \"read\", \"path\": \"a.csv\"" + (options.isEmpty() ? "" : ", " + options)
                + "}";
    }

    private Sandbox file(String content) {
        return sandbox.file("a.csv", content.replace('~', '\n'));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sep=;~City;Cost~Köln;1~Bonn;2~",
                "Spend by city~City,Cost~Köln,1~Bonn,2~",
                "Spend by city,~,~City,Cost~Köln,1~,~Bonn,2~,~",
                "Spend by city~\"March 1, 2026 - March 31, 2026\"~City\tCost~Köln\t1~Bonn\t2~Total: Account\t90~",
                "# ----~# Start date: 20260101, of 2~~City,Cost~Köln,1~# checked~Bonn,2~",
                "\"Account:\";\"1234\";~\"Period:\";\"March\";~~\"City\";\"Cost\";~\"Köln\";\"1\";~\"Bonn\";\"2\";~",
                "City, Cost~Köln, 1~\"Bonn\", \"2\"~",
                "City,Cost~Köln,1,~Bonn,2,~",
                ",City,Cost~,Köln,1~,Bonn,2~",
                "City,Cost\r\r~Köln,1\r\r~Bonn,2\r\r~",
                "City,Cost\rKöln,1\r~Bonn,2~\u001a",
                "City,Cost~----,----~Köln,1~Bonn,2~~(2 rows affected)~",
                "City,Cost~Köln,1~Bonn,2~,3~",
                "City,Cost~Köln,1~Bonn,2~Summe,3~~Source: the shop's own figures~",
                "City,Cost~,3,Grand total~Köln,1~Bonn,2~",
                "City,Cost~,3~Köln,1~Bonn,2~",
                "Report (Mar 1, 2026)~City,Cost~Köln,1~Bonn,2~Total - Search,3~",
                "Start: March 1, 2026, 12:00 AM~End: March 2, 2026, 11:59 PM~~City\tCost~Köln\t1~Bonn\t2~",
                "City,Cost~Köln,1~Bonn,2~~~Mine~Copyright (c) 2026~Acme~",
                "City,Cost~Köln,1~Bonn,2~,3~~Report time:,noon~Group by:,City~",
                "City;Cost~Köln;1~Bonn;2~~Alter Kontostand;14~",
                "City, Cost~\"Köln\",\"1\"~Bonn, 2~",
                "City,Cost~Köln,1~City,Cost~Bonn,2~",
                "City,Cost~Köln,1~Bonn,2~Generated on March 1, 2026, 10:00~"
            })
    void anOrdinaryFileGivesWhatACleanOneDoes(String content) {
        assertThat(file(content).rows(read(""))).isEqualTo(CITIES);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            , ! long, "t"
            , ! a;b;c
            ; ! 1,2,3
            ; ! a|b
            """)
    void theLinesOfALongCellDoNotDecideTheDialect(String delimiter, String line) {
        String note = (line + "\n").repeat(500) + "end";
        String rows = "id:name:note~1:27\" screen:\"" + note.replace("\"", "\"\"") + "\"~2: Bo:x~";
        file(rows.replace(":", delimiter)).run(read("")).succeeds();
        assertThat(sandbox.resultRecords())
                .containsExactly(
                        Map.of("id", "1", "name", "27\" screen", "note", note),
                        Map.of("id", "2", "name", " Bo", "note", "x"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            k,v~a,1~b,2~Total Energies,7~       | 3
            k,v~a,1~b,2~,7~                     | 3
            k,v~a,1~b,~                         | 2
            k,v~a,1~~b,2~                       | 2
            Name,Sum~#1001,5~#1002,~            | 2
            `#,Name~1,a~2,b~`                   | 2
            k,v~Total,n~Sum,m~                  | 2
            ,v~0,1.5~1,2.5~                     | 2
            Cost~1,5~2,5~                       | 2
            Campaign~Spring~~Sale;DE~~          | 3
            Campaign~Spring~~Sale;DE~           | 3
            Name,City~Ada,Bonn~~Bo,Köln~Cy,Ulm~ | 3
            Campaign name~Campaign 1~Campaign 2~ | 2
            Address~High Street 1~Mill Lane 22~ | 2
            Level~Campaign~Keyword~Account~     | 3
            Spring leads~Email~a@b.c~d@e.f~     | 2
            y,sex,n~1,M,1~1,Total,9~2,M,1~      | 3
            """)
    void dataThatLooksOddStaysData(String content, int rows) {
        file(content).run(read("")).succeeds();
        assertThat(sandbox.resultRecords()).hasSize(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            k,v~a,1~b,2~~x,y,z~1,2,3~                      | 'table'  | "table": 2        | x, y, z
            k,v~a,1~b,2~~Second~x,y~c,3~                   | 'table'  | "table": 2        | x, y
            k,v~a,1~b,2~Total north,8~c,4~d,5~Total,12~    | 'totals' | "totals": "aside" | k, v
            k,c,v~a,DE,1~b,DE,2~Total,FR,7~                | 'totals' | "totals": "data"  | k, c, v
            Name,City~Ada,Bonn~~Team,Lead~Red,Bo~          | 'table'  | "table": 2        | Team, Lead
            Name,City~Ada,Bonn~~Who,Where~a@b.c,/a~d@e.f,/b~ | 'table' | "table": 2       | Who, Where
            Name,City~Ada,Bonn~~Teams~Red,Blue~Bo,Cy~      | 'table'  | "table": 2        | Red, Blue
            Leads~Email~a@b.c~d@e.f~                       | 'skip'   | "skip": 1         | Email
            Spring leads~Contact~a@b.c~d@e.f~              | 'skip'   | "skip": 1         | Contact
            Day Clicks Cost~Mon 1 2.5~Tue 2 3.5~           | 'delimiter' | "delimiter": " " | Day, Clicks, Cost
            a^b~x^1~y^2~                                   | 'delimiter' | "delimiter": "^" | a, b
            Category: All~~TOP~tea cup,100~tea pot,60~green tea,8~~RISING~mate,Breakout~ | 'delimiter' | "delimiter": ",", "skip": 3, "header": false, "totals": "data" | column_1, column_2
            Name~Smith, John~Doe, Jane~                    | 'skip'   | "skip": 0         | Name
            k,v~a,1~b,2,3~                                 | line 3   | "errors": "raise" | k, v
            """)
    void whatIsInDoubtNamesTheOptionThatSettlesIt(String content, String named, String answer, String header) {
        assertThat(file(content).failure(1, read(""))).contains(named, "a.csv");
        assertThat(sandbox.rows(read(answer))).startsWith(header + "\n");
    }

    @Test
    void quotesThatAreTextStayText() {
        assertThat(file("a,b~TV 55\",\"Best\" shoes~\"a \"b\" c\",\"say \\\"hi\\\", ok\"~\"two~lines\", x~")
                        .rows(read("")))
                .isEqualTo("""
                a, b
                "TV 55\\"", "\\"Best\\" shoes"
                "a \\"b\\" c", "say \\"hi\\", ok"
                "two\\nlines", " x"
                """);
    }

    @Test
    void aShortRowIsPaddedAndReported() {
        assertThat(file("k,v~a~b,2~").run(read("")).succeeds().err()).contains("warning:", "1 short row (line 2)");
        assertThat(sandbox.result()).isEqualTo("k, v\n\"a\", null\n\"b\", \"2\"\n");
    }

    @ParameterizedTest
    @CsvSource({
        "windows-1252, Köln €",
        "windows-1252, £5 £7",
        "UTF-16, Köln",
        "x-UTF-16LE-BOM, 東京",
        "windows-1251, Москва и Казань",
        "Shift_JIS, 大阪のキャンペーン"
    })
    void recognisesEncodings(String charset, String text) {
        assertThat(sandbox.file("a.csv", ("k;v\r\n" + text + ";1\r\n").getBytes(Charset.forName(charset)))
                        .rows(read("")))
                .contains(text);
    }

    @Test
    void aStrayByteInUtf8NamesItsLine() {
        byte[] bytes = "k,v\nKöln,1\nM?nchen,2\n".getBytes(StandardCharsets.UTF_8);
        bytes[13] = (byte) 0xfc;
        assertThat(sandbox.file("a.csv", bytes).failure(1, read(""))).contains("line 3", "'encoding'");
    }

    @Test
    void theReceiptAccountsForEveryLineAndChecksTheTotals() {
        file("""
                Campaign report
                "March 1, 2026 - March 31, 2026"
                Status,Campaign,Currency,Clicks,CTR,Cost
                Enabled,"Two
                lines",EUR,"1,200",2.00%,10.50

                Paused,Brand,EUR,30,4.00%,1.25
                Total: Campaigns, --,EUR,"1,230",2.05%,11.75
                Total: Account, --,EUR,"9,000",1.00%,99.00
                """);
        ProjectDocument project = sandbox.project(
                read("")
                        + ", {\"type\": \"addfieldx\", \"field\": \"t\", \"expression\": \"meta['title_lines'][0]\"}, {\"type\": \"write\", \"path\": \"result.json\"}");
        RunReport report;
        try (Workspace workspace = new Workspace()) {
            report = workspace.run(project, new TaskMonitor());
        }
        assertThat(report.read().get(0).receipt().sentence())
                .startsWith(
                        "Read 2 rows from a.csv (UTF-8, comma). 9 lines: 2 title, 1 header, 3 data, 1 blank, 2 total.")
                .contains(
                        "adds up to the total on line 8.",
                        "not add up to the total on line 9: 'Clicks' sums to 1230, not 9,000");
        assertThat(sandbox.resultRecords()).extracting(row -> row.get("t")).containsOnly("Campaign report");
        sandbox.call("run", "--report", sandbox.path("report.json").toString()).succeeds();
        assertThat(sandbox.read("report.json"))
                .contains("\"succeeded\": true", "\"adds_up\": false", "\"role\": \"total\"");
    }

    @Test
    void aFailingRowIsFoundBelowTitles() {
        assertThat(file("Report~~k;v~a;1~~b;twelve~")
                        .failure(1, afterReading("a.csv", "{\"type\": \"convertnumbers\", \"fields\": [\"v\"]}")))
                .contains("line 6");
    }

    @Test
    void aScriptDoesNotTakeALaterTotalForData() {
        file("k,v~a,1~").project(read("") + ", {\"type\": \"write\", \"path\": \"result.json\"}");
        sandbox.export().succeeds();
        file("k,v~a,1~Total,1~");
        assertThatThrownBy(sandbox::runScript).hasMessageContaining("may be a total");
    }
}
