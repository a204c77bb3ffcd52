package dev.pintail.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.ui.shell.WindowTest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** The designer stores what it finds in a file, and offers the fix when the next one differs. */
class StoredDetectionsTest extends WindowTest {
    private static final String MARCH = "Spend report\nMarch\nCampaign;Cost;Device\na;10;x\nb;5;y\nTotal;15;\n";
    private static final String BUILT_ON_MARCH = """
            {"id": "in", "type": "read", "path": "spend.csv", "delimiter": ";", "skip": 2, "columns": ["Campaign", "Cost"]},
            {"id": "cut", "type": "cut", "fields": ["Campaign", "Cost"]},
            {"id": "out", "type": "write", "path": "out.csv"}""";

    private Map<String, Object> options(String step) {
        return designer.project().project().step(step).map(Step::options).orElse(Map.of());
    }

    private void expectOption(String step, String option, Object value) {
        eventually(() -> assertThat(options(step).get(option)).isEqualTo(value));
    }

    private void fix(String within, String label) {
        settle();
        Callable<Optional<Node>> button = () -> lookup(within + " .fix")
                .match((Node node) -> ((Button) node).getText().equals(label)
                        && node.getParent().isVisible())
                .tryQuery();
        expectText(within, label);
        clickOn(onFx(button).orElseThrow());
    }

    @Test
    void storesADroppedFilesLayoutAndUsedColumnsWithoutFurtherUndoSteps() {
        sandbox.file("spend.csv", MARCH);
        open(Sandbox.afterReading("ads.csv", ""));
        Project before = onFx(() -> designer.project().project());
        dropFile(sandbox.path("spend.csv"), onCanvas(300, 200));
        expectOption("spend", "columns", List.of("Cost"));
        settle();
        assertThat(onFx(() -> options("spend")))
                .isEqualTo(Map.of("path", "spend.csv", "delimiter", ";", "skip", 2L, "columns", List.of("Cost")));
        assertThat(onFx(() -> options("in"))).containsOnlyKeys("path");
        assertThat(onFx(() -> designer.project().selectedStep().orElseThrow().id()))
                .isEqualTo("numbers");
        Project after = onFx(() -> designer.project().project());

        select("spend");
        push(KeyCode.SHORTCUT, KeyCode.Z);
        settle();
        push(KeyCode.SHORTCUT, KeyCode.Z);
        settle();
        assertThat(onFx(() -> designer.project().project())).isEqualTo(before);
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.Z);
        settle();
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.Z);
        settle();
        assertThat(onFx(() -> designer.project().project())).isEqualTo(after);
    }

    @Test
    void leavesAnOpenedProjectAloneAndFollowsItsColumnsFromTheFirstEdit() {
        sandbox.file("spend.csv", MARCH);
        open(Sandbox.afterReading("spend.csv", """
                {"id": "cut", "type": "cutout", "fields": ["Device"]}, {"id": "sort", "type": "sort", "by": [{"field": "Campaign"}]},
                {"id": "out", "type": "write", "path": "out.csv"}"""));
        select("in");
        select("cut");
        assertThat(onFx(() -> designer.project().changedProperty().get())).isFalse();
        push(KeyCode.DELETE);
        expectOption("in", "columns", List.of("Campaign", "Cost", "Device"));
        select("out");
        push(KeyCode.DELETE);
        expectOption("in", "columns", List.of("Campaign"));
    }

    @Test
    void detectsAfreshForAnotherFileAndAsksAboutTheColumnsThatStepsName() {
        sandbox.file("spend.csv", MARCH).file("april.csv", "Campaign,Amount spent\nc,90\n");
        open(BUILT_ON_MARCH);
        select("in");
        clickOn("#option-path").push(KeyCode.SHORTCUT, KeyCode.A).write("april.csv");
        expectText("#form", "'april.csv' has 'Amount spent' and no 'Cost'. Treat them as the same?");
        expectOption("in", "columns", List.of("Campaign", "Cost"));
        fix("#form", "'Amount spent' is 'Cost'");
        expectRows("after", "c|90");
        expectOption("in", "skip", 0L);
        eventually(() ->
                assertThat(this.<TextField>node("#option-delimiter").getText()).isEqualTo(","));
    }

    @Test
    void storesAConversionsMarkAndDetectsItAfreshForOtherColumns() {
        sandbox.file("mixed.csv", "Shop;Euros;Dollars\na;1,50;2.5\nb;3,25;4.5\n");
        open(Sandbox.afterReading("mixed.csv", ""));
        select("in");
        clickOn("#palette-search").write("convertnumbers").push(KeyCode.ENTER);
        settle();
        pick("#option-fields .combo-box", "Euros");
        expectOption("convertnumbers", "decimal", ",");
        expectOption("convertnumbers", "places", null);
        pick("#option-fields .combo-box", "Dollars");
        expectRows("after", "a|1.50|2.5", "b|3.25|4.5");
        settle();
        expectOption("convertnumbers", "decimal", null);
    }

    @Test
    void storesPlacesOnceATableIsWritten() {
        sandbox.file("spend.csv", "Shop,Cost\na,1.50\nb,3.25\n");
        open(Sandbox.afterReading("spend.csv", """
                {"id": "numbers", "type": "convertnumbers", "fields": ["Cost"]}"""));
        settle();
        clickOn("#palette-search").write("writedb").push(KeyCode.ENTER);
        expectOption("numbers", "places", 2L);
    }

    @Test
    void offersTheFixesOfAFailedRunOneAfterAnother() {
        sandbox.file("spend.csv", "Spend report\nApril\nAd campaign;Amount spent\nc;90\n");
        open(BUILT_ON_MARCH);
        push(KeyCode.F5);
        eventually(() ->
                assertThat(designer.run().outcomeProperty().get().failed()).isTrue());
        push(KeyCode.SHORTCUT, KeyCode.DIGIT7);
        fix("#messages", "'Ad campaign' is 'Campaign'");
        expectOption("in", "same_as", Map.of("Ad campaign", "Campaign"));
        fix("#messages", "'Cost' may be absent");
        expectOption("in", "optional", List.of("Cost"));
        eventually(() -> assertThat(this.<ListView<Diagnostic>>node("#messages").getItems())
                .noneMatch(found -> found.severity().isError()));
        push(KeyCode.F5);
        eventually(() -> assertThat(sandbox.path("out.csv")).hasContent("Campaign,Cost\nc,\n"));
    }

    @Test
    void offersTheLayoutThatIsFoundNow() {
        sandbox.file("spend.csv", "Spend report\nApril\nDraft\nCampaign,Cost\nc,90\nd,1\n");
        open(BUILT_ON_MARCH);
        select("in");
        fix("#form", "Read it with the delimiter ',' and its header on line 4");
        expectRows("after", "c|90", "d|1");
    }

    @Test
    void showsEachLinesRoleAndSetsTheHeaderByAClick() {
        sandbox.file("spend.csv", "Spend report\n\nCampaign;Cost\nName;Euros\na;10\nb;5\nTotal;15\n");
        open("""
                {"id": "in", "type": "read", "path": "spend.csv", "skip": 2, "header_rows": 1}""");
        select("in");
        expectText(
                "#first-lines",
                "1|title|Spend report",
                "2|blank",
                "3|header|Campaign;Cost",
                "5|data|a;10",
                "7|total|Total;15");
        expectText("#first-lines .legend", "title|header|data|blank|total");
        hit("#line-4");
        expectOption("in", "skip", 3L);
        expectRows("after", "a|10", "b|5");
        expectText("#first-lines", "3|title|Campaign;Cost", "4|header|Name;Euros");
    }

    @Test
    void choosesATableByAClickWhileTheReadAsks() {
        sandbox.file("two.csv", "Campaign,Cost\na,10\nb,5\n\nDevice,Clicks,Reach\nx,1,2\ny,3,4\n");
        open(Sandbox.afterReading("two.csv", ""));
        select("in");
        expectText("#first-lines", "2|table 1|a,10", "6|table 2|x,1,2", "not settled");
        hit("#line-6");
        expectRows("after", "x|1|2", "y|3|4");
        expectText("#first-lines", "2|table 1|a,10", "5|header|Device,Clicks,Reach");
        settle();
        // The line has moved near the first click, so a quick second one would count as a double click.
        sleep(600);
        hit("#line-2");
        expectRows("after", "a|10", "b|5");
    }

    @Test
    void storesAndShowsTheSheetOfAWorkbook() {
        sandbox.rows("k, v\n\"a\", \"x\"\n", """
                {"type": "write", "path": "book.xlsx", "sheet": "Spend"}""");
        open(Sandbox.afterReading("ads.csv", ""));
        dropFile(sandbox.path("book.xlsx"), onCanvas(300, 200));
        expectOption("book", "sheet", "Spend");
        expectText("#first-lines", "1|header|k | v", "2|data|a | x");
    }
}
