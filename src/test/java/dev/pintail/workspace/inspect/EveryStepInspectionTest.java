package dev.pintail.workspace.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.step.Example;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.preview.BeforeAfterRows;
import dev.pintail.workspace.preview.GridRow;
import dev.pintail.workspace.preview.PagedTable;
import dev.pintail.workspace.preview.Preview;
import dev.pintail.workspace.preview.RowFilter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever the step, its counts add up, each count shows that many rows, and its rows can be traced and profiled. */
class EveryStepInspectionTest {
    private static final Port SUBJECT = Port.main("subject");

    /** Their rows are new ones, which no input row stands behind. */
    private static final Set<String> UNTRACEABLE = Set.of("sql");

    private static Workspace workspace;

    @BeforeAll
    static void start() {
        workspace = new Workspace();
    }

    @AfterAll
    static void stop() {
        workspace.close();
    }

    static Stream<StepType> types() {
        return Steps.all().stream().filter(type -> !type.source());
    }

    @ParameterizedTest
    @MethodSource("types")
    void explainsItself(StepType type, @TempDir Path folder) {
        Example example = type.examples().get(0);
        Sandbox sandbox = new Sandbox(folder).table("in.json", example.before());
        example.files().forEach(sandbox::file);
        String other = "";
        if (!example.other().isEmpty()) {
            sandbox.table("other.json", example.other());
            other = "{\"id\": \"other\", \"type\": \"read\", \"path\": \"other.json\"}, ";
        }
        String step =
                Json.oneLine(Json.with(Json.with(Json.parse(example.options()), "type", type.name()), "id", "subject"));
        Preview preview = workspace
                .previewAll(sandbox.project(other + Sandbox.afterReading("in.json", step)), new TaskMonitor())
                .allowing(place -> true);
        StepComparison change = preview.change(SUBJECT).orElseThrow();
        StepDifference difference = change.count();
        ToLongFunction<RowFilter.Kind> count = kind -> difference.number(RowFilter.of(kind));

        assertThat(count.applyAsLong(RowFilter.Kind.OUT))
                .isEqualTo(Example.rows(example.after()).size());
        if (change.sides(RowFilter.OUTPUT).aligned()) {
            assertThat(count.applyAsLong(RowFilter.Kind.IN)
                            - count.applyAsLong(RowFilter.Kind.REMOVED)
                            + count.applyAsLong(RowFilter.Kind.ADDED))
                    .isEqualTo(count.applyAsLong(RowFilter.Kind.OUT));
        } else {
            assertThat(change.isGrouped()).isNotEqualTo(UNTRACEABLE.contains(type.name()));
        }
        difference.counts().forEach(each -> assertShows(change, each));

        PagedTable output = preview.view(SUBJECT).orElseThrow();
        output.schema()
                .fields()
                .forEach(field -> assertThat(
                                new ColumnProfiler(output, field).profile().rows())
                        .isEqualTo(output.count()));
        List<GridRow> inline =
                change.inline(RowFilter.OUTPUT).after().orElseThrow().lines(0, 100);
        assertThat(inline)
                .filteredOn(line -> line.state() != GridRow.State.REMOVED)
                .extracting(GridRow::cells)
                .isEqualTo(output.page(0, 100));
        if (inline.size() > output.count()) {
            assertThat(inline).hasSize((int) count.applyAsLong(RowFilter.Kind.IN));
        }
        output.pick(0)
                .ifPresent(row -> assertThat(preview.trace(row, Optional.empty()).stops().stream()
                                .anyMatch(stop -> stop.port().step().equals("in")))
                        .isNotEqualTo(UNTRACEABLE.contains(type.name())));
    }

    private static void assertShows(StepComparison change, StepDifference.Count count) {
        BeforeAfterRows sides = change.sides(count.filter());
        RowFilter.Kind kind = count.filter().kind();
        List<GridRow> lines = (kind == RowFilter.Kind.IN
                        ? sides.before()
                        : sides.after().or(sides::before))
                .orElseThrow()
                .lines(0, 100);
        if ((kind != RowFilter.Kind.CHANGED && kind != RowFilter.Kind.EMPTIED)
                || count.filter().column().isPresent()) {
            assertThat(lines).as(count.sentence()).hasSize((int) count.number());
        } else if (kind == RowFilter.Kind.CHANGED) {
            assertThat(lines.stream().mapToLong(line -> line.was().size()).sum())
                    .isEqualTo(count.number());
        }
    }
}
