package dev.pintail.plan.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When each rule fires on a real project, and when it does not. {@link RewritesTest} shows that results stay the same. */
class OptimizerTest {
    private static final String TIDY =
            "{'type': 'addfieldx', 'field': 'tidy', 'expression': 're.sub(`[aeiou]+`, `-`, {%s}.strip().lower())'}, ";
    private static final String COUNT =
            "{'type': 'aggregate', 'keys': ['%s'], 'rules': [{'field': 'rows', 'function': 'count'}]}, ";
    private static final String PIVOT =
            "{'type': 'recast', 'keys': ['name'], 'variable_field': '%s', 'value_field': 'id', 'function': 'count'}, ";
    private static final String JOIN = "{'type': 'join', 'right': 'keys', 'keys': ['digit'], 'how': '%s'}, ";
    private static final String SORT = "{'type': 'sort', 'by': [{'field': 'name'}]}, ";

    @TempDir
    static Path folder;

    private static Workspace workspace;

    @BeforeAll
    static void writeData() {
        workspace = new Workspace();
        IntFunction<String> line = i -> "row " + i + ",Name " + i % 211 + ",d" + i % 10 + ",p" + i % 2 + "," + i % 77
                + "," + "padding".repeat(12);
        new Sandbox(folder)
                .lines("large.csv", "id,name,digit,parity,n,pad", 90_000, line)
                .lines("small.csv", "id,name,digit,parity,n,pad", 100, line)
                .lines("keys.csv", "digit,label", 10, i -> "d" + i + ",label " + i);
    }

    @AfterAll
    static void close() {
        workspace.close();
    }

    private static Optimizer.Result optimize(String file, String steps, String output, List<Rule> rules) {
        String all = "{'id': 'keys', 'type': 'read', 'path': 'keys.csv'}, {'id': 'rows', 'type': 'read', 'path': '"
                + file + ".csv'}, " + steps + "{'type': 'write', 'path': '" + output + "'}";
        ProjectDocument document =
                new Sandbox(folder).project(all.replace('\'', '"').replace('`', '\''));
        QueryRunner queries = workspace.queries(Workspace.runCache(), new TaskMonitor(), QueryRunner.Sampling.GUESS);
        ProjectPlanner planner = new ProjectPlanner(document, queries);
        planner.requireValid();
        return new Optimizer(queries::rows, rules).optimize(planner.job(), true);
    }

    private static List<Rule> fired(String file, String steps) {
        return optimize(file, steps, "o.csv", Optimizer.RULES).fired();
    }

    @Test
    void preAggregatesOnlyByColumnsThatRepeat() {
        String count = COUNT.formatted("tidy");
        assertThat(fired("large", TIDY.formatted("name") + count)).contains(PreAggregateBySourceColumns.RULE);
        assertThat(fired("large", TIDY.formatted("id") + count)).doesNotContain(PreAggregateBySourceColumns.RULE);
        assertThat(fired("large", COUNT.formatted("name"))).doesNotContain(PreAggregateBySourceColumns.RULE);
    }

    @Test
    void encodesOnlyLongKeysThatRepeatBesideOtherKeys() {
        assertThat(fired("large", COUNT.formatted("pad', 'digit"))).contains(EncodeGroupKeys.RULE);
        assertThat(fired("large", COUNT.formatted("name', 'digit"))).doesNotContain(EncodeGroupKeys.RULE);
        assertThat(fired("large", COUNT.formatted("pad"))).doesNotContain(EncodeGroupKeys.RULE);
        assertThat(fired("small", COUNT.formatted("pad', 'digit"))).isEmpty();
    }

    @Test
    void pivotsLastOnlyIntoManyColumns() {
        assertThat(fired("small", PIVOT.formatted("digit"))).containsExactly(PivotAfterAggregation.RULE);
        assertThat(fired("small", PIVOT.formatted("parity"))).isEmpty();
    }

    @Test
    void memoizesOnlyCostlyExpressionsOnLargeFiles() {
        assertThat(fired("large", TIDY.formatted("name"))).containsExactly(MemoizeExpressions.RULE);
        assertThat(fired("small", TIDY.formatted("name"))).isEmpty();
        assertThat(fired("large", "")).isEmpty();
    }

    @Test
    void memoizesWhatTheInterpreterIsGiven() {
        String step = "{'type': 'addfieldx', 'field': 'x', 'expression': '{name}%s.expandtabs()'}, ";
        assertThat(fired("large", step.formatted(".title()"))).containsExactly(MemoizeExpressions.RULE);
        assertThat(fired("large", step.formatted(""))).isEmpty();
    }

    @Test
    void looksUpOnlyWhereALargeFileKeepsItsOrder() {
        assertThat(fired("large", JOIN.formatted("left"))).containsExactly(ReplaceJoinWithLookup.RULE);
        assertThat(fired("large", JOIN.formatted("outer"))).doesNotContain(ReplaceJoinWithLookup.RULE);
        assertThat(fired("small", JOIN.formatted("left"))).isEmpty();
    }

    @Test
    void looksUpBelowAnAggregateOnlyInALargeTable() {
        String large =
                "{'type': 'join', 'input': 'keys', 'right': 'rows', 'left_keys': ['label'], 'right_keys': ['id']}, ";
        assertThat(fired("large", large + COUNT.formatted("name"))).contains(ReplaceJoinWithLookup.RULE);
        assertThat(fired("large", JOIN.formatted("left") + COUNT.formatted("label")))
                .doesNotContain(ReplaceJoinWithLookup.RULE);
    }

    @Test
    void sortsFirstOnlyForLargeDelimitedText() {
        assertThat(fired("large", COUNT.formatted("name"))).containsExactly(SortBeforeFormatting.RULE);
        assertThat(fired("large", SORT)).as("whose lines are sorted instead").isEmpty();
        assertThat(fired("small", SORT)).isEmpty();
        assertThat(optimize("large", SORT, "o.parquet", Optimizer.RULES).fired())
                .isEmpty();
    }

    @Test
    void appliesOnlyTheRulesThatItIsGiven() {
        assertThat(optimize("large", SORT, "o.csv", List.of(MemoizeExpressions.RULE))
                        .fired())
                .isEmpty();
    }

    private static ScanPlanner scanPlan(String steps, String output) {
        return ScanPlanner.of(optimize("large", steps, output, List.of()).job(), true);
    }

    @Test
    void scansOnAllThreadsOnlyWhereTheOrderIsKeptOrNotNeeded() {
        assertThat(scanPlan("", "o.csv").sinks()).hasSize(1);
        assertThat(scanPlan(SORT, "o.parquet").sinks()).isEmpty();
        assertThat(scanPlan(SORT, "o.parquet").scans()).hasSize(1);
        assertThat(scanPlan("", "o.parquet").scans()).isEmpty();
    }

    @Test
    void pushesIntoTheScanOnlyFunctionsOfItsCells() {
        String convert = "{'type': 'convertnumbers', 'fields': ['n']}, ";
        String computed = "{'type': 'addfieldx', 'field': 'n', 'expression': '{id}[4:]'}, ";
        assertThat(scanPlan(convert, "o.csv").scans().values()).singleElement().matches(extras -> !extras.isEmpty());
        assertThat(scanPlan(computed + convert, "o.csv").scans().values())
                .singleElement()
                .matches(List::isEmpty);
    }

    @Test
    void findsBestRowsFirstOnlyForOneRowOfManyKeysInALargeFile() {
        String distinct = "{'type': 'distinct', 'keys': ['id']%s}, ";
        String top = "{'type': 'top', 'keys': ['id'], 'by': [{'field': 'name'}], 'rows': %d}, ";
        assertThat(fired("large", distinct.formatted(""))).containsExactly(FindBestRowsFirst.RULE);
        assertThat(fired("large", SORT + distinct.formatted(", 'keep': 'last'")))
                .contains(FindBestRowsFirst.RULE);
        assertThat(fired("large", top.formatted(1))).containsExactly(FindBestRowsFirst.RULE);
        assertThat(fired("large", top.formatted(2))).doesNotContain(FindBestRowsFirst.RULE);
        assertThat(fired("large", distinct.formatted(", 'count': 'seen'"))).doesNotContain(FindBestRowsFirst.RULE);
        assertThat(fired("large", "{'type': 'distinct', 'keys': ['name']}, ")).isEmpty();
        assertThat(fired("small", distinct.formatted(""))).isEmpty();
    }

    @Test
    void sortsLinesOnlyOfALargeFileAndNotAfterARestart() {
        assertThat(scanPlan(SORT, "o.csv").sinks().values())
                .singleElement()
                .matches(sink -> sink.order().size() == 1);
        assertThat(ScanPlanner.of(optimize("large", SORT, "o.csv", List.of()).job(), false)
                        .sinks())
                .isEmpty();
        assertThat(ScanPlanner.of(optimize("small", SORT, "o.csv", List.of()).job(), true)
                        .sinks())
                .isEmpty();
    }

    @Test
    void computesWindowsFirstOnlyOnTheWayFromALargeFileToText() {
        String previous =
                "{'type': 'window', 'function': 'previous', 'source': 'id', 'field': 'before', 'keys': ['name']}, ";
        assertThat(fired("large", previous)).containsExactly(ComputeWindowsFirst.RULE);
        assertThat(fired("large", JOIN.formatted("left") + previous))
                .containsExactly(ReplaceJoinWithLookup.RULE, ComputeWindowsFirst.RULE);
        assertThat(fired("small", previous)).isEmpty();
        assertThat(fired("large", previous + COUNT.formatted("before"))).doesNotContain(ComputeWindowsFirst.RULE);
        String multiplied = "{'type': 'addfieldx', 'field': 'parts', 'expression': '{name}.split()'}, "
                + "{'type': 'unpacklist', 'field': 'parts'}, ";
        assertThat(fired("large", previous + multiplied)).doesNotContain(ComputeWindowsFirst.RULE);
        assertThat(optimize("large", previous, "o.parquet", Optimizer.RULES).fired())
                .isEmpty();
    }

    @Test
    void rescansOnlyALargeFileForAFewBranches() {
        String branch = "{'type': 'write', 'input': 'rows', 'path': '%s.csv'}, ";
        String last = "{'type': 'cutout', 'input': 'rows', 'fields': ['pad']}, ";
        assertThat(fired("large", branch.formatted("a") + last)).containsExactly(RescanSharedFiles.RULE);
        assertThat(fired("small", branch.formatted("a") + last)).isEmpty();
        assertThat(fired("large", branch.formatted("a") + branch.formatted("b") + branch.formatted("c") + last))
                .isEmpty();
    }
}
