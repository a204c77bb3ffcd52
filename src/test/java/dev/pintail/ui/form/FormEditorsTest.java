package dev.pintail.ui.form;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import dev.pintail.step.Tables;
import dev.pintail.ui.shell.WindowTest;
import java.util.Optional;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Test;

/** The editors for what would otherwise need JSON by hand. */
class FormEditorsTest extends WindowTest {
    private void openStep(String options) {
        open(Sandbox.afterReading("ads.csv", Tables.json("{'id': 's', " + options + "}")));
        settle();
    }

    private void expectStored(String option, String json) {
        eventually(() -> assertThat(Json.oneLine(designer.project()
                        .project()
                        .step("s")
                        .orElseThrow()
                        .options()
                        .getOrDefault(option, "unset")))
                .isEqualTo(Tables.json(json)));
    }

    /** By the focus, since the field may lie below the form's edge. */
    private void typeInto(String selector, String text) {
        eventually(() -> node(selector).requestFocus());
        write(text);
    }

    private void press(String selector) {
        interact(() -> this.<ButtonBase>node(selector).fire());
    }

    @Test
    void aConstantTakesItsTypeFromWhatIsTypedOrChosen() {
        openStep("'type': 'addfield', 'field': 'n'");
        typeInto("#option-value", "12");
        expectStored("value", "12");
        pick("#form .inline > .combo-box", "text");
        expectStored("value", "'12'");
        pick("#form .inline > .combo-box", "None");
        expectStored("value", "null");
    }

    @Test
    void aSplitGetsAPortForEachName() {
        openStep("'type': 'split', 'field': 'Campaign'");
        typeInto("#option-outputs .map-key", "generic");
        typeInto("#option-outputs .map-value .text-field", "Generic");
        expectStored("outputs", "{'generic': ['Generic']}");
        eventually(() -> node("#step-s .output-generic"));
    }

    @Test
    void aNestedStepHasItsOwnForm() {
        openStep("'type': 'if', 'condition': 'True', 'then': [{'type': 'head'}]");
        typeInto("#option-then-step-rows", "1");
        expectStored("then", "[{'type': 'head', 'rows': 1}]");
    }

    @Test
    void unmappedValuesAreFilledInPlace() {
        sandbox.file("ads.csv", "Source\ntv\nfb\nfb\n").file("m.csv", "match,value\n");
        openStep("'type': 'map', 'source': 'Source', 'table': 'm.csv'");
        expectText("#row-table .unmapped", "2 × 'fb'|1 × 'tv'");
        typeInto("#row-table .unmapped .text-field", "Meta\n");
        eventually(() -> assertThat(text("#row-table .unmapped")).isEqualTo("1 × 'tv'"));
        assertThat(sandbox.read("m.csv")).isEqualTo("match,value\nfb,Meta\n");
    }

    @Test
    void parametersAndLookupsAreDeclaredInTheProjectsForm() {
        openStep("'type': 'head'");
        interact(() -> designer.project().select(Optional.empty()));
        typeInto("#option-parameters .map-key", "n");
        typeInto("#option-parameters .map-value .text-field", "3");
        press("#option-lookups > .add-item");
        typeInto("#option-lookups .map-key", "7");
        typeInto("#option-lookups-member-path", "ads.csv");
        typeInto("#option-lookups-member-key", "Campaign");
        eventually(() -> assertThat(Json.oneLine(designer.project().project().settings()))
                .isEqualTo(Tables.json(
                        "{'parameters': {'n': 3}, 'lookups': {'7': {'path': 'ads.csv', 'key': 'Campaign'}}}")));
    }

    @Test
    void aParameterThatBecomesASecretLeavesItsValueOutOfTheProject() {
        openStep("'type': 'head'");
        interact(() -> designer.project().select(Optional.empty()));
        typeInto("#option-parameters .map-key", "salt");
        typeInto("#option-parameters .map-value .text-field", "pepper");
        interact(() -> this.<ComboBox<String>>node("#option-parameters .map-value .combo-box")
                .setValue("secret"));
        eventually(() -> assertThat(Json.oneLine(designer.project().project().settings()))
                .doesNotContain("pepper"));
        typeInto("#option-parameters .map-value .text-field", "SALT");
        eventually(() -> assertThat(Json.oneLine(designer.project().project().settings()))
                .isEqualTo(Tables.json("{'parameters': {'salt': {'env': 'SALT'}}}")));
    }

    @Test
    void aPastedScriptBecomesAProject() {
        command("Adverity");
        eventually(() -> this.<TextArea>node("#import-script")
                .setText(Tables.json("[['cut', {'fields': ['Clicks'], 'colour': 1}]]")));
        interact(() -> this.<TextField>node("#import-data")
                .setText(sandbox.path("ads.csv").toString()));
        expectText("#import-findings", "2 steps", "'colour'");
        press("#import-confirm");
        eventually(() -> assertThat(designer.project().project().ids()).containsExactly("data", "cut"));
    }
}
