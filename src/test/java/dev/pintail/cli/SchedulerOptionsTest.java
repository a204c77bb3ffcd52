package dev.pintail.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import dev.pintail.step.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchedulerOptionsTest {
    private static final String COPY =
            "{'id': 'in', 'type': 'read', 'path': 'ads.csv'}, {'id': 'out', 'type': 'write', 'path': 'out.csv'}";

    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder).file("ads.csv", "Campaign,Clicks\nBrand,3\nSale,x\n");
    }

    private void project(String steps) {
        sandbox.project(Tables.json(steps));
    }

    private Map<String, Object> report(int code, String... arguments) {
        Sandbox.Call call = sandbox.call(
                "run",
                Stream.concat(Stream.of("--report", sandbox.path("r.json").toString()), Stream.of(arguments))
                        .toArray(String[]::new));
        assertThat(call.code()).as(call.err()).isEqualTo(code);
        return Json.members(Json.parse(sandbox.read("r.json")));
    }

    @Test
    void aQuietRunPrintsOnlyWarningsAndErrors() {
        project(COPY);
        assertThat(sandbox.call("run", "--quiet").succeeds().err()).isEmpty();
        assertThat(sandbox.path("out.csv")).exists();
        project(COPY + ", {'type': 'addfieldx', 'field': 'n', 'expression': 'int({Clicks})', 'errors': 'raise'}");
        assertThat(sandbox.call("run", "-q").succeeds().err())
                .startsWith("warning: ")
                .hasLineCount(1);
    }

    @Test
    void eachLineOfAJsonLogHasItsTime() {
        project(COPY);
        List<Map<String, Object>> lines = sandbox.call("run", "--log", "json")
                .succeeds()
                .err()
                .lines()
                .map(line -> Json.members(Json.parse(line)))
                .toList();
        assertThat(lines).map(line -> line.get("event")).containsExactly("started", "message", "written", "finished");
        assertThat(lines).map(line -> Instant.parse((String) line.get("time"))).isSorted();
        assertThat(lines.get(2)).containsEntry("rows", 2L).containsEntry("step", "out");
        assertThat(lines.get(3))
                .containsEntry("exit_code", 0L)
                .containsEntry("run_id", lines.get(0).get("run_id"));

        sandbox.file("test.pintail", "{");
        assertThat(sandbox.call("run", "--log", "json", "--quiet").err())
                .hasLineCount(1)
                .contains("\"level\": \"error\"", "not valid JSON");
    }

    @Test
    void aReportHasTheIdThatTheStepsSawAndNoSecret() {
        sandbox.settings("\"parameters\": {\"month\": \"01\", \"salt\": {\"env\": \"PATH\"}}");
        project(
                COPY
                        + ", {'type': 'addfieldx', 'field': 'id', 'expression': 'meta[`run_id`]'}, {'type': 'write', 'path': 'id.csv'}");
        Map<String, Object> report = report(0, "--param", "month=02");
        assertThat(report)
                .containsEntry("parameters", Map.of("month", "02", "salt", "***"))
                .containsEntry("exit_code", 0L);
        assertThat(sandbox.read("id.csv")).contains("Brand,3," + report.get("run_id") + "\n");
    }

    @Test
    void aFailedRunReportsHowFarItCame() {
        project(
                COPY
                        + ", {'id': 'n', 'type': 'addfieldx', 'field': 'n', 'expression': 'int({Clicks})'}, {'type': 'write', 'path': 'n.csv'}");
        Map<String, Object> report = report(1);
        assertThat(report).containsEntry("succeeded", false).containsEntry("written", List.of());
        assertThat(Json.oneLine(report.get("read"))).contains("\"file\": \"ads.csv\"", "\"rows\": 2");
        assertThat(Json.members(report.get("progress"))).containsEntry("planned", List.of("in", "out", "n", "write"));
        assertThat(Json.oneLine(report.get("progress")))
                .contains("\"prepared\": [{\"step\": \"out\", \"path\": \"out.csv\", \"rows\": 2}]");

        sandbox.file("test.pintail", "{");
        assertThat(report(2)).containsEntry("exit_code", 2L);
    }

    @Test
    void aReportInTheWayOfDataStopsTheRunBeforeItStarts() {
        project(COPY);
        assertThat(sandbox.call("run", "--report", sandbox.path("ads.csv").toString())
                        .code())
                .isEqualTo(2);
        assertThat(sandbox.path("out.csv")).doesNotExist();
    }

    @Test
    void checkTakesSeveralProjects() {
        project(COPY);
        String wrong = sandbox.file("wrong.pintail", "{\"steps\": [{\"type\": \"reed\"}]}")
                .path("wrong.pintail")
                .toString();
        Sandbox.Call text = sandbox.call("check", "absent.pintail", wrong);
        assertThat(text.code()).isEqualTo(2);
        assertThat(text.err())
                .contains("test.pintail is valid", "absent.pintail: error:", wrong + ": error: step 'reed'");

        Sandbox.Call json = sandbox.call("check", wrong, "--json");
        assertThat(json.code()).isEqualTo(2);
        assertThat(json.err()).isEmpty();
        assertThat(Json.items(Json.members(Json.parse(json.out())).get("projects")))
                .map(Json::members)
                .map(result -> result.get("valid") + " "
                        + Json.items(result.get("errors")).size())
                .containsExactly("true 0", "false 1");
    }

    @Test
    void rowsPassThroughTheStandardStreams() {
        sandbox.settings("\"parameters\": {\"to\": \"-\"}");
        project(
                "{'type': 'read', 'path': '-'}, {'type': 'write', 'path': '${to}'}, {'type': 'addfieldx', 'field': 'n', 'expression': 'int({n})'}");
        Sandbox.Call call = sandbox.pipe("k;n\nä;1\n", "run").succeeds();
        assertThat(call.out()).isEqualTo("k,n\nä,1\n");
        assertThat(call.err()).contains("from standard input", "Wrote 1 row to standard output.");
        assertThat(sandbox.pipe("[{\"n\": 1}]", "run", "--param", "to=-.ndjson")
                        .succeeds()
                        .out())
                .isEqualToIgnoringWhitespace("{\"n\":1}");
        sandbox.pipe("k,n\na,1\n", "check").succeeds();

        Sandbox.Call failed = sandbox.pipe("k,n\na,1\nb,x\n", "run");
        assertThat(failed.code()).isEqualTo(1);
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).contains("standard input, line 3");
    }

    @Test
    void standardOutputTakesOneWholeTable() {
        project(COPY + ", {'type': 'write', 'path': '-', 'partition_by': ['Campaign']}");
        assertThat(sandbox.pipe("", "run").err()).contains("cannot be written in parts");
        project(COPY + ", {'type': 'write', 'path': '-'}, {'type': 'write', 'path': '-.json'}");
        assertThat(sandbox.pipe("", "run").err()).contains("Several steps write to standard output");
        project("{'type': 'read', 'path': 'ads.csv', 'only_new': true}, {'type': 'write', 'path': '-'}");
        assertThat(sandbox.pipe("", "run").err()).contains("'only_new' cannot use standard");
    }

    @Test
    void completionAndTheLauncherKnowEveryCommand() throws IOException {
        String script = Sandbox.pintail("completion").succeeds().out();
        assertThat(script).contains("--with-data", "--junit", "--quiet");
        List<String> commands = Pattern.compile("function _picocli_pintail_(\\w+)\\(")
                .matcher(script)
                .results()
                .map(found -> found.group(1))
                .toList();
        String launcher = Files.readAllLines(Path.of("jlink-config/bin/pintail")).stream()
                .filter(line -> line.contains("use=run"))
                .findFirst()
                .orElseThrow();
        assertThat(commands).contains("run", "test").allMatch(command -> launcher.contains(command + " |"));
    }

    @Test
    void refusesAReportInAnOutputsPlaceBeforeItWrites(@TempDir Path other) {
        Sandbox own = new Sandbox(other).file("in.csv", "a\n1\n");
        own.project(
                Tables.json(
                        "{'type': 'read', 'path': 'in.csv'}, {'type': 'write', 'path': 'o.csv'}, {'type': 'write', 'path': 'o.json'}"));
        assertThat(own.call("run", "--report", own.path("o.json").toString()).err())
                .contains("Give --report another file.");
        assertThat(own.path("o.csv")).doesNotExist();
        assertThat(own.path("o.json")).doesNotExist();
    }
}
