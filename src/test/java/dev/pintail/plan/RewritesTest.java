package dev.pintail.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.engine.Control;
import dev.pintail.engine.Database;
import dev.pintail.engine.Session;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A run is rewritten and an exported script is not, so the two are the rewrites on and off. */
class RewritesTest {
    private static final String TIDY =
            "{'type': 'addfieldx', 'field': 'tidy', 'expression': 're.sub(`[aeiou]+`, `-`, {name}.strip().lower())'}, ";
    private static final String JOIN = "{'type': 'join', 'right': 'keys', 'keys': ['k']";

    @TempDir
    static Path folder;

    /** Late rows have names that the first ones lack. */
    @BeforeAll
    static void writeData() {
        new Sandbox(folder)
                .lines(
                        "a.csv",
                        "i,name,k,pad",
                        260_000,
                        i -> i + "," + (i % 997 == 0 ? "" : " Name " + (i > 150_000 ? i % 5003 : i % 211)) + ","
                                + i * 7919L % 5000 + ",some more padding")
                .lines("keys.csv", "k,label", 4000, i -> i + ",label " + "ü".repeat(i % 7));
    }

    private static Sandbox project(String steps) {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.project(
                Tables.json("{'id': 'keys', 'type': 'read', 'path': 'keys.csv'}, {'type': 'read', 'path': 'a.csv'}, "
                                + steps + "{'type': 'write', 'path': 'o.csv'}")
                        .replace('`', '\''));
        return sandbox;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                TIDY,
                JOIN + "}, ",
                "{'type': 'select', 'where': '{i}[-2:] == `07` or {i}[1:2] == `3`'}, " + JOIN
                        + "}, {'type': 'select', 'where': '{i}[-1] == `7` or {i}[2:3] == `3`'}, ",
                TIDY + JOIN
                        + ", 'how': 'inner'}, {'type': 'select', 'where': '{tidy} > `n-m- 2`'}, {'type': 'melt', 'fields': ['tidy', 'label']}, ",
                "{'type': 'selectmatch', 'field': 'k', 'reference': 'keys', 'complement': true}, " + TIDY
                        + "{'type': 'head', 'rows': 50000}, ",
                TIDY
                        + "{'type': 'splitfield', 'field': 'tidy', 'pattern': ' +', 'newfields': ['a', 'b']}, {'type': 'aggregate', 'keys': ['b', 'k'], 'rules': [{'field': 'a', 'function': 'last'}]}, ",
                TIDY + "{'type': 'distinct', 'keys': ['tidy'], 'count': 'n'}, ",
                "{'type': 'addfieldx', 'field': 'digit', 'expression': '{i}[-1]'}, {'type': 'recast', 'keys': ['k'], 'variable_field': 'digit', 'value_field': 'name', 'function': 'count'}, ",
                "{'type': 'addfieldx', 'field': 'digit', 'expression': '{i}[-1]'}, {'type': 'recast', 'keys': ['name'], 'variable_field': 'digit', 'value_field': 'i', 'errors': 'ignore'}, ",
                "{'type': 'addfieldx', 'field': 'n', 'expression': '7 // int(re.sub(`[^0-9]`, ``, {name}))', 'errors': 'ignore'}, "
            })
    void changeNoResult(String steps) throws SQLException {
        Sandbox sandbox = project(steps);
        sandbox.call("run").succeeds();
        String rewritten = sandbox.read("o.csv");
        sandbox.file("o.csv", "").export().succeeds();
        sandbox.runScript();
        assertThat(rewritten.equals(sandbox.read("o.csv")))
                .as(() -> rewritten.substring(0, 80))
                .isTrue();
    }

    @Test
    void keepAFailureThatOnlyALateValueHas() {
        Sandbox.Call call = project(
                        "{'type': 'addfieldx', 'field': 'n', 'expression': '7 // (int(re.sub(`[^0-9]`, ``, {name}) or `0`) - 5000)'}, {'type': 'cut', 'fields': ['i']}, ")
                .call("run");
        assertThat(call.err()).contains("ZeroDivisionError", "line 150089");
    }

    @ParameterizedTest
    @CsvSource({"100, 1", "19000, 0"})
    void lookValuesUpOnlyWhereTheyRepeatAndThenNeedNoSort(long seenOnce, int joins) {
        Field name = new Field("name", Column.root("name", Type.TEXT));
        SourceFile file = new SourceFile(Path.of("a.csv"), "a.csv", 1L << 30, "", "", ",", receiver -> {});
        Block block = new Block();
        Field key = new Field("key", block.define("key", Op.REGEX_REPLACE_ALL.of(name.column(), "a", "b")));
        Table table = Table.scan(
                        "in", new Source.Csv(file, '"', 0, List.of("name"), List.of()), List.of(name), List.of(file))
                .compute(block)
                .put(List.of(key));
        Job job = new Job(List.of(new Output(table, new Output.Parquet(), Path.of("o"), "o")), List.of());
        Job result = OncePerValue.apply(job, sample -> List.of(List.of(20_000L, seenOnce)))
                .streamed();
        assertThat(result.deadEnds()).hasSize(joins);
        assertThat(result.queries().get(0).order()).isEmpty();
    }

    @Test
    void anIndexRefusesAHashThatItHas() {
        try (Database database = new Database();
                Session session = database.session(new Control())) {
            String entering = "SELECT count_if(pintail_enter_in_index(1, 1, i % 9000) >= 0) FROM range(9002) r(i)";
            assertThat(session.rows(entering, List.of(Type.INTEGER)).get(0)).containsExactly(9000L);
            assertThat(session.rows(
                                    "SELECT pintail_find_in_index(1, 1, 8999), pintail_find_in_index(1, 1, 9000)",
                                    List.of(Type.INTEGER, Type.INTEGER))
                            .get(0))
                    .containsExactly(8999L, -1L);
        }
    }
}
