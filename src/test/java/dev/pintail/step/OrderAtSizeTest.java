package dev.pintail.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.connector.http.MockServer;
import dev.pintail.step.catalog.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every step keeps the order of enough rows for several threads, with each kind of output. The steps stand in chains, so
 * that a few runs try them all. A step that sorts would mend the order behind others, so it has a chain of its own.
 */
class OrderAtSizeTest {
    private static final int ROWS = 260_000;
    /** Only every hundredth row is written, which keeps workbooks and databases cheap. */
    private static final int EVERY = 100;

    private static final String VALUES = "['c0', 'c1', 'c2', 'c3', 'c4', 'c5']";

    private static final String STREAMING = """
            {'type': 'expectheader', 'fields': ['i', 'c', 'pad']},
            {'type': 'selectin', 'field': 'c', 'values': $values},
            {'type': 'selectnotin', 'field': 'pad', 'values': $values},
            {'type': 'split', 'field': 'c', 'outputs': {'all': $values}},
            {'type': 'select', 'where': '{c} in [`c0`, `c1`, `c2`, `c3`, `c4`, `c5`]'},
            {'type': 'convertnumbers', 'fields': ['i']},
            {'type': 'addfield', 'field': 'day', 'value': '2026-01-05'},
            {'type': 'convertdates', 'fields': ['day']},
            {'type': 'addfieldx', 'field': 'n', 'expression': '{i} % 7'},
            {'type': 'selectin', 'field': 'n', 'values': [0, 1, 2, 3, 4, 5, 6]},
            {'type': 'compute', 'fields': {'l': '[{n}]', 'm': '[{n}]', 'zero': '{n} * 0', 'empty': '{c}[:0]'}},
            {'type': 'convertx', 'field': 'c', 'expression': '{c} + `/x`'},
            {'type': 'splitfield', 'field': 'c', 'pattern': '/', 'newfields': ['c', 'x']},
            {'type': 'capture', 'field': 'x', 'pattern': '(x)', 'newfields': ['x']},
            {'type': 'mergecolumn', 'fields': ['empty', 'x'], 'field': 'y'},
            {'type': 'extendmissing', 'fields': ['z'], 'value': {'k': 1}},
            {'type': 'unpackdict', 'field': 'z', 'keys': ['k']},
            {'type': 'unpack', 'field': 'l', 'newfields': ['first']},
            {'type': 'unpacklist', 'field': 'm'},
            {'type': 'set_meta', 'key': 'tier', 'value': 'paid'},
            {'type': 'metaaddfield', 'field': 'tier', 'metaname': 'tier'},
            {'type': 'selecteq', 'field': 'y', 'value': 'x'},
            {'type': 'selectne', 'field': 'n', 'value': 9},
            {'type': 'selectgt', 'field': 'n', 'value': -1},
            {'type': 'selectge', 'field': 'n', 'value': 0},
            {'type': 'selectlt', 'field': 'n', 'value': 9},
            {'type': 'selectle', 'field': 'n', 'value': 9},
            {'type': 'selectcontains', 'field': 'c', 'value': 'c'},
            {'type': 'selectnone', 'field': 'empty'},
            {'type': 'selectnotnone', 'field': 'c'},
            {'type': 'selecttrue', 'field': 'c'},
            {'type': 'selectfalse', 'field': 'zero'},
            {'type': 'clean', 'fields': ['pad'], 'case': 'upper'},
            {'type': 'replace', 'fields': ['pad'], 'pairs': [{'find': 'PP', 'with': 'q'}], 'match': 'part'},
            {'type': 'cases', 'field': 'pad', 'rules': [{'where': '{n} > 3', 'value': '{pad}'}]},
            {'type': 'bin', 'source': 'n', 'field': 'band', 'edges': [3]},
            {'type': 'datepart', 'source': 'day', 'part': 'week_start'},
            {'type': 'round', 'fields': ['n']},
            {'type': 'fillright', 'fields': ['pad', 'band']},
            {'type': 'validate', 'rules': [{'where': '{n} >= 0'}]},
            {'type': 'if', 'condition': 'True', 'then': [{'type': 'cutout', 'fields': ['zero']}]},
            {'type': 'cutoutre', 'pattern': 'empty'},
            {'type': 'cutre', 'pattern': '^(i|c|n|first|m)$'},
            {'type': 'suffixcolumns', 'suffix': '_', 'except': ['i', 'c', 'n']},
            {'type': 'rename', 'names': {'m_': 'm'}},
            {'type': 'reorder', 'fields': ['n']},
            {'type': 'call', 'path': 'called.pintail'},
            {'type': 'convertfields', 'functions': {'c': 'up'}, 'code': 'def up(value):\\n    return value + `!`'},
            {'type': 'transform', 'code': 'def transform(input, metadata, args):\\n    return input'},
            {'type': 'melt', 'keys': ['i'], 'fields': ['n']}""";

    private static final String STORING = """
            {'type': 'convertnumbers', 'fields': ['i']},
            {'type': 'sql', 'query': 'SELECT * FROM input WHERE c IN (`c0`, `c1`, `c2`, `c3`, `c4`) AND list_contains([`c0`, `c1`, `c2`, `c3`, `c4`], c)'},
            {'id': 'all', 'type': 'head', 'rows': 999999},
            {'id': 'late', 'type': 'selectge', 'field': 'i', 'value': 130000},
            {'type': 'selectlt', 'input': 'all', 'field': 'i', 'value': 130000},
            {'type': 'append', 'tables': ['late']}""";

    private static final String LOOKING_UP = """
            {'type': 'selectin', 'field': 'c', 'values': [$many]},
            {'type': 'convertnumbers', 'fields': ['i']},
            {'type': 'join', 'right': 'keys', 'keys': ['c']},
            {'type': 'fuzzyjoin', 'right': 'keys', 'keys': ['c'], 'fields': ['since'], 'suffixes': ['', ' again'], 'score': 'score'},
            {'type': 'selectmatch', 'field': 'c', 'reference': 'keys'},
            {'type': 'map', 'source': 'c', 'table': 'map.csv'},
            {'type': 'addfieldx', 'field': 'cost', 'expression': '{i}'},
            {'type': 'currency', 'field': 'cost', 'source': 'USD', 'target': 'EUR', 'rates': 'rates.csv'}""";

    private static final String SORTING = """
            {'type': 'convertnumbers', 'fields': ['i']},
            {'type': 'asofjoin', 'right': 'keys', 'field': 'i', 'right_field': 'since', 'fields': ['since']},
            {'type': 'filldown', 'fields': ['since']},
            {'type': 'conflicts', 'keys': ['c']},
            {'type': 'verifyunique', 'keys': ['i']},
            {'type': 'distinct', 'keys': ['i']},
            {'type': 'sumup', 'fields': ['since']},
            {'type': 'window', 'function': 'row_number', 'field': 'place'},
            {'type': 'recast', 'keys': ['i'], 'variable_field': 'c', 'value_field': 'place'},
            {'type': 'groupby', 'keys': ['i'], 'sort': false},
            {'type': 'aggregate', 'keys': ['i'], 'sort': false},
            {'type': 'addfield', 'field': 'same', 'value': 1},
            {'type': 'sort', 'by': [{'field': 'same'}]}""";

    /** The rows are numbered as they come. The header that is put above them is removed again. */
    private static final String NUMBERING = """
            {'id': 'rows', 'type': 'cut', 'fields': ['i']},
            {'type': 'head', 'rows': 2},
            {'type': 'addfield', 'field': 'i', 'value': 'i'},
            {'type': 'append', 'tables': ['rows']},
            {'type': 'skip'},
            {'type': 'promoteheader'},
            {'type': 'sample', 'percent': 100},
            {'type': 'rownumber', 'field': 'place', 'start': 0},
            {'type': 'convertnumbers', 'fields': ['i']},
            {'type': 'select', 'where': '{i} == {place}'}""";

    private static final String PICKING = """
            {'type': 'convertnumbers', 'fields': ['i']},
            {'id': 'numbers', 'type': 'join', 'right': 'keys', 'left_keys': ['pad'], 'right_keys': ['c'], 'how': 'anti', 'match': 'loose'},
            {'id': 'changed', 'type': 'addfield', 'field': 'c', 'value': 'other'},
            {'type': 'compare', 'input': 'numbers', 'right': 'changed', 'keys': ['i']},
            {'type': 'select', 'where': '{i} % 4 == 0'},
            {'type': 'top', 'keys': ['left'], 'by': [{'field': 'i', 'descending': true}], 'rows': 99999},
            {'type': 'sample', 'rows': 99999},
            {'type': 'tail', 'rows': 99999}""";

    /** Few rows can become columns, so the others pass by. */
    private static final String RESHAPING = """
            {'type': 'convertnumbers', 'fields': ['i']},
            {'type': 'select', 'where': '{i} % 100 == 0'},
            {'type': 'addfield', 'field': 'day', 'value': '2026-01-05'},
            {'type': 'calendar', 'field': 'day'},
            {'id': 'few', 'type': 'cut', 'fields': ['c', 'i']},
            {'id': 'later', 'type': 'selectge', 'field': 'i', 'value': 2000},
            {'type': 'selectlt', 'input': 'few', 'field': 'i', 'value': 2000},
            {'type': 'transpose'},
            {'type': 'transpose'},
            {'type': 'append', 'tables': ['later']}""";

    private static final Map<String, String> CHAINS = Map.of(
            "streaming",
            STREAMING,
            "storing",
            STORING,
            "looking up",
            LOOKING_UP,
            "sorting",
            SORTING,
            "numbering",
            NUMBERING,
            "picking",
            PICKING,
            "reshaping",
            RESHAPING);
    private static final Map<String, String> SOURCES = Map.of(
            "csv", "{'type': 'read', 'path': 'big.csv'}",
            "parquet", "{'type': 'read', 'path': 'big.parquet'}",
            "zip", "{'type': 'zipload', 'path': 'big.zip'}");
    private static final String WRITE_DATABASE = "{'type': 'checkdrift', 'max_change': '999999999%'}, "
            + "{'type': 'writedb', 'url': '$url', 'table': 'result'}";
    private static final String READ_DATABASE =
            "{'type': 'readdb', 'url': '$url', 'query': 'SELECT i FROM result ORDER BY rowid'}";
    private static final String READ_API =
            "{'type': 'readapi', 'url': '$url', 'paging': {'type': 'offset', 'param': 'from'}}";
    private static final String THINNING =
            "{'type': 'select', 'where': '{i} % " + EVERY + " == 0'}, {'type': 'cut', 'fields': ['i']}";

    @TempDir
    static Path folder;

    @BeforeAll
    static void writeFiles() throws IOException {
        Sandbox sandbox = new Sandbox(folder)
                .lines("big.csv", "i,c,pad", ROWS, row -> row + ",c" + row % 5 + "," + "p".repeat(row % 30 + 1))
                .lines(
                        "keys.ndjson",
                        "{\"c\": \"c0\", \"since\": 0}",
                        4,
                        row -> "{\"c\": \"c" + (row + 1) + "\", \"since\": " + (row + 1) + "}")
                .lines("map.csv", "match,value", 100, row -> "c" + row + ",m" + row)
                .file("rates.csv", "Date,USD\n2026-01-02,0.5\n")
                .file(
                        "called.pintail",
                        Tables.json(
                                "{'format': 1, 'steps': [{'type': 'read', 'path': 'big.csv'}, {'type': 'cut', 'fields': ['i', 'c', 'n']}]}"));
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(sandbox.path("big.zip")))) {
            zip.putNextEntry(new ZipEntry("big.csv"));
            Files.copy(sandbox.path("big.csv"), zip);
        }
        sandbox.project(Tables.json(SOURCES.get("csv") + ", {'type': 'write', 'path': 'big.parquet'}"));
        sandbox.call("run").succeeds();
    }

    @Test
    void everyStepIsTried() {
        String all = String.join("", CHAINS.values())
                + SOURCES.values()
                + WRITE_DATABASE
                + READ_DATABASE
                + READ_API
                + THINNING
                + writing("csv");
        assertThat(Steps.all()).allSatisfy(type -> assertThat(all).contains("'type': '" + type.name() + "'"));
    }

    static Stream<Arguments> runs() {
        Stream<Arguments> each = new TreeMap<>(CHAINS)
                .keySet().stream()
                        .flatMap(chain -> Stream.of("csv", "json", "parquet", "xlsx", "database", "script")
                                .map(output -> Arguments.of(
                                        chain, output.matches("csv|parquet|database") ? "csv" : "parquet", output)));
        return Stream.concat(
                each, Stream.of(Arguments.of("streaming", "zip", "json"), Arguments.of("streaming", "parquet", "csv")));
    }

    private static String writing(String format) {
        return format.equals("database") ? WRITE_DATABASE : "{'type': 'write', 'path': '$out." + format + "'}";
    }

    @ParameterizedTest(name = "{0}, from {1} to {2}")
    @MethodSource("runs")
    void keepsTheOrder(String chain, String source, String output, @TempDir Path own) throws SQLException {
        Sandbox sandbox = new Sandbox(folder);
        String format = output.equals("script") ? "csv" : output;
        String many = IntStream.range(0, 50).mapToObj(i -> "'c" + i + "'").collect(Collectors.joining(", "));
        UnaryOperator<String> filled = steps -> Tables.json(steps.replace("$values", VALUES)
                .replace("$many", many)
                .replace("$out", String.valueOf(own.getFileName()))
                .replace(
                        "$url",
                        "jdbc:sqlite:" + own.resolve("out.db").toString().replace('\\', '/')));
        sandbox.project(filled.apply(String.join(
                ", ",
                "{'id': 'keys', 'type': 'read', 'path': 'keys.ndjson'}",
                SOURCES.get(source),
                CHAINS.get(chain),
                THINNING,
                writing(format))));
        if (output.equals("script")) {
            sandbox.export().succeeds();
            sandbox.runScript();
        } else {
            sandbox.call("run").succeeds();
        }
        sandbox.run(filled.apply(
                        output.equals("database") ? READ_DATABASE : "{'type': 'read', 'path': '$out." + format + "'}"))
                .succeeds();
        assertThat(sandbox.resultRecords().stream()
                        .map(row -> String.valueOf(row.get("i")))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(IntStream.range(0, ROWS / EVERY)
                        .mapToObj(row -> String.valueOf(row * EVERY))
                        .collect(Collectors.joining(" ")));
    }

    @Test
    void keepsTheOrderOfAnApisRecords(@TempDir Path own) throws IOException {
        try (MockServer server = new MockServer()) {
            server.answer(request -> {
                int from = request.number("from", 0);
                request.reply(
                        MockServer.ids(from, Math.min(ROWS, from + ROWS / 10)).replace("id", "i"));
            });
            Sandbox sandbox = new Sandbox(own);
            sandbox.run(Tables.json(READ_API.replace("$url", server.url()) + ", " + THINNING))
                    .succeeds();
            assertThat(sandbox.resultRecords().stream().map(row -> row.get("i")).toList())
                    .isEqualTo(LongStream.range(0, ROWS / EVERY)
                            .map(row -> row * EVERY)
                            .boxed()
                            .toList());
        }
    }
}
