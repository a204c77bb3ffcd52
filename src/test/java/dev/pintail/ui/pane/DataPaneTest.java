package dev.pintail.ui.pane;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pintail.ui.shell.WindowTest;
import java.util.List;
import javafx.scene.chart.XYChart;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DataPaneTest extends WindowTest {
    private static final String NUMBERS =
            "{\"id\": \"n\", \"type\": \"convertnumbers\", \"fields\": [\"Cost\"], \"errors\": \"ignore\"}";

    @BeforeEach
    void layOut() {
        sandbox.file("a.csv", "Shop,Cost\na,\"1,200\"\nb,7\nc,oops\na,5\n")
                .file("owners.csv", "Shop,Owner\na,North\na,South\nz,West\n");
    }

    @Test
    void eachCountShowsItsRows() {
        open(afterReading("a.csv", NUMBERS + ", {\"id\": \"s\", \"type\": \"select\", \"where\": \"{Cost} > 6\"}"));
        expectText("#difference", "4 rows in|4 rows out|2 cells changed|1 cell became empty|1 column retyped");
        hit("#count-changed");
        expectRows("after", "a|1200", "c|null");
        expectRows("before", "a|1,200", "c|oops");
        clickOn(cell("after", 0, 1));
        assertThat(onFx(() -> grid("after").getAccessibleText())).isEqualTo("Row 1, Cost: '1200', was '1,200'");
        hit("#count-emptied");
        expectRows("after", "c|null");

        select("s");
        hit("#count-removed");
        expectRows("before", "c|null", "a|5");
        hit("#count-in");
        expectRows("after", "a|1200", "b|7", "null|null", "null|null");
    }

    @Test
    void aJoinThatDoublesAPinnedSumIsSeenOnItsWire() {
        open(
                "{\"id\": \"owners\", \"type\": \"read\", \"path\": \"owners.csv\"}, "
                        + afterReading(
                                "a.csv",
                                NUMBERS
                                        + ", {\"id\": \"j\", \"type\": \"join\", \"right\": \"owners\", \"keys\": [\"Shop\"], \"multiple\": true}"));
        menu(cell("after", -1, 1), "Pin its sum to the wires");
        expectText("#tally-n", "4|Σ 1,212");
        expectText("#tally-j", "6|≠ 2,417");

        select("j");
        expectText("#difference", "2 rows added", "2 left matched|2 left unmatched|2 right matched|1 right unmatched");
        hit("#count-right-unmatched");
        expectRows("before", "z|West");
        hit("#count-left-unmatched");
        expectRows("before", "b|7", "c|null");
    }

    @Test
    void aGroupShowsItsRowsAndACellItsLines() {
        open(afterReading("a.csv", NUMBERS));
        menu(cell("after", -1, 0), "Group by it");
        expectRows("after", "a|1205", "b|7", "c|null");
        clickOn(cell("after", 0, 1));
        expectRows("before", "a|1200", "a|5");
        menu(cell("after", 0, 1), "Trace this cell");
        expectText("#trace", "Read a.csv|2 rows: a.csv, lines 2, 5.", "1,200", "1205");
    }

    @Test
    void profilesAndChartsCoverAllRows() {
        sandbox.lines(
                "big.csv", "Shop,Cost", 30_000, i -> (i < 29_000 ? "a" : "B-7") + "," + (i == 29_999 ? "oops" : "2"));
        open(afterReading("big.csv", NUMBERS));
        menu(cell("after", -1, 1), "Show its profile");
        expectText("#profile", "Valid|29,999|Empty|0|Failed|1", "Sum|59,998");
        push(KeyCode.SHORTCUT, KeyCode.DIGIT2).push(KeyCode.UP);
        expectText("#profile", "Values|a|29,000|B-7|1,000", "Top patterns|a|29,000|A-9|1,000");

        clickOn("#tab-chart");
        eventually(() -> assertThat(plotted()).containsExactly("a=58000.0", "B-7=1998.0"));
        expectText("#chart-caption", "Sum of Cost by Shop, over all rows");
        pick("#chart-shape", "Line");
        eventually(() -> assertThat(plotted()).containsExactly("B-7=1998.0", "a=58000.0"));
        pick("#chart-shape", "Scatter");
        pick("#chart-x", "Cost");
        expectText("#chart-caption", "only the first 2,000 of 29,999");
    }

    private List<String> plotted() {
        return this.<XYChart<?, ?>>node("#chart .chart").getData().get(0).getData().stream()
                .map(point -> point.getXValue() + "=" + point.getYValue())
                .toList();
    }

    @Test
    void aSuggestionIsTriedBeforeItIsAdded() {
        open(afterReading("ads.csv", ""));
        clickOn("#tab-suggestions");
        hit("Trim the spaces in 'Campaign'");
        expectRows("trial-after", "Brand_DE|3");
        expectText("#effect", "1 cell changed");
        assertThat(onFx(() -> designer.project().project().ids())).containsExactly("in");
        clickOn("#accept-suggestion").clickOn("#tab-data");
        expectRows("after", "Brand_DE|3", "Generic|12", "BRAND_de|4");
    }

    @Test
    void theGridSortsFindsResizesCopiesAndOpensCells() {
        sandbox.file("g.csv", "Name,Data\nb,\"{\"\"tags\"\": [7]}\"\n=c,\na,x\n");
        open(afterReading("g.csv", ""));
        doubleClickOn(cell("after", 0, 1));
        expectText("#cell-viewer", "tags: 1 item", "0: 7");
        push(KeyCode.ESCAPE);

        clickOn(cell("after", -1, 0));
        expectRows("after", "=c|", "a|x", "b|{\"tags\": [7]}");
        clickOn(cell("after", 0, 0))
                .push(KeyCode.SHIFT, KeyCode.DOWN)
                .push(KeyCode.SHIFT, KeyCode.RIGHT)
                .push(KeyCode.SHORTCUT, KeyCode.C);
        eventually(() -> assertThat(Clipboard.getSystemClipboard().getString()).isEqualTo("Name\tData\n'=c\t\na\tx"));

        double width = onFx(() -> grid("after").columns.width(0));
        drag(cell("after", -1, 0).add(width / 2, 0)).dropBy(60, 0);
        assertThat(onFx(() -> grid("after").columns.width(0))).isCloseTo(width + 60, within(2.0));

        push(KeyCode.SHORTCUT, KeyCode.F).write("TAG");
        expectRows("after", "b|{\"tags\": [7]}");
        assertThat(onFx(() -> designer.project().changedProperty().get())).isFalse();
    }

    @Test
    void menusMakeStepsAndARenameReachesLaterOnes() {
        open(
                afterReading(
                        "a.csv",
                        NUMBERS
                                + ", {\"id\": \"x\", \"type\": \"addfieldx\", \"field\": \"Twice\", \"expression\": \"{Cost} * 2\"}"));
        menu(cell("after", 1, 1), "Exclude rows with '7'");
        expectRows("after", "a|1200", "c|null", "a|5");
        menu(cell("after", 0, 0), "Keep rows with 'a'");
        expectRows("after", "a|1200", "a|5");
        menu(cell("after", -1, 1), "Sort ascending");
        expectRows("after", "a|5", "a|1200");
        menu(cell("after", -1, 0), "Remove");
        expectRows("after", "5", "1200");
        menu(cell("after", -1, 0), "Rename…");
        write("Spend").push(KeyCode.ENTER);
        command("go to x");
        expectRows("after", "5|10", "1200|2400");
        assertThat(onFx(() -> designer.project().document().text())).contains("{Spend} * 2");
    }

    @Test
    void aHeaderPutsItsColumnIntoTheExpressionBeingTyped() {
        open(afterReading("a.csv", "{\"type\": \"convertx\", \"field\": \"Shop\", \"expression\": \"{Shop}\"}"));
        clickOn("#option-expression").push(KeyCode.END).write(" + ");
        clickOn(cell("before", -1, 1)).write("[0]");
        expectRows("after", "a1|1,200", "b7|7", "co|oops", "a5|5");
    }
}
