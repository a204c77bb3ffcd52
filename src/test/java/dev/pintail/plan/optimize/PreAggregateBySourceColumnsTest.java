package dev.pintail.plan.optimize;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.plan.Field;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A run is rewritten and an exported script is not, so the two are the rewrite on and off. */
class PreAggregateBySourceColumnsTest {
    private static final String KEY = "{'type': 'addfieldx', 'field': 'key', 'expression': '{name}.lower()[:3]'}, ";
    private static final String NUMBERS = "{'type': 'convertnumbers', 'fields': ['v']}, ";
    private static final String TOTALS =
            "{'type': 'aggregate', 'keys': ['key'], 'rules': [{'field': 'v', 'function': 'sum'}, {'field': 'n', 'function': 'count'},"
                    + " {'field': 'top', 'source': 'v', 'function': 'max'}]}";

    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder)
                .lines(
                        "a.csv",
                        "name,v,pad",
                        80_000,
                        i -> "Na" + i % 37 + "," + (i % 37 == 5 ? 0 : i % 101) + ",padding");
    }

    private static String steps(String shorthand) {
        return afterReading("a.csv", shorthand.replace('\'', '"').replace('`', '\''));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                KEY + NUMBERS,
                KEY + "{'type': 'select', 'where': '{key} != `na1`'}, " + NUMBERS,
                NUMBERS + KEY
                        + "{'type': 'select', 'where': '{key} != `na1`'}, {'type': 'select', 'where': '{v} > 50'}, ",
                NUMBERS
                        + "{'type': 'select', 'where': '{v} > 0'}, {'type': 'addfieldx', 'field': 'key', 'expression': '7 // (int({name}[2:]) - 5)'}, ",
                KEY + NUMBERS
                        + "{'type': 'select', 'where': '{name} != `Na5`'}, {'type': 'addfieldx', 'field': 'v', 'expression': '{v} // (int({name}[2:]) - 5)'}, "
            })
    void changesNoResult(String before) throws SQLException {
        String rewritten = sandbox.rows(steps(before + TOTALS));
        sandbox.file("result.json", "").export().succeeds();
        sandbox.runScript();
        assertThat(rewritten).isNotEmpty().isEqualTo(sandbox.result());
    }

    @Test
    void keepsACheckOnRowsThatALaterFilterDrops() {
        String failing = "{'type': 'addfieldx', 'field': 'key', 'expression': '7 // (int({name}[2:]) - 5)'}, " + NUMBERS
                + "{'type': 'select', 'where': '{v} > 0'}, ";
        assertThat(sandbox.failure(1, steps(failing + TOTALS))).contains("ZeroDivisionError", "line 7");
    }

    @ParameterizedTest
    @CsvSource({"2000, 2", "9900, 1"})
    void appliesOnlyWhereValuesRepeat(long distinct, int aggregates) {
        Field name = new Field("name", Column.root("name", Type.TEXT));
        SourceFile file = new SourceFile(Path.of("a.csv"), "a.csv", 1L << 30, "", "", ",", List.of(), receiver -> {});
        Block block = new Block();
        Field key = new Field("key", block.define("key", Op.LOWER.of(name.column())));
        Query query = Table.scan(
                        "in",
                        new Source.Csv(file, '"', false, 0, List.of("name"), List.of()),
                        List.of(name),
                        List.of(file))
                .compute(block)
                .aggregate(List.of(key), List.of(), true)
                .query();
        Rel result = new Optimizer(sample -> List.of(List.of(distinct, 10_000L, distinct)), Optimizer.RULES)
                .optimize(query)
                .rel();
        assertThat(Rels.inputsFirst(List.of(result)))
                .filteredOn(Rel.Aggregate.class::isInstance)
                .hasSize(aggregates);
    }
}
