package dev.pintail.workspace.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.SharedEngines;
import dev.pintail.connector.http.MockServer;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.step.Tables;
import dev.pintail.workspace.ProjectDependencies;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;

class ProjectTesterTest {
    private static final String READ =
            "{'id': 'in', 'type': 'read', 'path': 'ads.csv'}, {'type': 'convertnumbers', 'fields': ['Cost']}";
    private static final String WRITE = "{'id': 'out', 'type': 'write', 'path': 'out.csv'}";
    private static final String EXPECTED = "test.pintail-test/expected/out.ndjson";

    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder)
                .file("ads.csv", "Campaign,Medium,Cost\nBrand,cpc,1.50\nSale,cpc,2.25\nNews,email,\n");
    }

    private void project(String... steps) {
        sandbox.project(Tables.json(String.join(", ", steps)));
    }

    private Sandbox.Call record(String... flags) {
        return sandbox.call(
                        "test",
                        Stream.concat(Stream.of("--record"), Stream.of(flags)).toArray(String[]::new))
                .succeeds();
    }

    private String failure(String... flags) {
        Sandbox.Call call = sandbox.call("test", flags);
        assertThat(call.code()).as(call.err()).isEqualTo(1);
        return (call.out() + call.err()).replace(System.lineSeparator(), "\n");
    }

    private String recordedText() throws IOException {
        StringBuilder text = new StringBuilder();
        for (File file : FileUtils.listFiles(sandbox.path("test.pintail-test").toFile(), null, true)) {
            text.append(Files.readString(file.toPath()));
        }
        return text.toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {'type': 'convertx', 'field': 'Cost', 'expression': '{Cost} * 2'}      | 2 cells changed & Row 2 (Campaign = "Sale", Medium = "cpc"): 'Cost' was 2.25, and is now 4.50
            {'type': 'selectne', 'field': 'Campaign', 'value': 'Brand'}            | 1 row removed. & Recorded row 1 is gone: Campaign = "Brand", Medium = "cpc", Cost = 1.50
            {'type': 'append', 'tables': ['convertnumbers']}                       | 3 rows added. & Row 6 is new: Campaign = "News", Medium = "email", Cost = None
            {'type': 'sort', 'by': [{'field': 'Campaign'}]}                        | 1 difference. & row 2 was row 3
            {'type': 'cut', 'fields': ['Cost', 'Campaign']}                        | 2 differences. & 'Medium' is gone & order of the columns
            {'type': 'convertx', 'field': 'Cost', 'expression': 'str({Cost})'}     | 'Cost' was decimal, and is now text & was 1.50, and is now "1.5"
            {'type': 'write', 'path': 'more.json'}                                 | The output is new, with 3 rows & 1 of 2 outputs changed
            """)
    void showsExactlyWhatAnEditHasChanged(String step, String words) {
        project(READ, WRITE);
        record();
        project(READ, step, WRITE);
        assertThat(failure()).contains(words.split(" & "));
    }

    @Test
    void needsNoRealDataWritesNoOutputAndAcceptsChanges() throws IOException {
        project(READ, WRITE);
        assertThat(sandbox.call("test").err()).contains("No test has been recorded", "--record");
        record();
        assertThat(sandbox.read(EXPECTED))
                .startsWith("{\"Campaign\": \"Brand\", \"Medium\": \"cpc\", \"Cost\": 1.50}\n");
        Files.delete(sandbox.path("ads.csv"));
        project(READ, WRITE.replace("'out'", "'renamed'"));
        assertThat(sandbox.call("test").succeeds().out()).contains("3 rows as recorded");

        project(
                READ.replace("'ads.csv'", "'ads.csv', 'filename_field': 'File'"),
                WRITE.replace("'out.csv'", "'out.csv', 'delimiter': ';'"));
        assertThat(failure()).contains("Column 'File' is new", "is now out.csv (delimiter \";\"");
        sandbox.call("test", "--accept").succeeds();
        assertThat(sandbox.read(EXPECTED)).contains("\"File\": \"ads.csv\"");
        assertThat(sandbox.call("test", "--quiet").succeeds())
                .extracting(Sandbox.Call::out, Sandbox.Call::err)
                .containsExactly("", "");
        assertThat(sandbox.path("").toFile().list()).containsOnly("test.pintail", "test.pintail-test");

        project(READ.replace("ads.csv", "other.csv"), WRITE);
        assertThat(failure()).contains("'other.csv' is not among the test's recorded inputs");
    }

    @Test
    void aRealRunNeverReadsTheRecordedCopies() {
        project(READ.replace("ads.csv", "**/a*.csv"), WRITE);
        record();
        assertThat(sandbox.call("run").succeeds().err()).contains("Wrote 3 rows");
    }

    @Test
    void anEditOfAMappingTableOrOfADefaultShows() {
        sandbox.file("map.csv", "match,value\ncpc,Paid\nemail,Free\n")
                .settings("\"parameters\": {\"file\": \"ads\", \"tag\": \"a\"}");
        String steps = READ.replace("ads.csv", "${file}.csv")
                + ", {'type': 'map', 'source': 'Medium', 'field': 'Kind', 'table': 'map.csv'}, {'type': 'addfield', 'field': 'Tag', 'value': '${tag}'}";
        project(steps, WRITE);
        record();
        sandbox.file("map.csv", "match,value\ncpc,Paid\nemail,Owned\n")
                .settings("\"parameters\": {\"file\": \"next\", \"tag\": \"b\"}");
        project(steps, WRITE);
        assertThat(failure()).contains("4 cells changed", "'Kind' was \"Free\", and is now \"Owned\"");
    }

    @Test
    void theClockTheRunsIdAndFileTimesAreTheRecordedOnes() {
        project(
                READ,
                "{'type': 'addfieldx', 'field': 'run', 'expression': 'meta[`run_id`] + meta[`run_time`] + meta[`created`]'}",
                "{'type': 'addfieldx', 'field': 'now', 'expression': '=NOW()'}",
                "{'type': 'addfieldx', 'field': 'day', 'expression': 'datetime.date.today()'}",
                WRITE);
        assertThat(record().err()).doesNotContain("warning");
        String manifest = "test.pintail-test/test.json";
        sandbox.file(
                manifest,
                sandbox.read(manifest).replaceFirst("\"run_time\": \"[^\"]+", "\"run_time\": \"2020-02-03T04:05:06Z"));
        sandbox.call("test", "--accept").succeeds();
        assertThat(sandbox.read(EXPECTED)).contains("\"day\": \"2020-02-03\"");
        assertThat(sandbox.path("test.pintail-test/files/ads.csv").toFile().setLastModified(1000))
                .isTrue();
        TimeZone own = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/Lima"));
        try {
            sandbox.call("test").succeeds();
        } finally {
            TimeZone.setDefault(own);
        }
    }

    @Test
    void aColumnThatIsRandomIsNotCompared() {
        project(
                READ,
                "{'type': 'transform', 'language': 'javascript', 'code': 'function transform(input) { return {c: input.Campaign, id: Math.random()}; }'}",
                WRITE);
        assertThat(record().err()).contains("warning", "'id' differ from run to run");
        assertThat(sandbox.call("test").succeeds().err()).contains("are not compared");
    }

    @Test
    void serversAreRecordedAsRowsAndThenLeftAlone() throws IOException {
        try (MockServer server = new MockServer()) {
            server.answer(request ->
                    request.reply("[{'k': 'a', 'n': 1.5, 'tags': [1, 'x'], 'none': null}, {'k': '', 'n': -0.0}]"));
            String read = "{'id': 'api', 'type': 'readapi', 'url': '" + server.url() + "/rows', 'query': {'day': 1}}";
            String writes = WRITE
                    + ", {'type': 'write', 'path': 's3://bucket/out.csv', 'connection': 'absent'}, {'type': 'writedb', 'connection': 'absent', 'table': 't'}";
            project(read, writes);
            assertThat(sandbox.call("test", "--record").err()).contains("must contact", "--connect");
            assertThat(server.requests).isEmpty();
            record("--connect");
            server.requests.clear();
            assertThat(sandbox.call("test").succeeds().out())
                    .contains("s3://bucket/out.csv (step 'write'): 2 rows as recorded", "the table t");
            project(read.replace("'day': 1", "'day': 2"), writes);
            assertThat(failure()).contains("recorded with another value of 'query'");
            assertThat(server.requests).isEmpty();
        }
    }

    @Test
    void everyTypeOfCellComesBackAsItWas() {
        String query =
                "SELECT 1.50::DECIMAL(9, 2) d, `nan`::DOUBLE f, 1e300 g, DATE `2026-01-02` a, TIMESTAMP `2026-01-02 03:04:05.678` t, true b, [1, 2] l, NULL n, chr(10) s";
        project(
                "{'type': 'readdb', 'url': 'jdbc:duckdb:', 'query': '" + query + "'}",
                "{'id': 'out', 'type': 'write', 'path': 'out.parquet'}");
        record("--connect");
        assertThat(sandbox.read(EXPECTED))
                .isEqualTo(sandbox.read("test.pintail-test/rows/readdb.ndjson"))
                .contains("1.50", "NaN", "03:04:05.678");
        sandbox.call("test").succeeds();

        Rows lists = Rows.parse(Map.of("l", "list of date"), "{\"l\": [\"2026-01-02\", null]}\n{\"l\": null}\n");
        QueryRunner queries =
                SharedEngines.workspace().queries(Workspace.runCache(), new TaskMonitor(), QueryRunner.Sampling.EXACT);
        assertThat(Rows.of(lists.table("t"), queries)).isEqualTo(lists);
    }

    @Test
    void noSecretIsRecordedOrNeeded() throws IOException {
        String secret = System.getenv("PATH");
        sandbox.file("ads.csv", "Campaign,Cost\n\"" + secret + "\",1\n")
                .settings("\"parameters\": {\"salt\": {\"env\": \"PATH\"}}");
        String steps = READ + ", {'type': 'addfield', 'field': 's', 'value': '${salt}'}";
        project(steps, WRITE);
        record();
        assertThat(recordedText()).contains("***").doesNotContain(secret);
        sandbox.settings("\"parameters\": {\"salt\": {\"env\": \"PINTAIL_UNSET\"}}");
        project(steps, WRITE);
        sandbox.call("test").succeeds();
    }

    @Test
    void aSampleKeepsItsJoinsAndARareFilterAlive() {
        sandbox.lines(
                        "orders.csv",
                        "Order,Customer,Kind",
                        5000,
                        row -> "o" + row + ",C" + (row * 37 % 3000) + "," + (row == 4321 ? "refund" : "sale"))
                .lines("customers/a.csv", "Id,Town", 1500, row -> "c" + row + ",t" + row % 700)
                .lines("customers/b.csv", "Town,Id", 1500, row -> "t" + row % 700 + ",c" + (row + 1500))
                .lines("towns.csv", "Town,Land", 1400, row -> "t" + row / 2 + ",l" + row);
        String orders = "{'id': 'orders', 'type': 'read', 'path': 'orders.csv'}";
        String rest = """
                {'id': 'keyed', 'type': 'convertx', 'field': 'Customer', 'expression': '{Customer}.lower()'},
                {'type': 'read', 'path': 'towns.csv'}, {'id': 'towns', 'type': 'aggregate', 'keys': ['Town'], 'rules': [{'field': 'Land', 'function': 'max'}]},
                {'type': 'read', 'path': 'customers'}, {'type': 'metaaddfield', 'field': 'File', 'metaname': 'source_path'},
                {'id': 'customers', 'type': 'join', 'right': 'towns', 'keys': ['Town']},
                {'type': 'join', 'input': 'keyed', 'right': 'customers', 'left_keys': ['Customer'], 'right_keys': ['Id']},
                {'id': 'out', 'type': 'write', 'path': 'out.csv'},
                {'type': 'selecteq', 'field': 'Kind', 'value': 'refund'}, {'id': 'refunds', 'type': 'write', 'path': 'refunds.csv'}""";
        project(orders, rest);
        assertThat(record("--rows", "40").err()).contains("Recorded 41 of 5,000 rows");
        assertThat(sandbox.read(EXPECTED))
                .hasLineCount(41)
                .contains("o0", "o4999", "customers/a.csv", "customers/b.csv")
                .doesNotContain("null");
        assertThat(sandbox.read("test.pintail-test/expected/refunds.ndjson")).contains("o4321");
        assertThat(sandbox.read("test.pintail-test/rows/read_2.ndjson").lines().count())
                .isLessThan(100);

        project(orders.replace("}", ", 'delimiter': ',', 'columns': ['Order']}"), rest);
        sandbox.call("test").succeeds();
        project(orders.replace("}", ", 'skip': 1}"), rest);
        assertThat(failure()).contains("recorded with another value of 'skip'");
    }

    @Test
    void everySamplePassesOnSampledRowsWithoutItsData() throws IOException {
        for (File sample : new File("sample-projects").listFiles()) {
            Path copy = sandbox.path(sample.getName());
            FileUtils.copyDirectory(
                    sample, copy.toFile(), file -> !file.getName().equals("out"));
            String project = copy.resolve(sample.getName() + ".pintail").toString();
            Sandbox.pintail("test", project, "--record", "--rows", "20").succeeds();
            new ProjectDependencies(ProjectDocument.open(Path.of(project)))
                    .inputsToday.stream()
                            .flatMap(use -> use.files().stream())
                            .forEach(file ->
                                    assertThat(file.path().toFile().delete()).isTrue());
            assertThat(Sandbox.pintail("test", project).succeeds().out()).contains("as recorded");
        }
    }

    @Test
    void jUnitXmlHasACaseForEachOutputAndAnErrorForAProjectThatCannotRun() throws Exception {
        project(READ, WRITE, "{'type': 'write', 'path': 'same.csv', 'input': 'in'}");
        record();
        project(
                READ,
                "{'type': 'convertx', 'field': 'Medium', 'expression': '`<&` + chr(1)'}",
                WRITE,
                "{'type': 'write', 'path': 'same.csv', 'input': 'in'}");
        assertThat(sandbox.call(
                                "test",
                                "absent.pintail",
                                "--junit",
                                sandbox.path("r.xml").toString())
                        .code())
                .isEqualTo(2);
        Document xml = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(sandbox.path("r.xml").toFile());
        assertThat(Stream.of("testsuite", "testcase", "failure", "error"))
                .map(name -> xml.getElementsByTagName(name).getLength())
                .containsExactly(2, 3, 1, 1);
        assertThat(xml.getElementsByTagName("failure").item(0).getTextContent())
                .hasLineCount(3)
                .contains("is now \"<&");
        assertThat(sandbox.call("test", "--junit", sandbox.path("ads.csv").toString())
                        .err())
                .contains("is no report");
    }

    @Test
    void aDamagedRecordingIsNamed() {
        project(READ, WRITE);
        record();
        sandbox.file(EXPECTED, sandbox.read(EXPECTED).replace("1.50", "\"x\""));
        assertThat(sandbox.call("test").err()).contains("out.ndjson' cannot be read: a value does not suit");
        String manifest = "test.pintail-test/test.json";
        sandbox.file(manifest, sandbox.read(manifest).replace("expected/out.ndjson", "../ads.csv"));
        assertThat(sandbox.call("test").err()).contains("leads out of the test's folder");
        record();
        sandbox.call("test").succeeds();
    }

    @Test
    void streamsAreRecordedAsFilesOrAsRows() {
        sandbox.file("drops/2026-01-01.csv", "k\na\nb\n")
                .file("drops/2026-01-02.csv", "k\nc\nd\n")
                .file("names/n.csv", "k,Name\na,Ada\n")
                .settings(Tables.json("'streams': {'drops': {'path': 'drops'}, 'names': {'path': 'names/*.csv'}}"));
        project(
                "{'type': 'read', 'stream': 'drops'}, {'type': 'append', 'meltdown': true}, {'type': 'join', 'stream': 'names', 'keys': ['k']}",
                WRITE);
        record();
        assertThat(sandbox.read(EXPECTED)).hasLineCount(4).contains("Ada");
        record("--rows", "1");
        assertThat(sandbox.read(EXPECTED)).hasLineCount(2);
        assertThat(sandbox.path("test.pintail-test/files/drops/2026-01-01.csv")).doesNotExist();
        sandbox.file("drops/2026-01-03.csv", "k\ne\n");
        sandbox.call("test").succeeds();
    }

    @Test
    void filesThatRunsHaveTakenAreTestedAndNoStateChanges() throws IOException {
        project(
                READ.replace("'ads.csv'", "'ads.csv', 'only_new': true"),
                "{'type': 'checkdrift'}",
                "{'id': 'out', 'type': 'write', 'path': 'out.csv', 'existing': 'merge', 'keys': ['Campaign']}");
        sandbox.call("run").succeeds();
        Map<File, Long> before = stamps();
        record("--rows", "1");
        assertThat(sandbox.call("test").succeeds().out()).contains("1 row as recorded");
        assertThat(stamps()).hasSizeGreaterThan(3).isEqualTo(before);
    }

    private Map<File, Long> stamps() throws IOException {
        Map<File, Long> stamps = new HashMap<>();
        for (File file : FileUtils.listFiles(sandbox.path("").toFile(), null, true)) {
            if (!file.toString().contains(".pintail-test")) {
                stamps.put(file, FileUtils.checksumCRC32(file));
            }
        }
        return stamps;
    }
}
