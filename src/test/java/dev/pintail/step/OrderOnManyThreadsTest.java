package dev.pintail.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The steps whose result depends on row order, on enough rows for several threads, after a join has lost that order. */
class OrderOnManyThreadsTest {
    private static final int ROWS = 300_000;
    private static final int KEYS = 1000;

    @TempDir
    static Path folder;

    private static long key(long row) {
        return row * 7919 % KEYS;
    }

    private static Stream<String> each(LongStream rows, LongFunction<Object> value) {
        return rows.mapToObj(row -> row + "," + value.apply(row));
    }

    private static Stream<String> all(LongFunction<Object> value) {
        return each(LongStream.range(0, ROWS), value);
    }

    private static Stream<String> keyed(LongStream rows) {
        return each(rows, OrderOnManyThreadsTest::key);
    }

    private static Arguments giving(String steps, String column, Stream<String> rows) {
        return Arguments.of(
                steps,
                column,
                rows.collect(Collectors.joining("\n", "i," + column + "\n", "\n"))
                        .hashCode());
    }

    static Stream<Arguments> steps() {
        return Stream.of(
                giving(
                        "{'type': 'sort', 'by': [{'field': 'k'}]}",
                        "k",
                        keyed(LongStream.range(0, ROWS)
                                .boxed()
                                .sorted(Comparator.comparing(OrderOnManyThreadsTest::key))
                                .mapToLong(row -> row))),
                giving(
                        "{'type': 'distinct', 'keys': ['k'], 'keep': 'last'}",
                        "k",
                        keyed(LongStream.range(ROWS - KEYS, ROWS))),
                giving(
                        "{'type': 'verifyunique', 'keys': ['k'], 'errors': 'ignore'}",
                        "k",
                        keyed(LongStream.range(0, KEYS))),
                giving("{'type': 'head', 'rows': 200000}", "k", keyed(LongStream.range(0, 200_000))),
                giving(
                        "{'type': 'if', 'condition': '{i} != 250000', 'action': 'break'}",
                        "k",
                        keyed(LongStream.range(0, 250_000))),
                giving("{'type': 'conflicts', 'keys': ['k']}", "k", keyed(LongStream.range(0, ROWS))),
                giving(
                        "{'type': 'selectmatch', 'field': 'k', 'reference': 'keys'}",
                        "k",
                        keyed(LongStream.range(0, ROWS))),
                giving(
                        "{'type': 'sql', 'query': 'SELECT i, k FROM input WHERE i % 2 = 0'}",
                        "k", keyed(LongStream.range(0, ROWS).filter(row -> row % 2 == 0))),
                giving("{'type': 'filldown', 'fields': ['gap']}", "gap", all(row -> row - row % 70_000)),
                giving(
                        "{'type': 'sumup', 'fields': ['k'], 'keys': ['k']}",
                        "k_running",
                        all(row -> key(row) * (row / KEYS + 1))),
                giving(
                        "{'type': 'window', 'function': 'previous', 'source': 'i', 'field': 'p', 'keys': ['k']}",
                        "p",
                        all(row -> row < KEYS ? "" : row - KEYS)),
                giving(
                        "{'type': 'asofjoin', 'right': 'keys', 'field': 'i', 'right_field': 'k'}",
                        "k_right",
                        all(row -> Math.min(row, KEYS - 1))),
                giving("{'type': 'map', 'source': 'k', 'table': 'map.csv'}", "k", all(row -> "m" + key(row))),
                giving(
                        "{'type': 'currency', 'field': 'k', 'source': 'USD', 'target': 'EUR', 'rates': 'rates.csv'}",
                        "k",
                        all(row -> key(row) * 2.0)),
                giving(
                        "{'type': 'melt', 'keys': ['i'], 'fields': ['k', 'i']}",
                        "value",
                        LongStream.range(0, ROWS)
                                .boxed()
                                .flatMap(row -> Stream.of(row + "," + key(row), row + "," + row))),
                giving(
                        "{'type': 'groupby', 'keys': ['k'], 'sort': false}, {'type': 'unpacklist', 'field': 'rows'}, {'type': 'unpackdict', 'field': 'rows', 'keys': ['i']}",
                        "k",
                        keyed(LongStream.range(0, KEYS)
                                .flatMap(first -> LongStream.iterate(first, row -> row < ROWS, row -> row + KEYS)))),
                giving(
                        "{'type': 'aggregate', 'keys': ['k'], 'sort': false, 'rules': [{'field': 'i', 'function': 'first'}, {'field': 'z', 'expression': '{i}[-1]'}]}",
                        "z",
                        each(LongStream.range(0, KEYS), row -> row + ROWS - KEYS)));
    }

    @BeforeAll
    static void writeFiles() {
        new Sandbox(folder)
                .lines("big.csv", "i,k,gap", ROWS, row -> row + "," + key(row) + "," + (row % 70_000 == 0 ? row : ""))
                .lines("keys.ndjson", "{\"k\": 0}", KEYS - 1, row -> "{\"k\": " + (row + 1) + "}")
                .lines("map.csv", "match,value", KEYS, row -> row + ",m" + row)
                .file("rates.csv", "Date,USD\n2026-01-02,0.5\n");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("steps")
    void keepsItsOrder(String steps, String column, int expectedHash) {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.project(Tables.json(
                "{'id': 'keys', 'type': 'read', 'path': 'keys.ndjson'}, {'type': 'read', 'path': 'big.csv'},"
                        + " {'type': 'convertnumbers', 'fields': ['i', 'k']}, {'type': 'join', 'right': 'keys', 'keys': ['k'], 'how': 'inner'}, "
                        + steps + ", {'type': 'cut', 'fields': ['i', '" + column
                        + "']}, {'type': 'write', 'path': 'out.csv'}"));
        sandbox.call("run").succeeds();
        assertThat(sandbox.read("out.csv").hashCode())
                .as(() -> sandbox.read("out.csv").substring(0, 80))
                .isEqualTo(expectedHash);
    }
}
