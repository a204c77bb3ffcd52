package dev.pintail.step.io;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.edit.Fixes;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files whose columns or layout are not those of their neighbours, or of the project. */
class FileColumnsTest {
    private static final String SUM = """
            {"type": "convertnumbers", "fields": ["Cost"]},
            {"type": "aggregate", "rules": [{"field": "Cost", "function": "sum"}]}""";

    private Sandbox sandbox;

    @BeforeEach
    void layOut(@TempDir Path folder) {
        sandbox = new Sandbox(folder)
                .file("m/2026-03-01.csv", "Campaign,Cost\na,10\n")
                .file("m/2026-04-01.csv", "Device,Campaign,Amount spent,Reach\np,b,90,7\n")
                .file("m/2026-05-01.csv", "campaign,COST \nc,1\n");
    }

    private static String read(String path, String options, String steps) {
        return "{\"id\": \"in\", \"type\": \"read\", \"path\": \"" + path + "\", " + options + "}, " + steps;
    }

    private Diagnostic question(ProjectDocument document) {
        try (Workspace workspace = new Workspace()) {
            return workspace.check(document, new TaskMonitor()).stream()
                    .filter(diagnostic -> diagnostic.severity().isError()
                            && !diagnostic.fixes().isEmpty())
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** Runs the steps after one of the fixes for their first question. */
    private String rowsAfterFix(String steps, int fix) {
        ProjectDocument document = sandbox.project(steps + ", {\"type\": \"write\", \"path\": \"result.json\"}");
        Diagnostic question = question(document);
        document.with(Fixes.apply(
                        document.project(), question.step(), question.fixes().get(fix)))
                .save();
        sandbox.call("run").succeeds();
        return sandbox.result();
    }

    @Test
    void asksOnTheReadAndAddsToWhatIsStored() {
        String steps = read("m", "\"same_as\": {\"Spend\": \"Cost\"}, \"optional\": [\"Clicks\"]", SUM);
        assertThat(sandbox.failure(1, steps))
                .contains("step 'in'", "'m/2026-04-01.csv' has 'Amount spent' and no 'Cost'");
        List<Fix> fixes = question(sandbox.project(steps)).fixes();
        assertThat(fixes.get(0).value()).isEqualTo(Map.of("Spend", "Cost", "Amount spent", "Cost"));
        assertThat(fixes.get(fixes.size() - 1).value()).isEqualTo(List.of("Clicks", "Cost"));
        assertThat(rowsAfterFix(steps, 0)).isEqualTo("Cost\n101\n");
        assertThat(rowsAfterFix(steps, fixes.size() - 1)).isEqualTo("Cost\n11\n");
    }

    @Test
    void exportsMappedAndRespeltColumns() throws SQLException {
        sandbox.rows(read("m", "\"same_as\": {\"amount SPENT\": \"Cost\"}", SUM));
        sandbox.export().succeeds();
        assertThat(sandbox.path("result.json").toFile().delete()).isTrue();
        sandbox.runScript();
        assertThat(sandbox.result()).isEqualTo("Cost\n101\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"type": "compute", "fields": {"x": "{Cost} or 0"}}
            {"type": "suffixcolumns", "suffix": "_a"}, {"type": "sort", "by": [{"field": "Cost_a"}]}
            {"type": "append", "tables": ["in"]}, {"type": "cut", "fields": ["Cost"]}
            {"type": "join", "right": "in", "keys": ["Campaign"]}, {"type": "cut", "fields": ["Cost_right"]}
            {"type": "aggregate", "keys": ["Campaign"], "function": "first"}, {"type": "cut", "fields": ["Cost"]}
            {"type": "sql", "query": "select count(cost) as n from input"}
            {"type": "transform", "code": "def transform(r, m, a):\\n  return {'x': r['Cost']}"}
            {"type": "transform", "language": "javascript", "code": "function transform(r) { return {x: r.Cost}; }"}
            {"type": "transform", "language": "javascript", "code": "function transform(r) { return r; }"}, {"type": "cut", "fields": ["Cost"]}
            {"type": "if", "condition": "True", "then": [{"type": "cut", "fields": ["Cost"]}]}
            """)
    void followsTheColumnToTheStepThatNamesIt(String steps) {
        assertThat(sandbox.failure(1, afterReading("m", steps)))
                .contains("step 'in': 'm/2026-04-01.csv' has 'Amount spent' and no 'Cost'");
    }

    @Test
    void letsExtendMissingFillTheGap() {
        assertThat(sandbox.rows(afterReading("m", """
                {"type": "extendmissing", "fields": ["Cost"], "value": "100"},""" + SUM))).isEqualTo("Cost\n111\n");
    }

    @Test
    void onlyNotesWhatLeavesNoDoubt() {
        sandbox.file("m/empty.csv", "").file("m/header.csv", "Nothing,Here\n");
        Sandbox.Call call = sandbox.run(afterReading("m", """
                {"type": "cut", "fields": ["Campaign"]}""")).succeeds();
        assertThat(call.err()).contains("columns differ", "is empty").doesNotContainIgnoringCase("warning");
        assertThat(sandbox.result()).isEqualTo("Campaign\n\"a\"\n\"b\"\n\"c\"\n");
    }

    @Test
    void expectsColumnsInEveryFileUnderTheProjectsSpelling() {
        String cut = "{\"type\": \"head\", \"rows\": 1}";
        assertThat(sandbox.rows(read("m/2026-05-01.csv", "\"columns\": [\"Campaign\", \"Cost\"]", cut)))
                .isEqualTo("Campaign, Cost\n\"c\", \"1\"\n");
        assertThat(sandbox.failure(1, read("m/2026-04-01.csv", "\"columns\": [\"Campaign\", \"Cost\"]", cut)))
                .contains("'m/2026-04-01.csv' has 'Amount spent' and no 'Cost'");
        assertThat(sandbox.rows(read("m/2026-04-01.csv", "\"columns\": [\"Cost\"], \"optional\": [\"Cost\"]", """
                {"type": "convertnumbers", "fields": ["Cost"]}, {"type": "cut", "fields": ["Cost"]}""")))
                .isEqualTo("Cost\nnull\n");
    }

    @Test
    void refusesTwoColumnsThatWouldBeOne() {
        assertThat(sandbox.failure(2, read("m", "\"same_as\": {\"Amount spent\": \"Cost\", \"Reach\": \"Cost\"}", SUM)))
                .contains("several columns that would be 'Cost'");
    }

    @Test
    void comparesTheExtractsOfAStreamAndFixesTheStream() {
        sandbox.settings("\"streams\": {\"g\": {\"path\": \"m\"}}");
        String steps = """
                {"type": "read", "stream": "g"}, {"type": "append", "meltdown": true, "all": true},""" + SUM;
        assertThat(sandbox.failure(1, steps)).contains("'m/2026-04-01.csv' has 'Amount spent' and no 'Cost'");
        assertThat(rowsAfterFix(steps, 0)).isEqualTo("Cost\n101\n");
    }

    @Test
    void storesThatTheFirstRowIsTheHeader() {
        sandbox.file("h.csv", "1,10\n2,20\n3,30\n");
        assertThat(rowsAfterFix(afterReading("h.csv", ""), 1)).startsWith("1, 10\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Report/April/Campaign,Cost/a,10/b,5      | its header on line 3, not on line 2
            Report,/April,/Campaign,Cost/a,10/b,5    | its header on line 3, not on line 2
            Campaign,Cost/a,10/b,5                   | its header on line 1, not on line 2
            Report/Campaign;Cost/a;10/b;5            | the delimiter ';', not ','
            Campaign;Cost/a;10/b;5                   | the delimiter ';', not ',', and its header on line 1
            """)
    void namesAChangedLayoutAndFixesItAtOnce(String lines, String difference) {
        sandbox.file("april.csv", lines.replace('/', '\n') + "\n");
        String steps = read("april.csv", "\"delimiter\": \",\", \"skip\": 1, \"columns\": [\"Cost\"]", SUM);
        assertThat(sandbox.failure(1, steps)).contains("'april.csv' has " + difference);
        assertThat(rowsAfterFix(steps, 0)).isEqualTo("Cost\n15\n");
    }

    @Test
    void asksAboutTheDelimiterWhereNoColumnIsExpected() {
        sandbox.file("april.csv", "Campaign;Cost\na;10\n");
        String steps = read("april.csv", "\"delimiter\": \",\", \"skip\": 0", "{\"type\": \"head\", \"rows\": 1}");
        assertThat(rowsAfterFix(steps, 0)).isEqualTo("Campaign, Cost\n\"a\", \"10\"\n");
        assertThat(rowsAfterFix(steps, 1)).isEqualTo("Campaign;Cost\n\"a;10\"\n");
    }

    @Test
    void asksAboutTheLayoutFirstIfAColumnIsRenamedToo() {
        sandbox.file("april.csv", "Campaign;Amount spent\na;10\n");
        assertThat(question(sandbox.project(read("april.csv", "\"delimiter\": \",\", \"columns\": [\"Cost\"]", SUM)))
                        .message())
                .isEqualTo("'april.csv' has the delimiter ';', not ','.");
    }

    @Test
    void findsARenamedSheetAndKeepsTheTitlesThatAreSkipped() {
        sandbox.rows("""
                Report, April
                "Campaign", "Cost"
                "a", "10"
                """, "{\"type\": \"write\", \"path\": \"b.xlsx\", \"sheet\": \"April\"}");
        assertThat(sandbox.rows(read("b.xlsx", "\"sheet\": \"April\", \"skip\": 1", """
                {"type": "compute", "fields": {"Cost": "meta['title_lines'][0]"}}""")))
                .isEqualTo("Campaign, Cost\n\"a\", \"Report, April\"\n");
        assertThat(rowsAfterFix(read("b.xlsx", "\"sheet\": \"March\"", "{\"type\": \"head\", \"rows\": 9}"), 0))
                .contains("\"a\", \"10\"");
    }

    @Test
    void unsetsALayoutThatTheFilesNoLongerShare() {
        sandbox.file("n/1.csv", "Campaign,Cost\na,10\n").file("n/2.csv", "Report\nCampaign,Cost\nb,5\nc,1\n");
        assertThat(rowsAfterFix(read("n", "\"delimiter\": \",\", \"skip\": 0, \"columns\": [\"Cost\"]", SUM), 0))
                .isEqualTo("Cost\n16\n");
    }
}
