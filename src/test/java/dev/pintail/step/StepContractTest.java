package dev.pintail.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.sql.duckdb.OldestDuckDb;
import dev.pintail.sql.spark.Spark;
import dev.pintail.sql.spark.SparkLimitation;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.Option;
import dev.pintail.ui.form.Forms;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.preview.Preview;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every step must do, tried on each of its examples. A new step is tested by being listed in {@link Steps}. */
class StepContractTest {
    private static final String SUBJECT = "subject";

    @TempDir
    Path folder;

    record Case(StepType type, Example example, int number) {
        /** Stock DuckDB has no archives, databases, history or interpreters. */
        boolean exports() {
            return !Set.of("zipload", "readdb", "writedb", "checkdrift").contains(type.name())
                    && type.category() != StepCategory.CODE;
        }

        @Override
        public String toString() {
            return type.name() + " " + number;
        }
    }

    static Stream<Case> examples() {
        return Steps.all().stream()
                .flatMap(type -> IntStream.range(0, type.examples().size())
                        .mapToObj(i -> new Case(type, type.examples().get(i), i + 1)));
    }

    static Stream<Case> examplesWithInput() {
        return examples().filter(each -> !each.type.source());
    }

    static Stream<Case> exportableExamples() {
        return examples().filter(Case::exports);
    }

    /** Not those whose options or results spell a column's name inside a longer text, nor a database that ignores case. */
    static Stream<Case> examplesWithWholeNames() {
        return examplesWithInput()
                .filter(each -> !Set.of(
                                        "cutre",
                                        "cutoutre",
                                        "suffixcolumns",
                                        "sumup",
                                        "melt",
                                        "transpose",
                                        "compare",
                                        "groupby",
                                        "sql",
                                        "writedb")
                                .contains(each.type.name())
                        && each.type.category() != StepCategory.CODE);
    }

    static List<StepType> types() {
        return Steps.all();
    }

    @ParameterizedTest
    @MethodSource("types")
    void isDeclaredInFull(StepType type) {
        // An example of readapi would need a server. ReadApiTest starts its own.
        assertThat(type.examples().isEmpty()).isEqualTo(type.name().equals("readapi"));
        assertThat(type.help()).endsWith(".");
        assertThat(type.allOptions())
                .extracting(Option::name)
                .doesNotHaveDuplicates()
                .doesNotContain("id", "type", "input");
        assertThat(type.options())
                .allSatisfy(option -> assertThat(option.help()).endsWith("."));
        assertThat(Steps.all())
                .filteredOn(other ->
                        other.name().equals(type.name()) || other.title().equals(type.title()))
                .hasSize(1);
    }

    @ParameterizedTest
    @MethodSource("examples")
    void givesItsExample(Case test) {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.run(steps(sandbox, test, name -> name, "")).succeeds();
        assertResult(sandbox, test.example, name -> name);
        test.example
                .written()
                .forEach((name, content) -> assertThat(sandbox.read(name)).isEqualTo(content));
    }

    @ParameterizedTest
    @MethodSource("exportableExamples")
    void givesTheSameFromAnExportedScript(Case test) throws SQLException {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.project(steps(sandbox, test, name -> name, "") + ", {\"type\": \"write\", \"path\": \"result.json\"}");
        sandbox.export().succeeds();
        assertThat(sandbox.path("result.json")).doesNotExist();
        try (Connection oldest = OldestDuckDb.connect()) {
            sandbox.runScript(oldest);
        }
        assertResult(sandbox, test.example, name -> name);
        sandbox.file("result.json", "").runScript();
        assertResult(sandbox, test.example, name -> name);
        test.example
                .written()
                .forEach((name, content) -> assertThat(sandbox.read(name)).isEqualTo(content));
    }

    @ParameterizedTest
    @MethodSource("exportableExamples")
    @EnabledIfSystemProperty(named = Spark.JARS, matches = ".+")
    void givesTheSameOnSpark(Case test) throws IOException {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.project(steps(sandbox, test, name -> name, "") + ", {\"type\": \"write\", \"path\": \"result.json\"}");
        if (test.type.name().equals("sql")) {
            assertThat(sandbox.call(
                                    "export",
                                    "--to",
                                    "spark",
                                    "-o",
                                    sandbox.path("a.sql").toString())
                            .err())
                    .contains(SUBJECT, SparkLimitation.USER_SQL.what(), "--to duckdb");
            return;
        }
        assertThat(Spark.run(sandbox)).isEmpty();
        Spark.joinParts(sandbox, "result.json");
        assertResult(sandbox, test.example, name -> name);
        for (Map.Entry<String, String> file : test.example.written().entrySet()) {
            assertThat(Spark.joinParts(sandbox, file.getKey())).isEqualTo(file.getValue());
        }
    }

    @ParameterizedTest
    @MethodSource("exportableExamples")
    void predictsTheSchemaThatTheEngineGives(Case test) throws SQLException {
        Sandbox sandbox = new Sandbox(folder);
        ProjectDocument document = sandbox.project(steps(sandbox, test, name -> name, ""));
        try (Workspace workspace = new Workspace();
                Connection stock = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = stock.createStatement()) {
            Preview preview = workspace.previewAll(document, new TaskMonitor());
            Schema predicted = preview.view(Port.main(SUBJECT)).orElseThrow().schema();
            assertThat(predicted.names()).isEqualTo(Example.header(test.example.after()));
            List<String> actual = new ArrayList<>();
            // The query follows the macros that it uses.
            String sql = preview.sql(Port.main(SUBJECT)).orElseThrow().replaceFirst("(?s)^(.*;\n)?", "$1DESCRIBE ");
            try (ResultSet described = statement.executeQuery(sql)) {
                while (described.next()) {
                    actual.add(described.getString("column_type"));
                }
            }
            assertThat(actual)
                    .isEqualTo(predicted.fields().stream()
                            .map(field -> engineType(field.type()))
                            .toList());
        }
    }

    private static String engineType(Type type) {
        return switch (type.kind()) {
            case NONE, TEXT -> "VARCHAR";
            case INTEGER -> "BIGINT";
            case FLOAT -> "DOUBLE";
            case DECIMAL -> "DECIMAL(" + type.precision() + "," + type.scale() + ")";
            case LIST -> engineType(type.item()) + "[]";
            default -> type.kind().name();
        };
    }

    @ParameterizedTest
    @MethodSource("examples")
    void survivesASaveUnchanged(Case test) {
        Sandbox sandbox = new Sandbox(folder);
        ProjectDocument document = sandbox.project(steps(sandbox, test, name -> name, ""));
        document.save();
        ProjectDocument reopened = ProjectDocument.open(document.file());
        assertThat(reopened).isEqualTo(document);
        assertThat(reopened.text()).isEqualTo(sandbox.read("test.pintail"));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void hasAFormThatShowsEveryOptionAndChangesNone(Case test) throws Exception {
        Sandbox sandbox = new Sandbox(folder);
        ProjectDocument document = sandbox.project(steps(sandbox, test, name -> name, ""));
        assertThat(Forms.editorsOf(document, SUBJECT))
                .containsAll(test.type.options().stream().map(Option::name).toList());
    }

    @ParameterizedTest
    @MethodSource("examplesWithInput")
    void takesNoRows(Case test) throws SQLException {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.run(steps(sandbox, test, name -> name, "{\"type\": \"select\", \"where\": \"False\"}, "))
                .succeeds();
        String run = sandbox.read("result.json");
        // Only a total over all rows, or a step that adds another table's rows, has anything to give.
        assertThat(sandbox.resultRecords())
                .hasSizeLessThanOrEqualTo(
                        test.example.other().isEmpty()
                                ? 1
                                : Example.rows(test.example.other()).size());
        if (test.exports()) {
            sandbox.file("result.json", "").export().succeeds();
            sandbox.runScript();
            assertThat(sandbox.read("result.json")).isEqualTo(run);
        }
    }

    @ParameterizedTest
    @MethodSource("examplesWithWholeNames")
    void takesAwkwardColumnNames(Case test) throws SQLException {
        List<String> names = Stream.of(test.example.before(), test.example.other())
                .filter(table -> !table.isEmpty())
                .flatMap(table -> Example.header(table).stream())
                .distinct()
                .toList();
        List<String> awkward = List.of(
                "x\"; --", "X\"; --", "rowid", "it's {ü} 😀", "a.b/c\\ ", "select *", "ROWID", "$1 %s", "0", "checked");
        UnaryOperator<String> rename = name -> names.contains(name) ? awkward.get(names.indexOf(name)) : name;
        Sandbox sandbox = new Sandbox(folder);
        sandbox.run(steps(sandbox, test, rename, "")).succeeds();
        assertResult(sandbox, test.example, rename);
        if (test.exports()) {
            sandbox.file("result.json", "").export().succeeds();
            sandbox.runScript();
            assertResult(sandbox, test.example, rename);
        }
    }

    /** Lays out the example's files, and returns its steps. */
    private static String steps(Sandbox sandbox, Case test, UnaryOperator<String> rename, String beforeSubject) {
        Example example = test.example;
        example.files().forEach((name, content) -> lay(sandbox, name, content));
        StringBuilder steps = new StringBuilder();
        new TreeMap<>(Map.of(Example.OTHER, example.other(), "source", example.before())).forEach((id, table) -> {
            if (!table.isEmpty()) {
                sandbox.file(id + ".json", Json.oneLine(records(table, rename)));
                steps.append("{\"id\": \"" + id + "\", \"type\": \"read\", \"path\": \"" + id + ".json\"}, ");
            }
        });
        Map<String, Object> subject = new LinkedHashMap<>(Map.of("id", SUBJECT, "type", test.type.name()));
        Json.members(Json.parse(example.options()))
                .forEach((option, value) -> subject.put(option, renamed(value, rename)));
        return steps + beforeSubject + Json.oneLine(subject);
    }

    /** A name such as x.zip/member is an archive with that member. */
    private static void lay(Sandbox sandbox, String name, String content) {
        String[] parts = name.split("(?<=\\.zip)/", 2);
        if (parts.length == 1) {
            sandbox.file(name, content);
            return;
        }
        try (FileSystem archive = FileSystems.newFileSystem(sandbox.path(parts[0]), Map.of("create", "true"))) {
            Path member = archive.getPath("/", parts[1]);
            Files.createDirectories(member.getParent());
            Files.writeString(member, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Object renamed(Object json, UnaryOperator<String> rename) {
        if (json instanceof Map<?, ?>) {
            Map<String, Object> members = new LinkedHashMap<>();
            Json.members(json).forEach((key, value) -> members.put(rename.apply(key), renamed(value, rename)));
            return members;
        } else if (json instanceof String text) {
            return Pattern.compile("\\{([^{}]+)}").matcher(text).find()
                    ? Pattern.compile("\\{([^{}]+)}")
                            .matcher(text)
                            .replaceAll(cell -> Matcher.quoteReplacement("{" + rename.apply(cell.group(1)) + "}"))
                    : rename.apply(text);
        }
        return json instanceof List<?> items
                ? items.stream().map(item -> renamed(item, rename)).toList()
                : json;
    }

    private static List<Map<String, Object>> records(String table, UnaryOperator<String> rename) {
        return Sandbox.records(Example.header(table).stream().map(rename).toList(), Example.rows(table));
    }

    private static void assertResult(Sandbox sandbox, Example example, UnaryOperator<String> rename) {
        assertThat(comparable(sandbox.resultRecords())).isEqualTo(comparable(records(example.after(), rename)));
    }

    /** Keeps the order of keys, and tells 1 from 1.0 but not 1.5 from 1.50. */
    private static Object comparable(Object json) {
        if (json instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(member -> Arrays.asList(member.getKey(), comparable(member.getValue())))
                    .toList();
        } else if (json instanceof List<?> items) {
            return items.stream().map(StepContractTest::comparable).toList();
        }
        return json instanceof BigDecimal number ? number.stripTrailingZeros() : json;
    }
}
