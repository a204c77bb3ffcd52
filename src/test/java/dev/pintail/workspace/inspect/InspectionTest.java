package dev.pintail.workspace.inspect;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Field;
import dev.pintail.project.Port;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.assist.StepTemplate;
import dev.pintail.workspace.assist.Suggestion;
import dev.pintail.workspace.preview.BeforeAfterRows;
import dev.pintail.workspace.preview.GridRow;
import dev.pintail.workspace.preview.PagedTable;
import dev.pintail.workspace.preview.Preview;
import dev.pintail.workspace.preview.RowFilter;
import dev.pintail.workspace.preview.RowReference;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Differences, traces and profiles, from the command line where it has them. */
class InspectionTest {
    private static final String REPORT = """
            {"id": "numbers", "type": "convertnumbers", "fields": ["Cost"], "errors": "ignore"},
            {"id": "paid", "type": "select", "where": "{Cost} > 0"},
            {"id": "owners", "type": "read", "path": "owners.csv"},
            {"id": "j", "type": "join", "input": "paid", "right": "owners", "keys": ["Shop"], "multiple": true, "how": "outer"},
            {"id": "sums", "type": "aggregate", "keys": ["Owner"], "rules": [{"field": "Cost", "function": "sum"}]},
            {"id": "all", "type": "aggregate", "rules": [{"field": "Cost", "function": "sum"}]}""";

    private Sandbox sandbox;
    private ProjectDocument document;

    @BeforeEach
    void layOut(@TempDir Path folder) {
        sandbox = new Sandbox(folder)
                .file("ads.csv", "Shop,Cost\na,\"1,200\"\n\nb,7\nc,oops\na,7\nd,3\nd,\n")
                .file("owners.csv", "Shop,Owner\na,North\nb,South\nb,North\nz,West\n");
        document = sandbox.project(afterReading("ads.csv", REPORT));
    }

    private String difference(String step) {
        return sandbox.call("preview", "--step", step, "--diff").succeeds().out();
    }

    private void previewAll(Consumer<Preview> test) {
        try (Workspace workspace = new Workspace()) {
            test.accept(workspace.previewAll(document, new TaskMonitor()));
        }
    }

    @Test
    void countsCellsAndColumns() {
        assertThat(difference("numbers"))
                .contains("6 rows in", "6 rows out", "3 cells changed in 'Cost'", "1 cell became empty")
                .contains("1 column retyped: Cost (text → integer)", "1,200 → 1200", "oops → None")
                .doesNotContain("removed", "7 → 7");
    }

    @Test
    void countsRowsOfFiltersJoinsAndGroups() {
        assertThat(difference("paid")).contains("4 rows out", "2 rows removed").doesNotContain("added");
        assertThat(difference("paid.rest")).contains("2 rows out", "4 rows removed");
        assertThat(difference("j"))
                .contains("4 rows in", "6 rows out", "2 rows added", "1 column added: Owner", "West")
                .contains("3 left matched", "1 left unmatched", "3 right matched", "1 right unmatched")
                .doesNotContain("removed");
        assertThat(difference("sums"))
                .contains("6 rows in", "4 rows out", "1 column removed: Shop")
                .doesNotContain("rows removed");
        assertThat(difference("in")).contains("6 rows out");
    }

    @Test
    void followsALineToWhereItEnds() {
        assertThat(sandbox.call("trace", "--line", "4").succeeds().out())
                .containsSubsequence(
                        "in: 1 row: ads.csv, line 4.",
                        "paid: 1 row",
                        "j: 2 rows",
                        "sums: 2 rows",
                        "1214",
                        "all: 1 row",
                        "1224");
        assertThat(sandbox.call("trace", "--line", "5").succeeds().out())
                .containsSubsequence("numbers:", "'oops' is not a number", "paid: Dropped here.")
                .doesNotContain("sums");
        assertThat(sandbox.call("trace", "--line", "5", "--source", "owners")
                        .succeeds()
                        .out())
                .containsSubsequence("owners: 1 row: owners.csv, line 5", "j: 1 row", "West");
    }

    @Test
    void refusesALineOnWhichNoRowStarts() {
        Sandbox.Call blank = sandbox.call("trace", "--line", "3");
        assertThat(blank.code()).isEqualTo(2);
        assertThat(blank.err()).contains("No row starts on line 3", "The next starts on line 4");
        assertThat(sandbox.call("trace", "--line", "99").err()).contains("The last starts on line 8");
        assertThat(sandbox.call("trace", "--line", "2", "--source", "paid").err())
                .contains("is no source");
    }

    @Test
    void tracesACellBackThroughGroupsAndAJoin() {
        previewAll(preview -> {
            RowReference north =
                    preview.view(Port.main("sums")).orElseThrow().pick(0).orElseThrow();
            Map<String, RowTrace.Stop> stops = preview.trace(north, Optional.of("Cost")).stops().stream()
                    .collect(Collectors.toMap(stop -> stop.port().step(), stop -> stop));
            assertThat(stops.get("in").places())
                    .map(Object::toString)
                    .containsExactly("ads.csv, line 2", "ads.csv, line 4", "ads.csv, line 6");
            assertThat(stops.get("in").feeding()).containsExactly("Cost");
            assertThat(stops.get("owners").places())
                    .map(Object::toString)
                    .containsExactly("owners.csv, line 2", "owners.csv, line 4");
            assertThat(stops.get("owners").feeding()).isEmpty();

            RowReference total =
                    preview.view(Port.main("all")).orElseThrow().pick(0).orElseThrow();
            assertThat(preview.trace(total, Optional.empty()).stops().get(0).rows())
                    .isEqualTo(4);
        });
    }

    @Test
    void profilesTellFailedCellsFromEmptyOnes() {
        previewAll(preview -> {
            PagedTable view = preview.view(Port.main("numbers")).orElseThrow();
            ColumnProfile cost = new ColumnProfiler(view, view.schema().field("Cost")).profile();
            assertThat(List.of(cost.valid(), cost.empty(), cost.failed(), cost.distinct()))
                    .containsExactly(4L, 1L, 1L, 3L);
            assertThat(cost.facts())
                    .containsEntry("Sum", "1,217")
                    .containsEntry("Least", "3")
                    .containsEntry("Mean", "304.25");
            assertThat(cost.top().get(0)).isEqualTo(new ColumnProfile.Bucket("7", 2));
            assertThat(cost.histogram().stream()
                            .mapToLong(ColumnProfile.Bucket::rows)
                            .sum())
                    .isEqualTo(4);
        });
    }

    @Test
    void suggestsOnlyWhatAllRowsSpeakFor() {
        sandbox.lines(
                "s.csv",
                "Order ID,Zip,Cost,Late,Name,Path,Extra",
                30_000,
                i -> String.join(
                        ",",
                        "k" + Math.max(1, i),
                        "0" + i,
                        i + ".50",
                        i == 29_999 ? "x" : "1",
                        i == 20_000 ? " ada" : i % 2 == 0 ? "Ada" : "ADA",
                        "a/" + i,
                        "\"{\"\"a\"\": 1}\""));
        document = sandbox.project(afterReading("s.csv", ""));
        previewAll(preview -> {
            PagedTable view = preview.view(Port.main("in")).orElseThrow();
            List<ColumnProfile> profiles = view.schema().fields().stream()
                    .map(field -> new ColumnProfiler(view, field).profile())
                    .toList();
            assertThat(Suggestion.from(preview.conversions(Port.main("in")), profiles, view.schema()))
                    .extracting(Suggestion::title)
                    .containsExactly(
                            "Convert 'Cost' to numbers",
                            "Keep one row for each 'Order ID'",
                            "Trim the spaces in 'Name'",
                            "Put 'Name' in lower case",
                            "Split 'Path' at '/'",
                            "Unpack 'Extra' into columns");
        });
    }

    @Test
    void sidesStayAlignedOnEveryPage() {
        sandbox.lines("big.csv", "n,t", 30_000, i -> i + ",x" + i);
        document = sandbox.project(
                afterReading("big.csv", "{\"id\": \"s\", \"type\": \"select\", \"where\": \"{n}.endswith('0')\"}"));
        previewAll(preview -> {
            StepComparison change = preview.change(Port.main("s")).orElseThrow();
            BeforeAfterRows all = change.sides(RowFilter.of(RowFilter.Kind.IN));
            assertThat(all.before().orElseThrow().lines(20_000, 2))
                    .extracting(GridRow::state)
                    .containsExactly(GridRow.State.PLAIN, GridRow.State.REMOVED);
            assertThat(all.after().orElseThrow().page(20_000, 2))
                    .containsExactly(List.of("20000", "x20000"), Arrays.asList(null, null));
            BeforeAfterRows sorted = change.sides(RowFilter.OUTPUT)
                    .containing("X2")
                    .sorted(new BeforeAfterRows.Sorting(true, "t", true));
            assertThat(sorted.after().orElseThrow().page(0, 1)).containsExactly(List.of("29990", "x29990"));
            assertThat(sorted.after().orElseThrow().count()).isEqualTo(1111);
        });
    }

    @Test
    void keepingAndExcludingACellsValueSplitsTheRowsForEveryType() {
        sandbox.file("t.json", """
                [{"t": "${x}", "i": 1, "f": 0.1, "b": true, "d": "2026-01-02", "m": "2026-01-02 03:04:05", "c": "1.50", "n": {"a": 1}, "l": [1]},
                 {"t": "", "i": -2, "f": 1e-9, "b": false, "d": "2026-01-03", "m": "2026-01-02 03:04:06", "c": "2", "n": {"a": 2}, "l": [2]},
                 {"t": null}]""");
        ProjectDocument typed = sandbox.project(afterReading("t.json", """
                {"type": "convertdates", "fields": ["d", "m"]}, {"id": "typed", "type": "convertnumbers", "fields": ["c"]}"""));
        try (Workspace workspace = new Workspace()) {
            PagedTable view = workspace
                    .previewAll(typed, new TaskMonitor())
                    .view(Port.main("typed"))
                    .orElseThrow();
            List<Field> fields = view.schema().fields();
            for (List<String> row : view.page(0, 3)) {
                for (int column = 0; column < fields.size(); column++) {
                    boolean offered = StepTemplate.canMatch(fields.get(column), row.get(column));
                    for (boolean keep : offered ? List.of(true, false) : List.<Boolean>of()) {
                        StepTemplate recipe = StepTemplate.matching(fields.get(column), row.get(column), keep);
                        Preview preview = workspace.previewAll(
                                typed.with(recipe.insert(typed.project(), view.port(), "s")), new TaskMonitor());
                        assertThat(preview.diagnostics("s")).as("%s", recipe).isEmpty();
                        assertThat(preview.view(Port.main("s")).orElseThrow().count())
                                .as("%s", recipe)
                                .isEqualTo(keep ? 1 : 2);
                    }
                }
            }
        }
    }

    @Test
    void theFirstRowsBehindAJoinAreRightWhereverTheyLieInTheSource() {
        sandbox.lines("big.csv", "n,Shop", 150_000, i -> i + "," + (i < 9_950 ? "c" : "a"));
        document = sandbox.project(afterReading("big.csv", """
                {"id": "owners", "type": "read", "path": "owners.csv"},
                {"id": "j", "type": "join", "input": "in", "right": "owners", "keys": ["Shop"], "how": "inner"}"""));
        previewAll(preview -> {
            PagedTable joined = preview.view(Port.main("j")).orElseThrow();
            for (int rows : List.of(20, 200)) {
                assertThat(joined.page(0, rows))
                        .map(row -> Integer.valueOf(row.get(0)))
                        .isEqualTo(IntStream.range(9_950, 9_950 + rows).boxed().toList());
            }
        });
    }
}
