package dev.pintail.sql.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import dev.pintail.step.Example;
import dev.pintail.step.StepCasesTest;
import dev.pintail.step.Tables;
import dev.pintail.step.catalog.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each step's examples and edge cases inside PostgreSQL, against a run on DuckDB. */
class PostgresStepsTest {
    @TempDir
    Path folder;

    @BeforeEach
    void emptyTheDatabase() throws SQLException {
        Postgres.reset();
    }

    static Stream<Arguments> examples() {
        return Steps.all().stream()
                .filter(type -> !type.source() && !type.name().matches("write.*|zipload"))
                .flatMap(type -> type.examples().stream().map(example -> Arguments.of(type.name(), example)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("examples")
    void anExampleGivesTheSameTable(String type, Example example) throws SQLException {
        Sandbox sandbox = new Sandbox(folder);
        example.files().forEach(sandbox::file);
        String other = "";
        if (!example.other().isEmpty()) {
            Postgres.load(Example.OTHER, example.other());
            other = Postgres.step("readdb", "'id': '" + Example.OTHER + "', 'table': '" + Example.OTHER + "'") + ", ";
        }
        Postgres.load("source", example.before());
        Map<String, Object> subject = new LinkedHashMap<>(Map.of("id", "subject", "type", type));
        subject.putAll(Json.members(Json.parse(example.options())));
        Postgres.agree(
                        sandbox,
                        other + Postgres.step("readdb", "'id': 'source', 'table': 'source'") + ", "
                                + Json.oneLine(subject))
                .ifPresent(refusal -> assertRefusedForAGap(sandbox, refusal));
    }

    /** Of the cases that stop, only those that a row stops: the others are refused before any SQL is printed. */
    static Stream<Arguments> cases() throws IOException {
        return Postgres.sample(StepCasesTest.cases()
                        .filter(each -> !each.get()[3].toString().startsWith("exit 2"))
                        .toList())
                .stream();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void aCaseGivesTheSameTable(String name, String input, String steps, String expected) throws SQLException {
        Sandbox sandbox = StepCasesTest.sandbox(folder);
        Postgres.load("in", Tables.json(input).replace(" / ", "\n"));
        Postgres.agree(sandbox, Postgres.step("readdb", "'id': 'in', 'table': 'in'") + ", " + Tables.json(steps))
                .ifPresent(refusal -> assertRefusedForAGap(sandbox, refusal));
    }

    /** Else no script can do it, or a run is refused too. */
    private static void assertRefusedForAGap(Sandbox sandbox, String refusal) {

        if (!refusal.matches("(?s).*A (Postgre)?SQL script .*")) {
            assertThat(sandbox.call("run").code()).as(refusal).isNotZero();
        }
        assertThat(refusal)
                .doesNotContain(
                        PostgresLimitation.PATTERN.what(),
                        PostgresLimitation.EMPTY_MATCH.what(),
                        PostgresLimitation.NESTED_LIST.what());
    }
}
