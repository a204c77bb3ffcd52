package dev.pintail.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.engine.Control;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.step.Example;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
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
class EveryStepEvidenceTest {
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
                .study(sandbox.project(other + Sandbox.afterReading("in.json", step)), new Control())
                .allowing(place -> true);
        Change change = preview.change(SUBJECT).orElseThrow();
        Difference difference = change.count();
        ToLongFunction<Lens.Kind> count = kind -> difference.number(Lens.of(kind));

        assertThat(count.applyAsLong(Lens.Kind.OUT))
                .isEqualTo(Example.rows(example.after()).size());
        if (change.sides(Lens.OUTPUT).aligned()) {
            assertThat(count.applyAsLong(Lens.Kind.IN)
                            - count.applyAsLong(Lens.Kind.REMOVED)
                            + count.applyAsLong(Lens.Kind.ADDED))
                    .isEqualTo(count.applyAsLong(Lens.Kind.OUT));
        } else {
            assertThat(change.isGrouped()).isNotEqualTo(UNTRACEABLE.contains(type.name()));
        }
        difference.counts().forEach(each -> assertShows(change, each));

        View output = preview.view(SUBJECT).orElseThrow();
        output.schema()
                .fields()
                .forEach(field ->
                        assertThat(new Profiler(output, field).profile().rows()).isEqualTo(output.count()));
        output.pick(0)
                .ifPresent(row -> assertThat(preview.trace(row, Optional.empty()).stops().stream()
                                .anyMatch(stop -> stop.port().step().equals("in")))
                        .isNotEqualTo(UNTRACEABLE.contains(type.name())));
    }

    private static void assertShows(Change change, Difference.Count count) {
        Sides sides = change.sides(count.lens());
        Lens.Kind kind = count.lens().kind();
        List<Line> lines = (kind == Lens.Kind.IN
                        ? sides.before()
                        : sides.after().or(sides::before))
                .orElseThrow()
                .lines(0, 100);
        if ((kind != Lens.Kind.CHANGED && kind != Lens.Kind.EMPTIED)
                || count.lens().column().isPresent()) {
            assertThat(lines).as(count.sentence()).hasSize((int) count.number());
        } else if (kind == Lens.Kind.CHANGED) {
            assertThat(lines.stream().mapToLong(line -> line.was().size()).sum())
                    .isEqualTo(count.number());
        }
    }
}
