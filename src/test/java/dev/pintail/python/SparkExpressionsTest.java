package dev.pintail.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.Builtin;
import dev.pintail.function.Builtins;
import dev.pintail.project.Json;
import dev.pintail.sql.spark.Spark;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Expressions on real Spark, against DuckDB: each function's example, and random ones. -Dbatches and -Dseed vary those. */
@EnabledIfSystemProperty(named = Spark.JARS, matches = ".+")
class SparkExpressionsTest {
    private static final int BATCH = 12;
    private static final Pattern NUMBER = Pattern.compile("[0-9]+\\.[0-9]{13,}");

    @TempDir
    Path folder;

    private int scripts;
    private final List<String> mismatches = new ArrayList<>();

    @Test
    void randomExpressionsGiveTheSameValues() throws IOException {
        RandomGenerator<RandomExpressions.Sample> generator =
                RandomExpressions.samples().generator(1);
        Random random = new Random(Long.getLong("seed", 1));
        int compared = 0;
        int batches = Integer.getInteger("batches", 5);
        for (int batch = 0; batch < batches; batch++) {
            List<RandomExpressions.Sample> samples = Stream.generate(
                            () -> generator.next(random).value())
                    .limit(BATCH)
                    .toList();
            List<Map<String, Object>> rows =
                    Sandbox.records(RandomExpressions.COLUMNS, samples.get(0).rows());
            compared += compare(
                            rows,
                            samples.stream()
                                    .map(RandomExpressions.Sample::expression)
                                    .toList())
                    .size();
        }
        System.out.println(compared + " random expressions compared on Spark");
        assertThat(mismatches).isEmpty();
        assertThat(compared).isGreaterThan(batches * BATCH * 2 / 3);
    }

    /** Each constant text or number of an example is hidden from the compiler, which would work it out by itself. */
    @Test
    void theFunctionsGiveTheSameValues() throws IOException {
        List<Builtin> functions = Builtins.all().stream()
                .filter(function -> !function.name().matches(".*\\.(now|today)"))
                // SparkLimitation.TEXT_ENCODINGS
                .filter(function -> !function.name()
                        .matches("base64\\..*|unicodedata\\..*|urllib\\.parse\\.(parse_qs|unquote|quote|urlencode).*"))
                .toList();
        List<String> expressions = functions.stream()
                .map(function -> function.example()
                        .replaceFirst("(?<![a-z{])('[^']*')(?=\\.|\\)$)", "({s} + $1)")
                        .replaceFirst("(?<=\\()(-?[0-9.]+)(?=[,)])", "({i} + $1)"))
                .toList();
        int compared = 0;
        for (int from = 0; from < expressions.size(); from += 2 * BATCH) {
            List<String> some = new ArrayList<>();
            for (int i = from; i < Math.min(expressions.size(), from + 2 * BATCH); i++) {
                some.add(
                        exports(Map.of("s", "", "i", 0), expressions.get(i))
                                ? expressions.get(i)
                                : functions.get(i).example());
            }
            compared += compare(List.of(Map.of("s", "", "i", 0)), some).size();
        }
        System.out.println(compared + " of " + functions.size() + " functions compared on Spark");
        assertThat(mismatches).isEmpty();
        assertThat(compared).isGreaterThan(functions.size() * 95 / 100);
    }

    private boolean exports(Map<String, Object> row, String expression) {
        return exports(new Sandbox(folder.resolve("trial")).file("in.json", Json.oneLine(List.of(row))), expression);
    }

    private static boolean exports(Sandbox sandbox, String expression) {
        sandbox.project(steps(List.of(expression)));
        return sandbox.call(
                                "export",
                                "--to",
                                "spark",
                                "-o",
                                sandbox.path("spark.sql").toString())
                        .code()
                == 0;
    }

    private static String steps(List<String> expressions) {
        return Sandbox.afterReading(
                "in.json",
                IntStream.range(0, expressions.size())
                        .mapToObj(i -> Json.oneLine(Map.of(
                                "type",
                                "addfieldx",
                                "field",
                                "v" + i,
                                "expression",
                                expressions.get(i),
                                "errors",
                                "ignore")))
                        .collect(Collectors.joining(
                                ", ",
                                "",
                                ", {\"type\": \"write\", \"path\": \"result.csv\", \"formulas\": \"keep\"}")));
    }

    /** Returns the expressions that Spark takes. */
    private List<String> compare(List<Map<String, Object>> rows, List<String> expressions) throws IOException {
        Sandbox sandbox = new Sandbox(folder.resolve("script" + ++scripts)).file("in.json", Json.oneLine(rows));
        List<String> taken = expressions.stream()
                .filter(expression -> exports(sandbox, expression))
                .toList();
        sandbox.project(steps(taken));
        sandbox.call("run").succeeds();
        Files.move(sandbox.path("result.csv"), sandbox.path("expected.csv"));
        String error = Spark.run(sandbox);
        if (!error.isEmpty() && taken.size() > 1) {
            compare(rows, taken.subList(0, taken.size() / 2));
            compare(rows, taken.subList(taken.size() / 2, taken.size()));
        } else if (!error.isEmpty()) {
            mismatches.add(taken + " fails: " + error.substring(0, Math.min(error.length(), 400)));
        } else {
            Spark.joinParts(sandbox, "result.csv");
            List<Map<String, Object>> expected = records(sandbox, "expected.csv");
            List<Map<String, Object>> found = records(sandbox, "result.csv");
            assertThat(found).hasSameSizeAs(expected);
            for (String column : expected.get(0).keySet()) {
                IntStream.range(0, expected.size())
                        .filter(row -> !rounded(expected.get(row).get(column))
                                .equals(rounded(found.get(row).get(column))))
                        .findFirst()
                        .ifPresent(row -> mismatches.add(Wording.oneLine(
                                (column.startsWith("v") ? taken.get(Integer.parseInt(column.substring(1))) : column)
                                        + " on " + rows.get(row) + " DuckDB: "
                                        + expected.get(row).get(column) + " Spark: "
                                        + found.get(row).get(column))));
            }
        }
        return taken;
    }

    private static List<Map<String, Object>> records(Sandbox sandbox, String file) {
        sandbox.run("{\"type\": \"read\", \"path\": \"" + file
                        + "\", \"delimiter\": \",\", \"table\": 0, \"totals\": \"data\"}")
                .succeeds();
        return sandbox.resultRecords();
    }

    /** Powers and logarithms may differ in their last digit. A nan has no sign that Python shows. */
    private static String rounded(Object cell) {
        return NUMBER.matcher(String.valueOf(cell).replace("-nan", "nan"))
                .replaceAll(number -> new BigDecimal(number.group())
                        .round(new MathContext(13))
                        .stripTrailingZeros()
                        .toPlainString());
    }
}
