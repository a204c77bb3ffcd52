package dev.pintail.workspace.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunReportTest {
    @Test
    void tellsEachStepsRowsAndTime(@TempDir Path folder) {
        Sandbox sandbox = new Sandbox(folder)
                .lines("a.csv", "k,v", 200_000, row -> "key " + row % 7 + "," + (row % 1000 == 999 ? "x" : row % 10));
        sandbox.project(Tables.json("""
                {'id': 'in', 'type': 'read', 'path': 'a.csv'}, {'id': 'n', 'type': 'convertnumbers', 'fields': ['v']},
                {'id': 'share', 'type': 'addfieldx', 'field': 's', 'expression': '1 / {v}', 'errors': 'raise'},
                {'id': 'some', 'type': 'selectlt', 'field': 'v', 'value': 5}, {'id': 'sum', 'type': 'aggregate', 'keys': ['k'], 'function': 'sum'},
                {'id': 'top', 'type': 'head', 'rows': 2}, {'id': 'out', 'type': 'write', 'path': 'o.csv'},
                {'id': 'bad', 'type': 'write', 'input': 'n.rejects', 'path': 'bad.csv'}"""));
        sandbox.call(
                        "run",
                        "--report",
                        sandbox.path("r.json").toString(),
                        "--trial",
                        sandbox.path("trial").toString())
                .succeeds();
        List<Map<String, Object>> steps =
                Json.items(Json.members(Json.parse(sandbox.read("r.json"))).get("steps")).stream()
                        .map(Json::members)
                        .toList();
        assertThat(steps)
                .map(step -> Stream.of("step", "rows_in", "rows_out", "failed", "rejects")
                        .map(key -> String.valueOf(step.get(key)))
                        .collect(Collectors.joining(" ")))
                .containsExactly(
                        "in null 200000 0 0",
                        "n 200000 199800 200 200",
                        "share 199800 199800 20000 0",
                        "some 199800 100000 0 0",
                        "sum 100000 7 0 0",
                        "top 7 2 0 0",
                        "out 2 2 0 0",
                        "bad 200 200 0 0");
        assertThat(steps).allMatch(step -> step.get("seconds") instanceof Number);
        assertThat(Json.oneLine(steps.get(2).get("warnings"))).contains("20,000 rows failed");
        assertThat(sandbox.path("trial").toFile().list()).containsExactlyInAnyOrder("1-o.csv", "2-bad.csv");
        assertThat(sandbox.path("o.csv")).doesNotExist();
    }
}
