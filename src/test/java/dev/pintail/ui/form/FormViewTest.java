package dev.pintail.ui.form;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.step.Tables;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.shell.WindowTest;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** What a form shows, and what it says. */
class FormViewTest extends WindowTest {

    private void openSteps(String steps) {
        open(Sandbox.afterReading("ads.csv", Tables.json(steps)));
        settle();
    }

    private Object stored(String step, String option) {
        return designer.project().project().step(step).orElseThrow().options().get(option);
    }

    @Test
    void aNewStepPromptsAndNoControlMovesWhenAnErrorAppears() {
        openSteps("{'id': 's', 'type': 'splitfield'}");
        expectText("#form .problem.note", "Fill in “Column” and “Split at”");
        expectState("s", "error", false);
        Point2D place = point("#form .fold-toggle").query();
        pick("#option-field", "Campaign");
        clickOn("#option-newfields").write("a");
        clickOn("#option-pattern").write("(");
        expectText("#form .problem.error", "Split at: ");
        expectState("s", "error", true);
        assertThat(point("#form .fold-toggle").query()).isEqualTo(place);
    }

    @Test
    void aMessageLeadsToTheFoldedOptionThatItNames() {
        openSteps("{'id': 's', 'type': 'convertnumbers', 'fields': ['Campaign']}");
        assertThat(onFx(() -> Controls.firstFocusable(node("#form .fold-body"))))
                .isEmpty();
        clickOn("#runButton").clickOn("#tab-messages");
        expectText("#messages", "Convert Campaign to numbers – ");
        // The list is drawn anew when the run and the preview end.
        settle();
        hit("Go to “When a row fails”");
        eventually(() -> assertThat(node("#option-errors").isFocused()).isTrue());
    }

    @Test
    void anErrorOfARunLeavesTheMessagesOnceItIsMended() {
        openSteps("{'id': 's', 'type': 'cut', 'fields': ['Clikcs']}, {'type': 'write', 'path': 'out.csv'}");
        clickOn("#runButton").clickOn("#tab-messages");
        eventually(() ->
                assertThat(designer.run().outcomeProperty().get().failed()).isTrue());
        hit("#messages .fix");
        eventually(() -> assertThat(stored("s", "fields")).isEqualTo(List.of("Clicks")));
        eventually(() -> assertThat(this.<ListView<Diagnostic>>node("#messages").getItems())
                .noneMatch(found -> found.severity().isError()));
    }

    @Test
    void editingARenameOffersToUpdateLaterSteps() {
        openSteps("""
                {'id': 'r', 'type': 'rename', 'names': {'Clicks': 'Hit'}},
                {'id': 'f', 'type': 'select', 'where': 'len({Hit}) > 1'}, {'id': 'c', 'type': 'cut', 'fields': ['Hit']}""");
        clickOn("#option-names .map-value .text-field").push(KeyCode.END).write("s");
        select("f");
        select("r");
        expectText("#rename-offer", "'Hit' is now 'Hits'", "Update 2 later steps");
        clickOn("#update-later-steps");
        select("c");
        expectRows("after", "12");
    }

    @Test
    void aFolderIsChosenForAReadStep() {
        sandbox.file("months/1.csv", "a,b\nx,1\n").file("months/2.csv", "a,b\ny,2\n");
        open(Tables.json("{'id': 's', 'type': 'read'}"));
        dialogs.file = sandbox.path("months");
        hit(".choose-folder");
        expectRows("after", "x|1", "y|2");
    }

    @Test
    void anErrorOfARunLeavesTheMessagesOnceItsFileIsMended() {
        sandbox.file("ads.csv", "Campaign,Clicks\na,1\nb,many\n");
        openSteps("{'id': 's', 'type': 'convertnumbers', 'fields': ['Clicks']}, {'type': 'write', 'path': 'out.csv'}");
        clickOn("#runButton").clickOn("#tab-messages");
        eventually(() ->
                assertThat(designer.run().outcomeProperty().get().failed()).isTrue());
        sandbox.file("ads.csv", "Campaign,Clicks\na,1\nb,2\n");
        eventually(() -> assertThat(this.<ListView<Diagnostic>>node("#messages").getItems())
                .noneMatch(found -> found.severity().isError()));
    }

    @Test
    void aColumnThatIsStillTextIsConvertedByAButton() {
        openSteps("{'id': 's', 'type': 'select', 'where': '=[Clicks]>10'}");
        hit("#form .fix");
        select("s");
        expectRows("after", "Generic|12");
    }
}
