package dev.pintail.formula;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.formula.function.FormulaFunction;
import dev.pintail.formula.function.FormulaFunctions;
import dev.pintail.project.Json;
import dev.pintail.sql.spark.Spark;
import dev.pintail.workspace.condition.Comparison;
import dev.pintail.workspace.condition.Condition;
import dev.pintail.workspace.condition.Operator;
import dev.pintail.workspace.condition.ValueKind;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class FormulaTest {
    private static final String ROW = """
            Name, Ad Group, Qty, Price, Rate, Gap, Note, NoDay, Day, Time, Yes, Flag, Code
            "  anna o'neil-MÜLLER ", "Brand/DE/Search", -7, "1234.565", 0.1, null, "", "", "2024-02-29", "2024-03-01 18:30:15", true, "True", "012"
            "", "", 0, "0.5", 0.5, 1, "x", "2026-01-01", "2026-01-01", "2026-01-01 00:00:01", false, "", ""
            """;

    private static final String PREPARED = """
            {"type": "convertnumbers", "fields": ["Price"]}, {"type": "convertdates", "fields": ["NoDay", "Day", "Time"]},
            {"type": "select", "where": "=[Qty]<>0"}""";

    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder).table("in.json", ROW).settings("\"parameters\": {\"who\": \"me\"}");
    }

    private static String adding(String expression) {
        return "{\"type\": \"addfieldx\", \"field\": \"v\", \"expression\": " + Json.oneLine(expression)
                + "}, {\"type\": \"cut\", \"fields\": [\"v\"]}";
    }

    private static String steps(String expression) {
        return Sandbox.afterReading("in.json", PREPARED + ", " + adding(expression));
    }

    /** The sections of values.txt, each with its formulas and their values. */
    static Stream<Arguments> sections() throws IOException {
        try (InputStream text = FormulaTest.class.getResourceAsStream("values.txt")) {
            return Stream.of(new String(text.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^# "))
                    .map(section -> section.lines().toList())
                    .filter(lines -> lines.size() > 1)
                    .map(lines -> Arguments.of(lines.get(0), Named.of("its formulas", lines.subList(1, lines.size()))));
        }
    }

    private static String formula(String line) {
        return "=" + line.substring(0, line.indexOf(" => "));
    }

    /** Steps that give one column for each formula. */
    private static String computing(List<String> formulas) {
        return Sandbox.afterReading("in.json", PREPARED + ", " + columnsOf(formulas));
    }

    private static String columnsOf(List<String> formulas) {
        List<String> names =
                IntStream.range(0, formulas.size()).mapToObj(i -> "v" + i).toList();
        return IntStream.range(0, formulas.size())
                        .mapToObj(i -> Json.oneLine(
                                Map.of("type", "addfieldx", "field", names.get(i), "expression", formulas.get(i))))
                        .collect(Collectors.joining(", "))
                + ", " + Json.oneLine(Map.of("type", "cut", "fields", names));
    }

    private void assertResults(List<String> lines) {
        Map<String, Object> row = sandbox.resultRecords().get(0);
        assertThat(IntStream.range(0, lines.size())
                        .mapToObj(i -> formula(lines.get(i)).substring(1) + " => " + Json.oneLine(row.get("v" + i)))
                        .filter(line -> !lines.contains(line)))
                .isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("sections")
    void givesExcelsValuesInARunAndInAScript(String section, List<String> lines) throws SQLException {
        sandbox.run(computing(lines.stream().map(FormulaTest::formula).toList()))
                .succeeds();
        assertResults(lines);
        sandbox.file("result.json", "").export().succeeds();
        sandbox.runScript();
        assertResults(lines);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("sections")
    @EnabledIfSystemProperty(named = Spark.JARS, matches = ".+")
    void givesTheSameOnSpark(String section, List<String> all) throws IOException {
        // Spark takes no pattern from a row. -Devery=1 runs all the other formulas, which takes minutes.
        List<String> lines = IntStream.range(0, all.size())
                .filter(i -> i % Integer.getInteger("every", 7) == 0)
                .mapToObj(all::get)
                .filter(line -> !line.startsWith("SEARCH(LEFT") && !line.contains("\"<\"&"))
                .toList();
        // Spark is slow to plan conversions, and long chains of steps.
        sandbox.project(
                Sandbox.afterReading("in.json", PREPARED + ", {\"type\": \"write\", \"path\": \"in.parquet\"}"));
        sandbox.call("run").succeeds();
        for (int from = 0; from < lines.size(); from += 6) {
            List<String> some = lines.subList(from, Math.min(lines.size(), from + 6));
            sandbox.project(Sandbox.afterReading(
                    "in.parquet",
                    columnsOf(some.stream().map(FormulaTest::formula).toList())
                            + ", {\"type\": \"write\", \"path\": \"result.json\"}"));
            assertThat(Spark.run(sandbox)).as(some.toString()).isEmpty();
            Spark.joinParts(sandbox, "result.json");
            assertResults(some);
            Files.delete(sandbox.path("result.json"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachFunctionGivesItsExample(FormulaFunctions.Category category) {
        List<FormulaFunction> functions = category.functions();
        sandbox.run(computing(functions.stream()
                        .map(function -> "=" + function.example())
                        .toList()))
                .succeeds();
        Map<String, Object> row = sandbox.resultRecords().get(0);
        for (int i = 0; i < functions.size(); i++) {
            FormulaFunction function = functions.get(i);
            Object value = row.get("v" + i);
            String shown = value instanceof Number
                    ? new BigDecimal(value.toString()).stripTrailingZeros().toPlainString()
                    : value.toString();
            assertThat(function.example()).contains(function.name() + "(");
            assertThat(value instanceof Boolean ? shown.toUpperCase(Locale.ROOT) : shown)
                    .as(function.example())
                    .isEqualTo(function.result().replace("\"", ""));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            [Price]/[Gap] => #DIV/0!
            MOD(1,[Gap]) => #DIV/0!
            AVERAGE([Gap],[Gap]) => #DIV/0!
            LEFT([Name],[Qty]) => #VALUE! (LEFT got less than 0 for count)
            LEFT([Name],3)+1 => #VALUE!
            IF([Name],1,2) => #VALUE!
            FIND("z",[Name]) => #VALUE!
            IFNA(1/0,1) => #DIV/0!
            LET(x,1/0,x+1) => #DIV/0!
            OR(TRUE,1/0) => #DIV/0!
            IFS([Qty]>0,1) => #N/A
            TEXTAFTER([Name],"/") => #N/A
            REGEXEXTRACT([Name],"[0-9]") => #N/A
            IF([Qty]<0,#REF!,1) => #REF!
            LN([Qty]) => #NUM!
            [Day]+9999999 => #NUM!
            [Qty]*999999999999999999*99 => #NUM!
            DATEDIF([Day],[Day]-1,"D") => #NUM!
            DATEVALUE("0000-12-0"&1) => #VALUE!
            IF(ISNUMBER([Code]),1,0) => has not been converted
            IFERROR(DATEVALUE("3/4/"&2026),0) => may have its day or its month first
            """)
    void failsTheRowThatHasAnError(String formula, String error) {
        assertThat(sandbox.failure(1, steps("=" + formula))).contains(error, "in.json, line 1");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            =[Code]*2 => convertnumbers
            =SUM([Code],1) => convertnumbers
            =[Code]=12 => convertnumbers
            =MATCH([Code],{12,13},0) => convertnumbers
            =YEAR([Code]) => convertdates
            =[Qty]>"5" => without quotes
            =LEFT([Code],2)=1 => VALUE(...)
            =[Day]>"2024-01-01" => DATE(2026,1,31)
            =[Price]/SUM([Price]) => whole column
            =COUNTIF([Code],[@Code]) => whole column
            =SUMIF([Code],"a",[Qty]) => aggregate step
            =VLOOKUP([Qty],{5,"a";1,"b"},2) => ascending order
            =LEFTT([Name],1) => Did you mean LEFT?
            =LEFT() => LEFT(text, [count])
            =[Qtty]+1 => Did you mean 'Qty'?
            =A2*2 => square brackets
            =IF([Qty]>0,"a" => never closed
            =[Qty]==1 => Write = to compare
            =[Qty]={1,2} => several values
            =TEXT([Day],"TT.MM.JJJJ") => another language
            =TEXT([Price],"#.##0,00") => decimal comma
            =TEXT([Price],[Note]) => same in every row
            =REGEXTEST([Name],"(") => closing bracket is missing
            =[Day]>1/1/2026 => not a date
            =0<[Qty]<10 => AND(0<
            =RATE(1,2,3) => does not have
            IF([Qty]>0,"a","b") => must start with =
            [Qty]*2 => must start with =
            upper({Name}) => must start with =
            {Qty}<>1 => must start with =
            """)
    void refusesAMistakeBeforeTheRun(String expression, String message) {
        assertThat(sandbox.failure(2, steps(expression))).contains("option 'expression'", message, "^");
    }

    @Test
    void aMixedColumnIsTakenCellByCell() {
        String mixed = "m\n5\n\"n/a\"\nnull\n2.5\n";
        assertThat(sandbox.rows(mixed, adding("=IF(ISNUMBER([m]),[m]*2,SUM([@m],-1))")))
                .isEqualTo("v\n10.0\n-1.0\n-1.0\n5.0\n");
        assertThat(sandbox.table("in.json", "m\n5\n\"7\"\n")
                        .failure(1, Sandbox.afterReading("in.json", adding("=SUM([@m],1)"))))
                .contains("would leave out '7'");
    }

    @Test
    void aDateAmongMixedValuesIsADate() {
        assertThat(sandbox.rows(
                        "m\n5\n\"TBD\"\n\"2026-01-31\"\n", adding("=IF(ISNUMBER([m]),[m]<DATE(2026,6,1),\"text\")")))
                .isEqualTo("v\ntrue\n\"text\"\ntrue\n");
    }

    @Test
    void aColumnOfTimesIsCalculatedWith() {
        String times = "In, Out\n\"08:30:00\", \"17:00:00\"\n\"9:15\", \"\"\n";
        assertThat(
                        sandbox.rows(
                                times,
                                adding(
                                        "=TEXT([In],\"h:mm AM/PM \")&IF([Out]>TIME(12,0,0),ROUND(([Out]-[In])*24,2),SUM([In],[Out])*96)")))
                .isEqualTo("v\n\"8:30 AM 8.5\"\n\"9:15 AM 37\"\n");
    }

    @Test
    void aBlankAgeIsInNoBandOfAConditionalColumn() {
        Comparison young =
                new Comparison("Age", ValueKind.NUMBER, Operator.LESS, List.of(Comparison.Operand.value("30")), false);
        String where = new Condition(false, List.of(young)).formula(true).orElseThrow();
        assertThat(Condition.parse(where, true).orElseThrow().comparisons()).containsExactly(young);
        String step = Json.oneLine(Map.of(
                "type",
                "cases",
                "field",
                "Age",
                "rules",
                List.of(Map.of("where", where, "value", "young")),
                "otherwise",
                "old"));
        assertThat(sandbox.rows("Age\n20\nnull\n40\n", step)).isEqualTo("Age\n\"young\"\nnull\n\"old\"\n");
    }

    @Test
    void textThatIsAllNumbersIsNotOrderedAsText() {
        sandbox.table("in.json", "a, b\n\"9\", \"100\"\n");
        assertThat(sandbox.failure(1, Sandbox.afterReading("in.json", adding("=[a]>[b]"))))
                .contains("convertnumbers");
    }

    @Test
    void aLateFractionIsNotLost() {
        sandbox.lines("in.csv", "t", 600_000, i -> i == 599_999 ? "ab 0.5 cdefghijklmnop" : "ab 100 cdefghijklmnop");
        String steps = adding("=MID([t],4,3)+0") + ", {\"type\": \"select\", \"where\": \"=[v]<1\"}";
        assertThat(sandbox.rows(Sandbox.afterReading("in.csv", steps))).isEqualTo("v\n0.5\n");
    }

    @Test
    void aRenamedColumnIsRenamedInFormulas() {
        assertThat(FormulaText.renamed("=[a]&\"[a]\"&SUM([@[a]:[b]],a)", "a", "x [1]"))
                .isEqualTo("=[x '[1']]&\"[a]\"&SUM([@[x '[1']]:[b]],[x '[1']])");
    }
}
