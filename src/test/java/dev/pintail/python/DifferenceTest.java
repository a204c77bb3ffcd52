package dev.pintail.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.Resources;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.function.InterpreterProtocol;
import dev.pintail.function.json.JsonValues;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.script.Interpreters;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.preview.PagedTable;
import dev.pintail.workspace.preview.Preview;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomGenerator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random expressions as Pintail computes them, against the same expressions run whole by Python: the embedded one, or
 * with -Dcpython=python3 a real one. -Dpairs and -Dseed make a longer or another run.
 */
class DifferenceTest {
    private static final String STEPS = """
            {"type": "read", "path": "%s"}, {"id": "v", "type": "addfieldx", "field": "v", "expression": %s},
            {"id": "failed", "type": "cut", "input": "v.rejects", "fields": ["row", "reason"]}""";

    private static final Workspace SHARED = new Workspace();

    @TempDir
    Path folder;

    private interface Oracle {
        List<Optional<String>> answers(String program, List<String> rows) throws IOException;
    }

    @Test
    void pintailGivesPythonsAnswers() throws IOException {
        Arbitrary<RandomExpressions.Sample> samples = RandomExpressions.samples();
        RandomGenerator<RandomExpressions.Sample> generator = samples.generator(1);
        Random random = new Random(Long.getLong("seed", 1));
        List<String> mismatches = new ArrayList<>();
        int pairs = 0;
        int compiled = 0;
        String cpython = System.getProperty("cpython");
        Process process = cpython == null ? null : start(cpython);
        try (Workspace workspace = new Workspace();
                Interpreters embedded = new Interpreters(handle -> Map.of())) {
            Oracle oracle =
                    process == null ? (program, rows) -> embedded.evaluate(program, rows, () -> {}) : asking(process);
            while (pairs < Integer.getInteger("pairs", 5000)) {
                RandomExpressions.Sample sample = generator.next(random).value();
                Preview preview = preview(workspace, sample, "rows" + pairs + ".json");
                compare(sample, preview, oracle)
                        .ifPresent(mismatch -> mismatches.add(sample.expression() + "\n    " + mismatch));
                pairs += sample.rows().size();
                compiled += preview.diagnostics("v").isEmpty() ? sample.rows().size() : 0;
            }
        } finally {
            Optional.ofNullable(process).ifPresent(Process::destroy);
        }
        System.out.println(pairs + " pairs, " + compiled + " of them in SQL alone, " + mismatches.size()
                + " expressions with a mismatch");
        mismatches.stream().sorted(Comparator.comparingInt(String::length)).forEach(System.out::println);
        assertThat(mismatches).isEmpty();
        assertThat(compiled).isGreaterThan(pairs * 3 / 4);
    }

    private static final List<String> URLS = List.of(
            "https://User:p@ss@WWW.Shop.example:8080/a;x/b;v=2?utm_source=a+b%21&k=&utm%5Fsource=2=3&k#top?x",
            "",
            "shop.example/a?k=1",
            " \thttp://münchen.example\n/é?k=%C3%A9&k=%zz%",
            "mailto:a@b.example;c",
            "//host:/?=1&&k=%2B%00",
            "1a:b//c#",
            "git+ssh://h/p;q",
            "?utm_source");
    private static final List<String> TEXTS =
            List.of("", "Zoë & <Ångström> \"ﬁn\" 'x' ½", "R&D &amp;lt; &#39;a&nbsp;~*/%2F", "Việt й 한 😀?>");
    private static final List<String> WORDS = List.of(
            "", "a", "Größe É", "O'Neil 😀\n", "A1b", "bigSaleNow 12 EUR,3 EUR", "id=7&gclid=a.b\n", "[a-z]* \\");
    private static final List<String> PATHS =
            List.of("", "/", "/a", "a//", "a//b.tar.gz", "..a", ".a.b", "a.", "a.b/c", "a\n/é.😀\n", "https://h/a.b");
    private static final List<String> NUMERALS =
            List.of("", "ff", "0X_f", "-0x1F", " +1_0\n", "0x", "1__0", "0b1", "0o17", "٤٢", "fffffffffffffff");

    static Stream<Arguments> libraryCalls() {
        String query = "urllib.parse.urlsplit({s}).query";
        return Stream.of(
                        calls(
                                URLS,
                                true,
                                "list(urllib.parse.urlparse({s}))",
                                "urllib.parse.urlsplit({s})[2]",
                                "urllib.parse.urlparse({s}).hostname",
                                "urllib.parse.urlparse({s}).port",
                                "urllib.parse.parse_qs(" + query + ").get('utm_source', ['-'])[-1]",
                                "urllib.parse.parse_qs(" + query + ")['k'][0]",
                                "'k' in urllib.parse.parse_qs(" + query + ")",
                                "dict(urllib.parse.parse_qsl(" + query + ")).get('k')",
                                "urllib.parse.unquote({s})",
                                "urllib.parse.unquote_plus({s})"),
                        calls(
                                TEXTS,
                                true,
                                "urllib.parse.quote({s})",
                                "urllib.parse.quote_plus({s}, safe='&é')",
                                "base64.urlsafe_b64encode({s}.encode()).decode('ascii')",
                                "base64.b64decode(base64.b64encode({s}.encode())).decode()",
                                "html.escape({s})",
                                "html.unescape({s})",
                                "len({s}.encode())",
                                "unicodedata.normalize('NFKD', {s}).encode('ascii', 'ignore').decode()",
                                "unicodedata.normalize('NFKC', {s})",
                                "''.join(c for c in unicodedata.normalize('NFD', {s}) if unicodedata.category(c) != 'Mn')",
                                "' '.join(unicodedata.category(c) for c in {s})",
                                "calendar.monthrange(2100 - len({s}) * 4, 2 + len({s}) % 2)",
                                "calendar.isleap(2100 - len({s}) * 4)",
                                "calendar.month_abbr[len({s}) % 13]"),
                        calls(
                                WORDS,
                                true,
                                "{s}.swapcase()",
                                "{s}.istitle()",
                                "{s}.center(6, '😀') + {s}.center(9)",
                                "re.escape({s})",
                                "{s}.translate(str.maketrans('aAb', 'Aa😀', string.punctuation))",
                                "{s}.translate(str.maketrans({'ö': 'oe', 'ß': 'ss', ' ': None, 65: 66}))",
                                "urllib.parse.urlencode({'a b': {s}, 2: {x}, 'é': None})",
                                "re.findall('|'.join(map(re.escape, ['a.b', ']*'])), {s})",
                                "re.sub('(?<=[a-z])(?=[A-Z])', ' ', {s})",
                                "re.search('(?<=gclid=)[^&]+', {s}).group()",
                                "re.findall(r'\\d+(?= EUR)', {s})",
                                "re.search(r'(?<!\\d)\\d(?!\\d)', {s}).group()"),
                        calls(
                                PATHS,
                                true,
                                "os.path.basename({s})",
                                "os.path.dirname({s})",
                                "os.path.splitext({s})",
                                "'😀' + f'é😀{os.path.basename(s)}' + string .digits"),
                        calls(NUMERALS, true, "int({s}, 16)", "int({s}, 8)", "int({s}, base=2)", "hex(int({s}, 16))"),
                        calls(
                                List.of(
                                        "0",
                                        "-0.5",
                                        "1.5e-6",
                                        "-0.9999996",
                                        "1772616600.123",
                                        "-62135596800",
                                        "1e18",
                                        "inf",
                                        "nan"),
                                true,
                                "datetime.datetime.fromtimestamp(float({s}))",
                                "datetime.date.fromtimestamp(float({s}) // 1)",
                                "math.isclose(float({s}), 0, abs_tol=0.5)",
                                "math.isclose(float({s}), float({s}) + 1)"),
                        calls(
                                List.of("ΟΔΟΣ ǅ", "aaab", "C:\\in\\a.csv", "f".repeat(32)),
                                false,
                                "{s}.swapcase()",
                                "{s}.istitle()",
                                "re.sub('(?<=a)a', '-', {s})",
                                "re.findall('a(?=a)', {s})",
                                "os.path.basename({s})",
                                "int({s}, 16) % 7"),
                        calls(
                                List.of("http://[::1]:80/?k=%E4", "http://a:b/?k=%C3"),
                                false,
                                "urllib.parse.urlparse({s}).hostname",
                                "urllib.parse.urlparse({s}).port",
                                "urllib.parse.unquote({s})"),
                        calls(
                                List.of("aGk", "/w==", "a Gk=", "&copy 1 &eacute;"),
                                false,
                                "base64.b64decode({s}).decode()",
                                "html.unescape({s})"))
                .flatMap(calls -> calls);
    }

    private static Stream<Arguments> calls(List<String> texts, boolean compiles, String... expressions) {
        return Stream.of(expressions).map(expression -> Arguments.of(expression, texts, compiles));
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("libraryCalls")
    void libraryCallsGivePythonsAnswersAndRareFormsAreLeftToIt(String expression, List<String> texts, boolean compiles)
            throws IOException {
        RandomExpressions.Sample sample = new RandomExpressions.Sample(
                expression,
                texts.stream()
                        .map(text -> List.<Object>of(1, 1, 1.5, 1.5, text, "", ""))
                        .toList());
        Preview preview = preview(SHARED, sample, "rows.json");
        assertThat(compare(
                        sample,
                        preview,
                        (program, rows) ->
                                SHARED.database.codeRuns().interpreters().evaluate(program, rows, () -> {})))
                .isEmpty();
        assertThat(preview.diagnostics("v").isEmpty()).as("compiles").isEqualTo(compiles);
    }

    @AfterAll
    static void closeWorkspace() {
        SHARED.close();
    }

    private Preview preview(Workspace workspace, RandomExpressions.Sample sample, String file) {
        List<Map<String, Object>> records = Sandbox.records(RandomExpressions.COLUMNS, sample.rows());
        IntStream.range(0, records.size()).forEach(row -> records.get(row).put("row", row));
        return workspace.previewAll(
                new Sandbox(folder)
                        .file(file, Json.oneLine(records))
                        .project(STEPS.formatted(file, Json.oneLine(sample.expression()))),
                new TaskMonitor());
    }

    private static Optional<String> compare(RandomExpressions.Sample sample, Preview preview, Oracle oracle)
            throws IOException {
        Map<String, String> arguments = new LinkedHashMap<>();
        RandomExpressions.COLUMNS.forEach(column -> arguments.put(column, ""));
        String program = InterpreterProtocol.program(
                "(" + sample.expression().replaceAll("\\{([ijxystd])}", "$1") + ")",
                arguments,
                InterpreterProtocol.Wanted.COLUMN,
                Set.of(),
                Map.of(),
                Map.of());
        List<Optional<String>> expected = oracle.answers(
                program, sample.rows().stream().map(Json::oneLine).toList());
        try {
            if (!preview.isPlanned("v")) {
                return Optional.of("refused: " + preview.diagnostics("v"));
            }
            PagedTable good = preview.view(Port.main("v")).orElseThrow();
            Type type = good.schema().field("v").type();
            int width = good.schema().names().size();
            Map<String, String> values = new HashMap<>();
            good.page(0, 100).forEach(row -> values.put(row.get(width - 2), row.get(width - 1)));
            Map<String, String> reasons = new HashMap<>();
            preview.view(Port.main("failed"))
                    .orElseThrow()
                    .page(0, 100)
                    .forEach(row -> reasons.put(row.get(0), row.get(1)));
            for (int row = 0; row < expected.size(); row++) {
                String reason = reasons.get(String.valueOf(row));
                String value = values.get(String.valueOf(row));
                boolean agree = reason != null
                        ? failsToo(expected.get(row), reason, sample, row)
                        : same(expected.get(row), value, type);
                if (!agree) {
                    return Optional.of(Wording.oneLine(sample.rows().get(row) + " Python: "
                            + expected.get(row).orElse("None") + " Pintail: " + type.label() + " "
                            + (reason == null ? value : reason)));
                }
            }
            return Optional.empty();
        } catch (RuntimeException e) {
            return Optional.of("crashed: " + Wording.oneLine(e.toString()));
        }
    }

    /** An integer beyond 64 bits fails the row even where Python goes on with it, but only if one can have arisen. */
    private static boolean failsToo(Optional<String> answer, String reason, RandomExpressions.Sample sample, int row) {
        boolean large = sample.expression().contains("**")
                || sample.rows().get(row).stream()
                        .anyMatch(cell -> cell instanceof Number number && Math.abs(number.doubleValue()) > 1e6);
        return answer.filter(text -> text.startsWith(InterpreterProtocol.ERROR)).isPresent()
                || (large && reason.contains("too large for 64 bits"));
    }

    private static boolean same(Optional<String> answer, String value, Type type) {
        if (answer.isEmpty() || value == null || answer.get().startsWith(InterpreterProtocol.ERROR)) {
            return answer.isEmpty() && value == null;
        }
        String tag = answer.get().substring(0, 1);
        String text = answer.get().substring(1);
        String number =
                tag.equals(JsonValues.BOOLEAN) ? text.replace("true", "1").replace("false", "0") : text;
        return switch (type.kind()) {
            case FLOAT -> "BIF".contains(tag) && real(number).equals(real(value));
            case INTEGER -> "BI".contains(tag) && number.equals(value);
            case TEXT ->
                value.equals(
                        tag.equals(JsonValues.BOOLEAN)
                                ? text.replace("true", "True").replace("false", "False")
                                : tag.equals(InterpreterProtocol.TIMESTAMP) ? text.replace('T', ' ') : text);
            case TIMESTAMP ->
                LocalDateTime.parse(value.replace(' ', 'T'))
                        .equals(LocalDateTime.parse(text.contains("T") ? text : text + "T00:00"));
            case LIST, JSON -> Objects.equals(json("SDT".contains(tag) ? Json.oneLine(text) : text), json(value));
            default -> value.equals(text);
        };
    }

    private static Double real(String text) {
        return Double.valueOf(text.replace("inf", "Infinity").replaceAll("-?nan", "NaN"));
    }

    /** JSON with each number as its value, however it is spelt. */
    private static String json(String text) {
        return Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|(-?(?:[0-9][0-9.eE+-]*|Infinity|inf)|NaN|nan)")
                .matcher(text)
                .replaceAll(token -> Matcher.quoteReplacement(
                        token.group(1) == null
                                ? Json.oneLine(Json.parse(token.group()))
                                : real(token.group()) + (token.group().matches("-?[0-9]+") ? token.group() : "")));
    }

    private static Process start(String python) throws IOException {
        String loop = "\nfor line in sys.stdin:\n    print(evaluate(*json.loads(line), None), flush=True)\n";
        return new ProcessBuilder(
                        python,
                        "-X",
                        "utf8",
                        "-W",
                        "ignore",
                        "-c",
                        Resources.text(Interpreters.class, "expressions.py") + loop)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static Oracle asking(Process python) {
        PrintWriter in = new PrintWriter(python.outputWriter(StandardCharsets.UTF_8), true);
        BufferedReader out = python.inputReader(StandardCharsets.UTF_8);
        return (program, rows) -> {
            in.println(Json.oneLine(List.of(program, "[" + String.join(",", rows) + "]")));
            return Json.items(Json.parse(out.readLine())).stream()
                    .map(answer -> Optional.ofNullable((String) answer))
                    .toList();
        };
    }
}
