package dev.pintail.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.Wording;
import dev.pintail.formula.function.FormulaFunctions;
import dev.pintail.function.Builtins;
import dev.pintail.project.Json;
import dev.pintail.sql.postgres.Postgres;
import dev.pintail.sql.postgres.PostgresLimitation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.RandomGenerator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Expressions inside PostgreSQL, against DuckDB: each function's example, and random ones. -Dbatches and -Dseed vary those. */
class PostgresExpressionsTest {
    private static final int BATCH = 16;

    @TempDir
    Path folder;

    private final List<String> mismatches = new ArrayList<>();
    private final List<String> refused = new ArrayList<>();

    @BeforeEach
    void emptyTheDatabase() throws SQLException {
        Postgres.reset();
    }

    @Test
    void randomExpressionsGiveTheSameValues() throws SQLException {
        RandomGenerator<RandomExpressions.Sample> generator =
                RandomExpressions.samples().generator(1);
        Random random = new Random(Long.getLong("seed", 1));
        int batches = Integer.getInteger("batches", 2);
        for (int batch = 0; batch < batches; batch++) {
            List<RandomExpressions.Sample> samples = Stream.generate(
                            () -> generator.next(random).value())
                    .limit(BATCH)
                    .toList();
            Postgres.reset();
            Postgres.load(
                    "input",
                    RandomExpressions.COLUMNS,
                    samples.get(0).rows().stream()
                            .filter(row -> !row.toString().contains("\0"))
                            .toList());
            compare(samples.stream().map(RandomExpressions.Sample::expression).toList());
        }
        assertThat(mismatches).isEmpty();
        assertThat(refused).hasSizeLessThan(batches * BATCH / 2);
    }

    /** Each constant text or number of an example is hidden from the compiler, which would work it out by itself. */
    @Test
    void pythonsFunctionsGiveTheSameValues() throws SQLException {
        Postgres.load("input", "s, i\n\"\", 0\n");
        List<String> expressions = Builtins.all().stream()
                .filter(function -> !function.name().matches(".*\\.(now|today)"))
                .map(function -> function.example()
                        .replaceFirst("(?<![a-z{])('[^']*')(?=\\.|\\)$)", "({s} + $1)")
                        .replaceFirst("(?<=\\()(-?[0-9.]+)(?=[,)])", "({i} + $1)"))
                .toList();
        compareInBatches(expressions);
        assertThat(mismatches).isEmpty();
        assertThat(refused)
                .filteredOn(
                        line -> line.contains("PostgreSQL") && !line.contains(PostgresLimitation.TEXT_ENCODINGS.what()))
                .singleElement()
                .asString()
                .contains("sha1");
        assertThat(refused)
                .filteredOn(line -> !line.contains(PostgresLimitation.TEXT_ENCODINGS.what()))
                .hasSizeLessThan(expressions.size() / 5);
    }

    @Test
    void textPathsAndTimesGiveTheSameValuesForAwkwardCells() throws SQLException {
        Postgres.load("input", """
            s, i
            "", 0
            null, null
            "Größe É", -3
            "O'Neil 😀\\n", 255
            "bigSale 12 EUR,3 EUR", -256
            "/a//b.tar.gz?id=7\\n", 12408316201
            " -0x_fF", 1
            "0b101", 7
            """);
        compareInBatches(List.of(
                "{s}.swapcase()",
                "{s}.istitle()",
                "{s}.center(6, '😀') + {s}.center(9)",
                "re.escape({s})",
                "{s}.translate(str.maketrans('aAb', 'Aa😀', string.punctuation))",
                "{s}.translate(str.maketrans({'ö': 'oe', 'ß': 'ss', ' ': None, 65: 66, '😀': 'x'}))",
                "re.sub('(?<=[a-z])(?=[A-Z])', ' ', {s})",
                "re.search('(?<=id=)[^&]+', {s}).group()",
                "'|'.join(re.findall(r'\\d+(?= EUR)', {s}))",
                "re.search(r'(?<!\\d)\\d(?!\\d)', {s}).group()",
                "os.path.basename({s})",
                "os.path.dirname({s})",
                "'|'.join(os.path.splitext({s}))",
                "int({s}, 16)",
                "int({s}, 2)",
                "hex({i})",
                "str(datetime.datetime.fromtimestamp({i} / 7))",
                "str(datetime.date.fromtimestamp({i} / 7))",
                "datetime.datetime.fromtimestamp({i} / 7).timestamp()",
                "math.isclose({i} / 7, -0.4, abs_tol=0.1)"));
        assertThat(mismatches).isEmpty();
        assertThat(refused).isEmpty();
    }

    @Test
    void excelsFormulasGiveTheSameValues() throws SQLException, IOException {
        Postgres.execute("""
                CREATE TABLE input AS SELECT '  anna o''neil-MÜLLER ' AS "Name", 'Brand/DE/Search' AS "Ad Group", -7 AS "Qty",
                  1234.565::numeric(10, 3) AS "Price", 0.1::float8 AS "Rate", NULL::integer AS "Gap", '' AS "Note", NULL::date AS "NoDay",
                  date '2024-02-29' AS "Day", timestamp '2024-03-01 18:30:15' AS "Time", true AS "Yes", 'True' AS "Flag", '012' AS "Code"
                """);
        List<String> formulas = new ArrayList<>();
        Postgres.sample(Files.readAllLines(Path.of("src/test/resources/dev/pintail/formula/values.txt"))).stream()
                .filter(line -> line.contains(" => "))
                .forEach(line -> formulas.add("=" + line.substring(0, line.indexOf(" => "))));
        Stream.of(FormulaFunctions.Category.values())
                .flatMap(category -> category.functions().stream())
                .forEach(function -> formulas.add("=" + function.example()));
        compareInBatches(formulas);
        assertThat(mismatches).isEmpty();
        assertThat(refused)
                .allMatch(line -> line.contains(PostgresLimitation.VARYING_PATTERN.what()))
                .hasSizeLessThan(10);
    }

    private void compareInBatches(List<String> expressions) throws SQLException {
        for (int from = 0; from < expressions.size(); from += BATCH) {
            compare(expressions.subList(from, Math.min(expressions.size(), from + BATCH)));
        }
    }

    /** Halves a batch that is refused or differs, down to the expression that is the cause. */
    private void compare(List<String> expressions) throws SQLException {
        String steps = IntStream.range(0, expressions.size())
                .mapToObj(i -> Json.oneLine(Map.of(
                        "type", "addfieldx", "field", "v" + i, "expression", expressions.get(i), "errors", "ignore")))
                .collect(Collectors.joining(", ", Postgres.step("readdb", "'table': 'input'") + ", ", ""));
        List<String> findings = refused;
        Optional<String> finding;
        try {
            finding = Postgres.agree(new Sandbox(folder).settings("\"parameters\": {\"who\": \"me\"}"), steps);
        } catch (AssertionError | SQLException differs) {
            findings = mismatches;
            finding = Optional.of(Wording.oneLine(differs.getMessage()));
        }
        if (finding.isPresent() && expressions.size() == 1) {
            findings.add(expressions.get(0) + ": " + finding.get());

        } else if (finding.isPresent()) {
            compare(expressions.subList(0, expressions.size() / 2));
            compare(expressions.subList(expressions.size() / 2, expressions.size()));
        }
    }
}
