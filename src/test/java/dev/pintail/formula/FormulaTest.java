package dev.pintail.formula;
import org.junit.jupiter.api.BeforeEach;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.CsvFileSource;
import dev.pintail.formula.function.FormulaFunctions;
import dev.pintail.formula.function.FormulaFunction;
import dev.pintail.project.Json;
import java.util.Locale;
import org.junit.jupiter.params.provider.MethodSource;
import java.util.List;
import dev.pintail.Sandbox;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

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
        return "{\"type\": \"addfieldx\", \"field\": \"v\", \"expression\": " + Json.oneLine(expression) + "}, {\"type\": \"cut\", \"fields\": [\"v\"]}";
    }

    private static String steps(String expression) {
        return Sandbox.afterReading("in.json", PREPARED + ", " + adding(expression));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "values.txt", delimiterString = " => ", quoteCharacter = '`')
    void givesExcelsValue(String formula, String json) {
        assertThat(sandbox.rows(steps("=" + formula))).isEqualTo("v\n" + json + "\n");
    }

    static List<FormulaFunction> functions() {
        return FormulaFunctions.all();
    }

    @ParameterizedTest
    @MethodSource("functions")
    void aFunctionGivesItsExample(FormulaFunction function) {
        assertThat(function.example()).contains(function.name() + "(");
        sandbox.run(steps("=" + function.example())).succeeds();
        Object value = sandbox.resultRecords().get(0).get("v");
        if (value instanceof Number number) {
            assertThat(number.doubleValue()).isEqualTo(Double.parseDouble(function.result()));
        } else {
            assertThat(value instanceof Boolean ? value.toString().toUpperCase(Locale.ROOT) : value).isEqualTo(function.result().replace("\"", ""));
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
        assertThat(sandbox.rows(mixed, adding("=IF(ISNUMBER([m]),[m]*2,SUM([@m],-1))"))).isEqualTo("v\n10.0\n-1.0\n-1.0\n5.0\n");
        assertThat(sandbox.table("in.json", "m\n5\n\"7\"\n").failure(1, Sandbox.afterReading("in.json", adding("=SUM([@m],1)")))).contains("would leave out '7'");
    }

    @Test
    void textThatIsAllNumbersIsNotOrderedAsText() {
        sandbox.table("in.json", "a, b\n\"9\", \"100\"\n");
        assertThat(sandbox.failure(1, Sandbox.afterReading("in.json", adding("=[a]>[b]")))).contains("convertnumbers");
    }

    @Test
    void aLateFractionIsNotLost() {
        sandbox.lines("in.csv", "t", 600_000, i -> i == 599_999 ? "ab 0.5 cdefghijklmnop" : "ab 100 cdefghijklmnop");
        String steps = adding("=MID([t],4,3)+0") + ", {\"type\": \"select\", \"where\": \"=[v]<1\"}";
        assertThat(sandbox.rows(Sandbox.afterReading("in.csv", steps))).isEqualTo("v\n0.5\n");
    }

    @Test
    void aRenamedColumnIsRenamedInFormulas() {
        assertThat(FormulaText.renamed("=[a]&\"[a]\"&SUM([@[a]:[b]],a)", "a", "x [1]")).isEqualTo("=[x '[1']]&\"[a]\"&SUM([@[x '[1']]:[b]],[x '[1']])");
    }
}
