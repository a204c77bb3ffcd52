package dev.pintail.plan.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.plan.Field;
import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run is rewritten and an exported script is not, so the two are the rewrites on and off. */
class RewritesTest {
    private static final String TIDY =
            "{'type': 'addfieldx', 'field': 'tidy', 'expression': 're.sub(`[aeiou]+`, `-`, {name}.strip().lower())'}, ";
    private static final String MANY =
            "{'type': 'addfieldx', 'field': 'many', 'expression': 'str(int({i}) * 7 % 70001) if int({i}) % 1000 else None'}, ";
    private static final String JOIN = "{'type': 'join', 'right': 'keys', 'keys': ['k']";

    private static final String NUMBERS = "{'type': 'convertnumbers', 'fields': ['i', 'k']}, ";
    private static final String TWICE = "{'id': 'twice', 'type': 'read', 'path': 'twice.csv'}, ";
    private static final String TYPED = "{'type': 'convertnumbers', 'fields': ['k'], 'input': 'keys'},"
            + " {'type': 'addfieldx', 'field': 'day', 'expression': 'datetime.date(2026, 1, 1) + datetime.timedelta(days={k})'},"
            + " {'type': 'addfieldx', 'field': 'half', 'expression': '{k} / 2 if {k} % 5 else None'},"
            + " {'id': 'typed', 'type': 'addfieldx', 'field': 'odd', 'expression': '{k} % 2 == 1'},"
            + " {'type': 'convertnumbers', 'fields': ['k'], 'input': 'rows'}, ";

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
                .lines("keys.csv", "k,label", 4000, i -> i + ",label " + "ü".repeat(i % 7))
                .file(
                        "twice.csv",
                        "k,name,label\n2919, Name 1,first\n2919, Name 1,second\n,,none\n838, Name 2,\n838, Name 3,other\n");
    }

    private static Sandbox project(String steps) {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.project(Tables.json(
                        "{'id': 'keys', 'type': 'read', 'path': 'keys.csv'}, {'id': 'rows', 'type': 'read', 'path': 'a.csv'}, "
                                + steps + "{'type': 'write', 'path': 'o.csv'}")
                .replace('`', '\''));
        return sandbox;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                TIDY,
                JOIN + "}, ",
                TWICE
                        + "{'type': 'join', 'input': 'rows', 'right': 'twice', 'keys': ['k', 'name'], 'distinct': true}, ",
                TYPED + "{'type': 'join', 'right': 'typed', 'keys': ['k']}, ",
                "{'type': 'addfieldx', 'field': 'day', 'expression': '`2026-01-1` + {k}[-1] if {name} else ``'}, {'type': 'convertdates', 'fields': ['day']}, ",
                "{'type': 'addfieldx', 'field': 'hash', 'expression': 're.sub(`(.)0`, `-`, {i} + {pad})[:9].upper().title()'}, ",
                "{'type': 'addfieldx', 'field': 'day', 'expression': 'datetime.datetime.strptime(`2026-01-` + {name}[-2:].strip(), `%Y-%m-%d`)', 'errors': 'ignore'}, ",
                "{'type': 'addfieldx', 'field': 'vowel', 'expression': 'bool(re.search(`[0-4]$`, {name}.strip().lower()))'}, ",
                "{'type': 'select', 'where': '{i}[-2:] == `07` or {i}[1:2] == `3`'}, " + JOIN
                        + "}, {'type': 'select', 'where': '{i}[-1] == `7` or {i}[2:3] == `3`'}, ",
                TIDY + JOIN
                        + ", 'how': 'inner'}, {'type': 'select', 'where': '{tidy} > `n-m- 2`'}, {'type': 'melt', 'fields': ['tidy', 'label']}, ",
                "{'type': 'selectmatch', 'field': 'k', 'reference': 'keys', 'complement': true}, " + TIDY
                        + "{'type': 'head', 'rows': 50000}, ",
                TIDY
                        + "{'type': 'splitfield', 'field': 'tidy', 'pattern': ' +', 'newfields': ['a', 'b']}, {'type': 'aggregate', 'keys': ['b', 'k'], 'rules': [{'field': 'a', 'function': 'last'}]}, ",
                TIDY + "{'type': 'distinct', 'keys': ['tidy'], 'count': 'n'}, ",
                MANY + "{'type': 'distinct', 'keys': ['many']}, " + TIDY,
                MANY
                        + "{'type': 'distinct', 'keys': ['many', 'pad'], 'keep': 'last', 'keep_blank': true, 'ignore_case': true}, "
                        + JOIN + "}, ",
                MANY + "{'type': 'top', 'keys': ['many'], 'by': [{'field': 'name', 'descending': true}], 'rows': 1}, ",
                MANY
                        + "{'type': 'convertx', 'field': 'k', 'expression': 'int({k}) % 3 - 1 if {name} else None'}, {'type': 'sort', 'by': [{'field': 'k'}]}, {'type': 'distinct', 'keys': ['many'], 'keep': 'last'}, ",
                MANY
                        + "{'type': 'convertx', 'field': 'name', 'expression': '{pad} + {pad} + {name}'}, {'type': 'top', 'keys': ['many'], 'by': [{'field': 'name'}], 'rows': 1}, ",
                MANY
                        + "{'id': 'once', 'type': 'distinct', 'keys': ['many']}, {'type': 'join', 'input': 'keys', 'right': 'once', 'left_keys': ['k'], 'right_keys': ['many']}, ",
                "{'type': 'distinct', 'keys': ['k'], 'keep': 'last'}, ",
                NUMBERS
                        + "{'type': 'sumup', 'fields': ['i', 'k'], 'keys': ['name']}, {'type': 'window', 'function': 'share', 'source': 'k', 'field': 's', 'keys': ['name']}, ",
                NUMBERS
                        + "{'type': 'select', 'where': '{k} % 3'}, {'type': 'rownumber'}, {'type': 'window', 'function': 'dense_rank', 'field': 'r', 'by': [{'field': 'k', 'descending': true}]}, ",
                NUMBERS
                        + "{'type': 'window', 'function': 'total', 'source': 'k', 'field': 't'}, {'type': 'sort', 'by': [{'field': 'k'}, {'field': 'name', 'descending': true}]}, ",
                NUMBERS
                        + "{'type': 'convertx', 'field': 'i', 'expression': '{i} * 10 ** 8'}, {'type': 'sumup', 'fields': ['i']}, ",
                JOIN
                        + ", 'how': 'inner'}, {'type': 'window', 'function': 'previous', 'source': 'label', 'field': 'p', 'keys': ['name']}, {'type': 'filldown'}, ",
                JOIN
                        + "}, {'type': 'addfieldx', 'field': 'f', 'expression': '`=` + {k} if {label} else `a,b`'}, {'type': 'sort', 'by': [{'field': 'label'}]}, ",
                "{'type': 'addfieldx', 'field': 'long', 'expression': '{pad} * (70000 if {i} == `200000` else 1)'}, {'type': 'sort', 'by': [{'field': 'name'}]}, ",
                "{'type': 'cutout', 'fields': ['i']}, {'type': 'distinct'}, ",
                NUMBERS
                        + "{'type': 'sort', 'by': [{'field': 'k', 'descending': true}]}, {'type': 'head', 'rows': 120}, ",
                "{'id': 'n', 'type': 'aggregate', 'keys': ['k'], 'rules': [{'field': 'rows', 'function': 'count'}]}, {'type': 'join', 'input': 'rows', 'right': 'n', 'keys': ['k']}, ",
                "{'id': 's', 'type': 'split', 'field': 'k', 'outputs': {'few': ['1', '2']}}, {'type': 'append', 'input': 's.rest', 'tables': ['s.few']}, ",
                "{'type': 'join', 'input': 'keys', 'right': 'rows', 'left_keys': ['k'], 'right_keys': ['i'], 'how': 'inner'}, {'type': 'sort', 'by': [{'field': 'name'}]}, ",
                "{'type': 'join', 'input': 'keys', 'right': 'rows', 'keys': ['k'], 'distinct': true}, {'type': 'sort', 'by': [{'field': 'name'}]}, ",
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

    /** The second file's late rows fill the dictionary, so that its run starts again without one. */
    @ParameterizedTest
    @ValueSource(ints = {3000, 1_000_000})
    void groupByLongTextsAsWithoutADictionary(int lateTexts, @TempDir Path own) throws SQLException {
        Sandbox sandbox = new Sandbox(own)
                .lines(
                        "a.csv",
                        "day,text",
                        lateTexts > 3000 ? 560_000 : 400_000,
                        i -> "d" + i % 3 + ","
                                + (i % 101 == 0 ? "" : "a rather long tëxt " + i % (i < 20_000 ? 50 : lateTexts)));
        sandbox.project(Tables.json("{'type': 'read', 'path': 'a.csv'}, {'type': 'aggregate', 'keys': ['text', 'day'],"
                + " 'rules': [{'field': 'rows', 'function': 'count'}]}, {'type': 'write', 'path': 'o.csv'}"));
        sandbox.call("run").succeeds();
        String rewritten = sandbox.read("o.csv");
        sandbox.file("o.csv", "").export().succeeds();
        sandbox.runScript();
        assertThat(rewritten.equals(sandbox.read("o.csv"))).isTrue();
    }

    @Test
    void keepAFailureThatOnlyALateValueHas() {
        Sandbox.Call call = project(
                        "{'type': 'addfieldx', 'field': 'n', 'expression': '7 // (int(re.sub(`[^0-9]`, ``, {name}) or `0`) - 5000)'}, {'type': 'cut', 'fields': ['i']}, ")
                .call("run");
        assertThat(call.err()).contains("ZeroDivisionError", "line 150089");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type': 'sort', 'by': [{'field': 'name'}]}, ",
                "{'type': 'sort', 'by': [{'field': 'name'}]}, {'type': 'head', 'rows': 1}, ",
                "{'type': 'filldown'}, {'type': 'select', 'where': '{k} == `none`'}, "
            })
    void keepAFailureBelow(String steps) {
        Sandbox.Call call = project(
                        "{'type': 'addfieldx', 'field': 'n', 'expression': '7 // (int({i}) - 200000)'}, {'type': 'cutout', 'fields': ['n']}, "
                                + steps)
                .call("run");
        assertThat(call.err()).contains("ZeroDivisionError", "line 200002");
    }

    @Test
    void countAFailedRowOnceThoughSeveralPassesMeetIt() {
        Sandbox.Call call = project(
                        "{'id': 'n', 'type': 'addfieldx', 'field': 'n', 'expression': '7 // (int({i}) % 1000)', 'errors': 'ignore'},"
                                + " {'type': 'write', 'path': 'first.csv'}, {'type': 'filldown', 'input': 'n'}, ")
                .call("run");
        assertThat(call.succeeds().err()).containsOnlyOnce("260 rows").doesNotContain("520", "780");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sorted.json", "sorted.ndjson", "sorted.csv.gz"})
    void sortTheLinesOfEveryTextFormat(String name) throws SQLException {
        String sort = "{'type': 'sort', 'by': [{'field': 'name', 'descending': true}]}, ";
        Sandbox sandbox = project(sort);
        sandbox.export().succeeds();
        sandbox.file("o.csv", "").runScript();
        String expected = sandbox.read("o.csv");
        project(sort + "{'type': 'write', 'path': '" + name + "'}, ")
                .call("run")
                .succeeds();
        project("{'type': 'read', 'path': '" + name + "'}, ")
                .file("o.csv", "")
                .call("run")
                .succeeds();
        assertThat(expected.equals(sandbox.read("o.csv"))).isTrue();
    }

    /** The operations of a run that keeps a costly value of a file of this size, whose sample has so many values. */
    private static Set<Op> operations(long bytes, Op costly, long distinct) {
        Field name = new Field("name", Column.root("name", Type.TEXT));
        SourceFile file = new SourceFile(Path.of("a.csv"), "a.csv", bytes, "", "", ",", List.of(), receiver -> {});
        Block block = new Block();
        Column value = name.column();
        for (int i = 0; i < (costly == Op.REPLACE ? 1 : 3); i++) {
            value = block.define("key", costly.of(value, "a", "b"));
        }
        Field key = new Field("key", value);
        Table table = Table.scan(
                        "in",
                        new Source.Csv(file, '"', false, 0, List.of("name"), List.of()),
                        List.of(name),
                        List.of(file))
                .compute(block)
                .put(List.of(key));
        Job job = new Job(List.of(new Output(table, new Output.Parquet(), Path.of("o"), "o")), List.of());
        return ((Rel.Compute) new Optimizer(
                                query -> List.of(List.of(distinct, (long) Probe.SAMPLE_ROWS, 0L)), Optimizer.RULES)
                        .optimize(job, true)
                        .job()
                        .roots()
                        .get(0))
                .definitions().stream()
                        .flatMap(each -> each.value() instanceof Expr.Call call ? Stream.of(call.op()) : Stream.empty())
                        .collect(Collectors.toSet());
    }

    @Test
    void rememberOnlyCostlyValuesThatRepeatInLargeFiles() {
        assertThat(operations(1L << 30, Op.REGEX_REPLACE_ALL, 9990)).containsExactly(Op.REGEX_REPLACE_ALL);
        assertThat(operations(1L << 30, Op.REGEX_REPLACE_ALL, 500)).containsExactly(Op.RECALL_IN_INDEX);
        assertThat(operations(1L << 20, Op.REGEX_REPLACE_ALL, 500)).containsExactly(Op.REGEX_REPLACE_ALL);
        assertThat(operations(1L << 30, Op.REPLACE, 500)).containsExactly(Op.REPLACE);
    }

    @Test
    void failOnARepeatedKeyOnlyWhereARowMatchesIt() {
        Sandbox.Call call = project(TWICE + "{'type': 'join', 'input': 'rows', 'right': 'twice', 'keys': ['k']}, ")
                .call("run");

        assertThat(call.err()).contains("'2919' matches 2 rows", "line 3");
    }
}
