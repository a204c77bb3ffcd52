package dev.pintail.workspace.preview.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.engine.Session;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Rels;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.sql.duckdb.DuckDbSql;
import dev.pintail.step.Example;
import dev.pintail.step.StepCategory;
import dev.pintail.step.catalog.Steps;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.edit.Wire;
import dev.pintail.workspace.inspect.RowTrace;
import dev.pintail.workspace.inspect.StepComparison;
import dev.pintail.workspace.inspect.StepDifference;
import dev.pintail.workspace.preview.BeforeAfterRows;
import dev.pintail.workspace.preview.PagedTable;
import dev.pintail.workspace.preview.Preview;
import dev.pintail.workspace.preview.RowFilter;
import dev.pintail.workspace.preview.RowReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A preview that reuses earlier results must show what one without them shows. */
class PreviewCacheTest {
    private static final int ROWS = 40_000;
    private static final long ROOMY = 1L << 30;

    /** Each takes and gives the columns Name, Day, Key and Clicks. The number makes its variants. */
    private static final List<String> EDITS = List.of(
            "'type': 'convertx', 'field': 'Clicks', 'expression': '{Clicks} + #'",
            "'type': 'convertx', 'field': 'Name', 'expression': '{Name}.strip()[#:]'",
            "'type': 'convertx', 'field': 'Clicks', 'expression': '100 // ({Clicks} % 7 - #)', 'errors': 'raise'",
            "'type': 'addfield', 'field': 'Clicks', 'value': #",
            "'type': 'select', 'where': '{Clicks} % 5 != #'",
            "'type': 'sort', 'by': [{'field': 'Clicks', 'descending': true}], 'note': '#'",
            "'type': 'sort', 'by': [{'field': 'Name'}]",
            "'type': 'head', 'rows': 2#00",
            "'type': 'distinct', 'keys': ['Name', 'Clicks']",
            "'type': 'filldown', 'fields': ['Name']",
            "'type': 'append', 'tables': ['numbers']",
            "'type': 'join', 'right': 'keys', 'keys': ['Key'], 'fields': ['Label'], 'how': 'outer', 'multiple': true,"
                    + " 'suffixes': ['@a', '@b']",
            "'type': 'join', 'right': 'keys', 'keys': ['Key'], 'fields': ['Label'], 'how': 'inner', 'distinct': true,"
                    + " 'suffixes': ['@a', '@b']",
            "'type': 'aggregate', 'keys': ['Name', 'Day', 'Key'], 'rules': [{'field': 'Clicks', 'function': 'max'}]",
            "'type': 'aggregate', 'keys': ['Name', 'Key'], 'sort': false,"
                    + " 'rules': [{'field': 'Clicks', 'function': 'min'}, {'field': 'Day', 'function': 'last'}]");

    private static Workspace workspace;
    private static PreviewCache everything;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        workspace = new Workspace();
        everything = new PreviewCache(workspace, ROOMY, true);
    }

    @AfterAll
    static void stop() {
        workspace.close();
    }

    static Stream<Arguments> examples() {
        return Steps.all().stream()
                .filter(type -> !type.source()
                        && type.category() != StepCategory.CODE
                        && !type.name().equals("writedb"))
                .flatMap(type -> type.examples().stream().map(example -> Arguments.of(type.name(), example)));
    }

    @ParameterizedTest(name = "{0} {index}")
    @MethodSource("examples")
    void everyStepShowsTheSame(String type, Example example) {
        Sandbox sandbox = new Sandbox(folder).table("in.json", example.before());
        example.files().forEach(sandbox::file);
        String other = "";
        if (!example.other().isEmpty()) {
            sandbox.table("other.json", example.other());
            other = "{\"id\": \"other\", \"type\": \"read\", \"path\": \"other.json\"}, ";
        }
        String step = Json.oneLine(Json.with(Json.with(Json.parse(example.options()), "type", type), "id", "subject"));
        ProjectDocument document = sandbox.project(other + Sandbox.afterReading("in.json", step));
        Preview kept = everything.previewAll(document, new TaskMonitor());
        kept.keepInputs("subject");
        assertThat(evidence(kept, "subject"))
                .isEqualTo(evidence(workspace.previewAll(document, new TaskMonitor()), "subject"));
    }

    @ParameterizedTest
    @ValueSource(longs = {ROOMY, 3_000_000})
    void randomEditsShowTheSame(long budget) {
        Sandbox sandbox = large();
        PreviewCache cache = new PreviewCache(workspace, budget, false);
        Random random = new Random(budget + Long.getLong("seed", 0));
        List<String> steps = new ArrayList<>(Collections.nCopies(3, EDITS.get(0).replace('#', '1')));
        for (int edit = 0; edit < Integer.getInteger("edits", 4); edit++) {
            int at = random.nextInt(steps.size());
            steps.set(at, EDITS.get(random.nextInt(EDITS.size())).replace("#", "" + random.nextInt(3)));
            ProjectDocument document = chain(sandbox, steps);
            String id = "s" + (at + random.nextInt(steps.size() - at));
            cache.previewSample(document, new TaskMonitor())
                    .view(Port.main(id))
                    .orElseThrow()
                    .lines(0, 50);
            Preview kept = cache.previewAll(document, new TaskMonitor());
            assertThat(evidence(kept, id))
                    .as("%s of %s", id, steps)
                    .isEqualTo(evidence(workspace.previewAll(document, new TaskMonitor()), id));
            kept.keepInputs(id);
        }
    }

    @Test
    void theFirstRowsAreThoseOfTheWholeResult() {
        Sandbox sandbox = large();
        for (int first : List.of(5, 11, 12, 13)) {
            for (int second : List.of(4, 6, 11)) {
                ProjectDocument document = chain(
                        sandbox, List.of(EDITS.get(first), EDITS.get(second).replace('#', '1')));
                PagedTable view = workspace
                        .previewAll(document, new TaskMonitor())
                        .view(Port.main("s1"))
                        .orElseThrow();
                assertThat(view.page(0, 300)).hasSize(300).isEqualTo(view.scatteredPage(300));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'type': 'distinct', 'keys': ['Name', 'Key']",
                "'type': 'distinct', 'keys': ['Name', 'Key'], 'keep': 'last'",
                "'type': 'distinct', 'keys': ['Name', 'Key'], 'count': 'n'",
                "'type': 'distinct', 'keys': ['Clicks', 'Day']",
                "'type': 'calendar', 'field': 'Day', 'keys': ['Name']",
                "'type': 'calendar', 'field': 'Day', 'keys': ['Key'], 'whole_range': true",
                "'type': 'top', 'keys': ['Key'], 'by': [{'field': 'Day'}], 'rows': 15, 'as_text': true",
                "'type': 'filldown', 'fields': ['Name']",
                "'type': 'sumup', 'fields': ['Clicks'], 'keys': ['Key']",
                "'type': 'window', 'function': 'rank', 'field': 'n', 'keys': ['Key'], 'by': [{'field': 'Day'}]",
                "'type': 'window', 'function': 'share', 'source': 'Clicks', 'field': 'n'"
            })
    void theFirstRowsOfAWindowAreThoseOfTheWholeResult(String step) {
        Sandbox sandbox = large();
        for (int before : List.of(4, 5)) {
            ProjectDocument document = chain(sandbox, List.of(EDITS.get(before).replace('#', '1'), step));
            PagedTable view = workspace
                    .previewAll(document, new TaskMonitor())
                    .view(Port.main("s1"))
                    .orElseThrow();
            assertThat(view.page(0, 300)).hasSize(300).isEqualTo(view.scatteredPage(300));
        }
    }

    @Test
    void theFirstGroupsAreThoseOfTheWholeResult() {
        Sandbox sandbox = large();
        for (List<String> steps : List.of(
                List.of(EDITS.get(13)), List.of(EDITS.get(13), EDITS.get(6).replace("'}", "', 'descending': true}")))) {
            ProjectDocument document = chain(sandbox, steps);
            Port last = Port.main("s" + (steps.size() - 1));
            assertThat(new PreviewCache(workspace)
                            .previewAll(document, new TaskMonitor())
                            .view(last)
                            .orElseThrow()
                            .page(900, 1100))
                    .hasSize(1100)
                    .isEqualTo(workspace
                            .previewAll(document, new TaskMonitor())
                            .view(last)
                            .orElseThrow()
                            .page(900, 1100));
        }
    }

    @Test
    void anEditBehindAnAggregateDoesNotReadTheSourceAgain() {
        Sandbox sandbox = large();
        PreviewCache cache = new PreviewCache(workspace, ROOMY, false);
        IntFunction<Preview> edit = number -> cache.previewAll(
                chain(sandbox, List.of(EDITS.get(13), EDITS.get(0).replace("#", "" + number))), new TaskMonitor());
        Preview first = edit.apply(0);
        PagedTable before = first.view(Port.main("s1")).orElseThrow();
        long clicks =
                Long.parseLong(Objects.requireNonNull(before.page(0, 1).get(0).get(3)));
        first.keepInputs("s1");
        TaskMonitor monitor = new TaskMonitor();
        try (Session session = workspace.database.session(monitor)) {
            Rels.scans(List.of(before.table().rel()))
                    .forEach(scan -> session.execute(DuckDbSql.drop(workspace.sources.whole(scan, monitor))));
        }

        Preview second = edit.apply(5);

        assertThat(second.view(Port.main("s1")).orElseThrow().page(0, 1).get(0).get(3))
                .isEqualTo("" + (clicks + 5));
        assertThat(second.change(Port.main("s1")).orElseThrow().count().number(RowFilter.of(RowFilter.Kind.CHANGED)))
                .isEqualTo(before.count());
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,1\nb,2\nc,3\n", "a,1\n\nb,2\nc,3\n", "\"a\nb\",1\nb,2\nc,3", "\na,1\nb,2\nc,3\n\n"})
    void aTraceFindsTheLineWhetherOrNotEveryLineIsARow(String rows) {
        String text = "Name,Clicks\n" + rows;
        Preview preview = everything.previewAll(
                new Sandbox(folder).file("a.csv", text).project(Sandbox.afterReading("a.csv", "")), new TaskMonitor());
        RowReference last = preview.view(Port.main("in")).orElseThrow().pick(2).orElseThrow();
        assertThat(preview.trace(last, Optional.empty()).stops().get(0).places())
                .containsExactly(
                        new RowTrace.Place("a.csv", text.lines().toList().indexOf("c,3") + 1));
    }

    @Test
    void aChangedFileIsReadAgain() {
        Sandbox sandbox = new Sandbox(folder);
        for (int rows : List.of(2, 3)) {
            ProjectDocument document = sandbox.lines("a.csv", "Name", rows, row -> "n" + row)
                    .project(Sandbox.afterReading(
                            "a.csv", "{\"id\": \"groups\", \"type\": \"groupby\", \"keys\": [\"Name\"]}"));
            assertThat(everything
                            .previewAll(document, new TaskMonitor())
                            .view(Port.main("groups"))
                            .orElseThrow()
                            .page(0, 9))
                    .hasSize(rows);
        }
    }

    @Test
    void theShelfKeepsToItsBudget() {
        Sandbox sandbox = new Sandbox(folder).lines("a.csv", "Name", 100, row -> "n" + row);
        PreviewCache cache = new PreviewCache(workspace, 10_000, true);
        for (int edit = 0; edit < 20; edit++) {
            ProjectDocument document = sandbox.project(Sandbox.afterReading("a.csv", """
                    {"type": "convertx", "field": "Name", "expression": "{Name} + '%d'"},
                    {"id": "last", "type": "head", "rows": 1}""".formatted(edit)));
            cache.previewAll(document, new TaskMonitor()).keepInputs("last");
        }
        assertThat(cache.tableCache.size()).isEqualTo(3);
    }

    private Sandbox large() {
        return new Sandbox(folder)
                .lines("keys.csv", "Key,Label", 60, row -> "k" + (10 + row % 50) + ",label " + row)
                .lines(
                        "a.csv",
                        "Name,Day,Key,Clicks",
                        ROWS,
                        row -> "%s,2026-03-%d,k%d,%d"
                                .formatted(
                                        row % 11 == 3 ? "" : " campaign " + row * 31 % 97,
                                        10 + row % 13,
                                        row * 7 % 41,
                                        row * 7919 % 1000));
    }

    private static ProjectDocument chain(Sandbox sandbox, List<String> steps) {
        String rest = IntStream.range(0, steps.size())
                .mapToObj(i -> "{'id': 's" + i + "', " + steps.get(i).replace("@", "" + i) + "}")
                .collect(Collectors.joining(", "));
        return sandbox.project(("{'id': 'keys', 'type': 'read', 'path': 'keys.csv'}, {'type': 'read', 'path': 'a.csv'},"
                        + " {'id': 'numbers', 'type': 'convertnumbers', 'fields': ['Clicks']}, " + rest)
                .replace('\'', '"'));
    }

    /** All that the designer can show of a step. */
    private static List<Object> evidence(Preview preview, String id) {
        Port port = Port.main(id);
        PagedTable view = preview.view(port).orElseThrow(() -> new AssertionError(preview.diagnostics()));
        StepComparison change = preview.change(port).orElseThrow();
        List<Object> shown = new ArrayList<>(List.of(view.schema().names(), view.count(), change.count()));
        shown.add(view.lines(view.count() / 2, 20));
        preview.findings(id).forEach(finding -> shown.add(finding.line()));
        for (StepDifference.Count count : change.count().counts()) {
            BeforeAfterRows sides = change.sides(count.filter());
            Stream.concat(sides.before().stream(), sides.after().stream())
                    .forEach(side -> shown.add(side.lines(0, 50)));
        }
        view.pick(view.count() / 3).ifPresent(row -> shown.add(preview.trace(row, Optional.empty())));
        preview.inputs(id).get(Wire.INPUT).pick(1).ifPresent(row -> shown.add(preview.trace(row, Optional.empty())));
        return shown;
    }
}
