package dev.pintail.ui.form;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import dev.pintail.ui.editor.CodeView;
import dev.pintail.ui.shell.WindowTest;
import dev.pintail.workspace.condition.Operator;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ConditionEditorTest extends WindowTest {

    private void openStep(String options) {
        open(Sandbox.afterReading(
                "ads.csv",
                Tables.json("{'type': 'convertnumbers', 'fields': ['Clicks']}, {'id': 's', " + options + "}")));
        select("s");
    }

    @Test
    void aFilterIsPickedAndSwitchedToTextAndBack() {
        openStep("'type': 'select'");
        pick(".condition-column", "Clicks");
        pick(".condition-operator", Operator.GREATER);
        clickOn(".condition-value").write("10");
        expectRows("after", "Generic|12");
        clickOn(".add-comparison");
        interact(() -> lookup(".comparison").nth(1).<Node>query().setId("second"));
        pick("#second .condition-column", "Campaign");
        settle();
        pick("#second .condition-value .arrow-button", "BRAND_de");
        clickOn(".conjunction .or");
        expectRows("after", "Generic|12", "BRAND_de|4");

        clickOn(".to-text");
        assertThat(onFx(() -> this.<CodeView>node("#option-where").getText()))
                .isEqualTo("=OR([Clicks]>10,[Campaign]=\"BRAND_de\")");
        clickOn(".to-pickers");
        eventually(() -> assertThat(lookup(".condition-value").<ComboBox<String>>queryAll())
                .extracting(box -> box.getEditor().getText())
                .containsExactly("10", "BRAND_de"));
    }

    @Test
    void aRuleHasPickersToo() {
        openStep("'type': 'cases', 'field': 'Size', 'rules': [{'value': 'few'}], 'otherwise': 'many'");
        pick(".condition-column", "Clicks");
        pick(".condition-operator", Operator.LESS);
        clickOn(".condition-value").write("5");
        expectRows("after", " Brand_DE |3|few", "Generic|12|many", "BRAND_de|4|few");
    }

    @Test
    void pythonStaysText() {
        openStep("'type': 'select', 'where': '{Clicks} > 3'");
        expectText(".to-pickers", "Clear it");
        expectRows("after", "Generic|12", "BRAND_de|4");
    }

    @Test
    void aDateThatCannotBeReadStaysInItsFieldAndFailsTheStep() {
        sandbox.file("ads.csv", "Day,Clicks\n2026-03-30,1\n2026-04-02,2\n");
        open(
                Sandbox.afterReading(
                        "ads.csv",
                        Tables.json(
                                "{'type': 'convertdates', 'fields': ['Day']}, {'id': 's', 'type': 'select', 'where': '=[Day]>DATE(2026,3,31)'}")));
        select("s");
        expectRows("after", "2026-04-02|2");
        clickOn(".condition-value")
                .push(KeyCode.SHORTCUT, KeyCode.A)
                .write("31/3/26")
                .push(KeyCode.TAB);
        expectText("#form", "a date such as 2026-03-31");
        expectState("s", "error", true);
        assertThat(onFx(() ->
                        this.<TextField>node(".condition-value .text-field").getText()))
                .isEqualTo("31/3/26");
    }

    @Test
    void aPortOfASplitTakesACondition() {
        openStep("'type': 'split', 'outputs': {'big': [{'where': '=[Clicks]>1'}]}");
        clickOn(".condition-value").push(KeyCode.END).write("0");
        expectRows("after", "Generic|12");
    }
}
