package dev.pintail.workspace.assist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Field;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.inspect.ColumnProfile;
import dev.pintail.workspace.inspect.ColumnProfiler;
import dev.pintail.workspace.preview.PagedTable;
import dev.pintail.workspace.preview.Preview;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnActionsTest {
    private static final Port FEED = Port.main("dates");
    private static Workspace workspace;

    @TempDir
    Path folder;

    private ProjectDocument document;
    private PagedTable rows;

    @BeforeAll
    static void start() {
        workspace = new Workspace();
    }

    @AfterAll
    static void stop() {
        workspace.close();
    }

    @BeforeEach
    void read() {
        Sandbox sandbox = new Sandbox(folder).table("in.json", """
                Name, Day, Cost, Order ID, Season, Reach, CTR, Units
                "Ada (UK) 12", "2026-01-31", 2.5, 17, 2025, 0.25, 3.5, 18
                "${x}.y", "2026-02-02", 10.25, 4, 2026, 0.5, 1.5, 77
                null, null, null, 9, 2026, 0.125, 2.5, 40
                """);
        document = sandbox.project(Sandbox.afterReading(
                "in.json", "{\"id\": \"dates\", \"type\": \"convertdates\", \"fields\": [\"Day\"]}"));
        rows = workspace.previewAll(document, new TaskMonitor()).view(FEED).orElseThrow();
    }

    private List<ColumnAction> actions(String column) {
        ColumnActions actions = new ColumnActions(
                rows.schema(),
                rows.schema().field(column),
                List.of(column),
                field -> Optional.of(new ColumnProfiler(rows, field).profile()));
        return actions.all().stream().flatMap(List::stream).toList();
    }

    private ColumnAction action(String column, String title) {
        return actions(column).stream()
                .filter(action -> action.title().equals(title))
                .findFirst()
                .orElseThrow();
    }

    private List<List<String>> result(StepTemplate step) {
        Preview preview =
                workspace.previewAll(document.with(step.insert(document.project(), FEED, "new")), new TaskMonitor());
        assertThat(preview.diagnostics("new"))
                .as(step.toString())
                .noneMatch(found -> found.severity().isError());
        return preview.view(Port.main("new")).orElseThrow().page(0, 10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Name", "Day", "Cost"})
    void everyActionGivesAStepThatRuns(String column) {
        for (ColumnAction action : actions(column)) {
            List<String> answers = action.questions().stream()
                    .map(question ->
                            question.proposed().matches(question.pattern()) ? question.proposed() : "2026-01-01")
                    .toList();
            if (!action.title().startsWith("Convert")) {
                assertThat(result(action.step().apply(answers)))
                        .as(action.title())
                        .isNotEmpty();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Text before a delimiter, ' (', Ada", "Text after a delimiter, (, UK) 12", "First characters, 2, Ad",
        "Last characters, 4, ) 12", "Last word, , 12", "First number, , 12"
    })
    void extracts(String title, String answer, String expected) {
        assertThat(result(action("Name", title).step().apply(Arrays.asList(answer)))
                        .get(0))
                .endsWith(expected);
    }

    @Test
    void groupingSumsNoRatioIdOrYear() {
        assertThat(Json.items(action("Name", "Group by it").proposed().options().get("rules")))
                .extracting(rule -> Json.members(rule).get("field"))
                .containsExactly("Cost", "Units");
    }

    @Test
    void binsAreProposedAtRoundNumbers() {
        assertThat(action("Units", "Sort into bins").proposed().options())
                .containsEntry("edges", List.of(20L, 40L, 60L));
    }

    @Test
    void anyValuesOfTheListCanBeKeptOrExcluded() {
        for (Field field : rows.schema().fields().subList(0, 3)) {
            List<String> cells = new ColumnProfiler(rows, field)
                    .values("", 2).stream().map(ColumnProfile.Value::cell).toList();
            assertThat(cells).hasSize(2).first().isNull();
            assertThat(result(StepTemplate.among(field, cells, true))).hasSize(2);
            assertThat(result(StepTemplate.among(field, cells, false))).hasSize(1);
        }
    }
}
