package dev.pintail.ui.shell;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.ui.editor.CodeView;
import java.nio.file.Path;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.controlsfx.control.StatusBar;
import org.junit.jupiter.api.Test;

class DesignerTest extends WindowTest {
    private static final String TIDY =
            "{\"id\": \"tidy\", \"type\": \"convertx\", \"field\": \"Campaign\", \"expression\": \"{Campaign}\"}";

    @Test
    void buildsAPipelineByHandThenSavesReopensAndRunsIt() {
        clickOn("Start with an empty canvas");
        dropFile(sandbox.path("ads.csv"), onCanvas(120, 80));
        expectRows("after", " Brand_DE |3", "Generic|12", "BRAND_de|4");

        eventually(() -> assertThat(node("#step-numbers").getAccessibleText()).startsWith("Convert Clicks to numbers"));
        dragFromPalette("change a", onCanvas(370, 200));
        expectState("convertx", "unfinished", true);
        wire("numbers", "main", "convertx");
        pick("#option-field", "Campaign");
        clickOn("#option-expression").write("{Campaign}.strip()");
        expectRows("after", "Brand_DE|3", "Generic|12", "BRAND_de|4");
        write(".lower()");
        expectRows("after", "brand_de|3", "generic|12", "brand_de|4");
        expectRows("before", " Brand_DE |3", "Generic|12", "BRAND_de|4");
        assertThat(onFx(() -> this.<CodeView>node("#option-expression").getStyleOfChar(1)))
                .containsExactly("column");

        dragFromPalette("write", onCanvas(620, 200));
        wire("convertx", "main", "write");
        clickOn("#option-path").write(sandbox.path("out.csv").toString());
        dialogs.file = sandbox.path("mine.pintail");
        clickOn("#save");
        assertThat(sandbox.read("mine.pintail")).contains("\"expression\": \"{Campaign}.strip().lower()\"");

        push(KeyCode.SHORTCUT, KeyCode.N);
        eventually(() -> assertThat(lookup(".step").queryAll()).isEmpty());
        push(KeyCode.SHORTCUT, KeyCode.O);
        select("convertx");
        expectRows("after", "brand_de|3", "generic|12", "brand_de|4");
        assertThat(sandbox.path("out.csv")).doesNotExist();
        clickOn("#runButton");
        eventually(() -> assertThat(this.<StatusBar>node("#activity").getText()).contains("Wrote 3 rows"));
        assertThat(sandbox.read("out.csv")).isEqualTo("Campaign,Clicks\nbrand_de,3\ngeneric,12\nbrand_de,4\n");
    }

    @Test
    void aRunOfTypingUndoesAsOneAndSoDoesAMove() {
        open(afterReading("ads.csv", TIDY));
        Point2D before = onFx(() -> node("#step-tidy").localToScreen(0, 0));
        drag("#step-tidy .card").dropBy(40, 100);
        clickOn("#option-expression").push(KeyCode.END).write("[1:3]");
        expectRows("after", "Br|3", "en|12", "RA|4");
        push(KeyCode.SHORTCUT, KeyCode.Z);
        expectRows("after", " Brand_DE |3", "Generic|12", "BRAND_de|4");
        assertThat(onFx(() -> this.<CodeView>node("#option-expression").getText()))
                .isEqualTo("{Campaign}");
        assertThat(onFx(() -> node("#step-tidy").localToScreen(0, 0))).isNotEqualTo(before);
        clickOn("#undoButton");
        assertThat(onFx(() -> node("#step-tidy").localToScreen(0, 0))).isEqualTo(before);
        clickOn("#redoButton").clickOn("#redoButton");
        expectRows("after", "Br|3", "en|12", "RA|4");
    }

    @Test
    void aWrongStepIsMarkedAndTheRestKeepsWorking() {
        open(afterReading("ads.csv", """
                {"id": "odd", "type": "teleport"}, {"id": "later", "type": "cut", "fields": ["Clicks"]},
                {"id": "numbers", "type": "convertnumbers", "input": "in", "fields": ["Campaign", "Clicks"]}"""));
        expectState("odd", "error", true);
        expectState("later", "waiting", true);
        expectState("numbers", "error", true);
        expectState("in", "error", false);
        select("numbers");
        expectRows("after", "null|3", "null|12", "null|4");
        eventually(() -> assertThat(this.<Label>node("#form .problem").getText())
                .contains("' Brand_DE ' is not a number (ads.csv, line 2)"));
        clickOn("#option-fields .chip");
        expectState("numbers", "error", false);
    }

    @Test
    void aMisspeltColumnIsUnderlined() {
        open(afterReading("ads.csv", TIDY));
        clickOn("#option-expression").push(KeyCode.END).write(" + {Clikcs}");
        eventually(() -> assertThat(this.<CodeView>node("#option-expression").getStyleOfChar(15))
                .contains("error-mark"));
        assertThat(onFx(() -> this.<CodeView>node("#option-expression").getStyleOfChar(2)))
                .doesNotContain("error-mark");
    }

    @Test
    void anAmbiguityIsAskedOnceAndTheAnswerStored() {
        sandbox.file("a.csv", "k;v\na;1.234\n");
        open(afterReading("a.csv", "{\"type\": \"convertnumbers\", \"fields\": [\"v\"]}"));
        settle();
        clickOn(from(this.<Node>node("#form")).lookup("1.234,5").<Node>query());
        expectRows("after", "a|1234");
        assertThat(onFx(() -> designer.project().document().text())).contains("\"decimal\": \",\"");
    }

    @Test
    void bothGridsScrollTogetherThroughAllRows() {
        sandbox.lines("big.csv", "Campaign,Clicks", 200_000, i -> "Name" + i + "," + i);
        open(afterReading("big.csv", TIDY.replace("{Campaign}", "{Campaign}.upper()")));
        settle();
        clickOn("#after .grid").push(KeyCode.END);
        eventually(() -> assertThat(drawn("after")).endsWith("NAME199999|199999"));
        eventually(() -> assertThat(drawn("before")).endsWith("Name199999|199999"));
        clickOn("SQL");
        eventually(
                () -> assertThat(this.<CodeView>node("#sql").getText()).contains("-- tidy: Change a column", "upper("));
    }

    @Test
    void aProjectThatIsOpenedBeforeTheFirstFrameFindsItsCanvas() {
        Path file = sandbox.project(afterReading("ads.csv", TIDY)).file();
        Node focused = onFx(() -> {
            closeWindow();
            openWindow();
            window.open(file);
            return stage.getScene().getFocusOwner();
        });
        assertThat(focused).isSameAs(node("#canvas"));
        expectRows("after", " Brand_DE |3", "Generic|12", "BRAND_de|4");
    }

    @Test
    void formsSetListsEntriesAndFurtherInputs() {
        sandbox.file("owners.csv", "Campaign,Owner\nGeneric,Ann\n");
        open("{\"id\": \"owners\", \"type\": \"read\", \"path\": \"owners.csv\"}, "
                + afterReading("ads.csv", "{\"id\": \"j\", \"type\": \"join\"}"));
        wire("owners", "main", "j");
        pick("#option-keys .combo-box", "Campaign");
        expectRows("after", " Brand_DE |3|null", "Generic|12|Ann", "BRAND_de|4|null");

        clickOn("#palette-search").write("group by").push(KeyCode.ENTER);
        pick("#option-keys .combo-box", "Owner");
        clickOn("#option-rules-field").write("Rows");
        pick("#option-rules-function", "count");
        expectRows("after", "Ann|1", "null|2");
    }

    @Test
    void wiresAreMadeRefusedAndRemovedOnTheCanvas() {
        open(
                afterReading(
                        "ads.csv",
                        "{\"id\": \"s\", \"type\": \"select\", \"where\": \"{Clicks} == '3'\"}, {\"id\": \"c\", \"type\": \"cut\", \"fields\": [\"Clicks\"]}"));
        wire("s", "rest", "c");
        expectRows("after", "12", "4");
        wire("c", "main", "s");
        expectText("#notices", "loop");
        select("s");
        push(KeyCode.DELETE);
        expectState("c", "error", true);
        wire("in", "main", "c");
        expectRows("after", "3", "12", "4");
    }

    @Test
    void aRunIsCancelledAndChangesNothing() {
        sandbox.lines("big.csv", "k,v", 200_000, i -> "a," + i).file("out.csv", "old");
        open(afterReading("big.csv", """
                {"type": "cut", "fields": ["k", "v"]}, {"type": "join", "right": "in", "keys": ["k"], "multiple": true},
                {"type": "aggregate", "rules": [{"field": "v_right", "function": "max"}], "as_text": true}, {"type": "write", "path": "out.csv"}"""));
        clickOn("#runButton");
        eventually(() -> assertThat(this.<StatusBar>node("#activity").getText()).startsWith("Writing out.csv"));
        assertThat(onFx(() -> this.<StatusBar>node("#activity").getProgress())).isNotZero();
        clickOn("#cancelButton");
        eventually(() -> assertThat(this.<StatusBar>node("#activity").getText()).startsWith("Cancelled"));
        assertThat(sandbox.read("out.csv")).isEqualTo("old");
    }

    @Test
    void unsavedWorkIsNotLeftWithoutAsking() {
        open(afterReading("ads.csv", TIDY));
        clickOn("#option-expression").push(KeyCode.END).write("[0]");
        dialogs.answer = Dialogs.Answer.CANCEL;
        push(KeyCode.SHORTCUT, KeyCode.N);
        assertThat(lookup(".step").queryAll()).hasSize(2);
        dialogs.answer = Dialogs.Answer.SAVE;
        push(KeyCode.SHORTCUT, KeyCode.N);
        eventually(() -> assertThat(lookup(".step").queryAll()).isEmpty());
        assertThat(sandbox.read("test.pintail")).contains("{Campaign}[0]");
    }
}
