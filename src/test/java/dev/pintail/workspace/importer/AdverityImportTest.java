package dev.pintail.workspace.importer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.Tables;
import dev.pintail.workspace.ProjectDocument;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdverityImportTest {
    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder).file("ads.csv", "Campaign,Clicks\nBrand_DE,3\nGeneric,12\nBrand_FR,4\n");
    }

    private Sandbox.Call imported(String script) {
        sandbox.file("script.json", Tables.json(script));
        return Sandbox.pintail(
                "import",
                "adverity",
                sandbox.path("script.json").toString(),
                "--data",
                sandbox.path("ads.csv").toString(),
                "-o",
                sandbox.path("test.pintail").toString());
    }

    @Test
    void anotherProjectIsNotOverwritten() {
        imported("[['cut', {'fields': ['Clicks']}]]").succeeds();
        imported("[['cut', {'fields': ['Clicks']}]]").succeeds();
        String first = sandbox.read("test.pintail");
        assertThat(imported("[['cut', {'fields': ['Campaign']}]]").err()).contains("is there already");
        assertThat(sandbox.read("test.pintail")).isEqualTo(first);
    }

    @Test
    void subtablesBecomeBranches() {
        imported("""
                [['convertnumbers', {'Fields': ['Clicks']}],
                 ['select', {'where': '{Campaign}.startswith(`Brand`)', 'complement': false, 'subtable': 'brand', '_comment': 'Ours'}],
                 ['selectgt', {'fieldname': 'Clicks', 'value': 10, 'subtable': ''}],
                 ['sort', {'key': 'Clicks', 'reverse': true, 'subtable': 'brand'}],
                 ['append', {'tables': ['brand']}]]""").succeeds();
        Project project = ProjectDocument.open(sandbox.path("test.pintail")).project();
        assertThat(project.steps())
                .extracting(Step::input)
                .containsExactly(null, "data", "convertnumbers", "convertnumbers", "brand", "selectgt");
        assertThat(project.step("brand").orElseThrow().options()).containsEntry("note", "Ours");
        assertThat(sandbox.call("preview").succeeds().out()).containsSubsequence("Generic", "Brand_FR", "Brand_DE");
    }

    @Test
    void takesTheLabelsOfTheForms() {
        sandbox.file("rates.csv", "Date,USD\n2026-03-02,2\n");
        String notes = imported("""
        [['convertnumbers', {'Fields*': ['Clicks']}],
         ['addfield', {'Field Name': 'Code', 'Field Value': 'USD', 'Field Index': 0}],
         ['addfieldx', {'Field Name': 'Day', 'Python expression': '`2026-03-02`'}],
         ['convertdates', {'Fields': ['Day'], 'Format': 'Auto'}],
         ['addfield', {'Field Name': 'Extra', 'Field Value': 'x', 'Subtable': 'side'}],
         ['join', {'How': 'Left', 'Keys': ['Campaign'], 'Subtables': ['side'], 'Columns': ['Code'], 'Join all': true, 'Distinct join': true, 'suffixes': ['', '_2']}],
         ['currency', {'Field Name': 'Clicks', 'Source Currency': 'Automatic', 'Currency Field Name': 'Code', 'Target Currency': 'EUR',
           'Date Column Field Name': 'Day', 'Currency service': 'ECB', 'Keep Source Column(s)': true, 'rates': 'rates.csv'}],
         ['aggregate', {'Key': ['Extra'], 'Rulesets': [{'Output field': 'Clicks', 'Metric': 'Sum'}, {'Output field': 'Clicks_EUR', 'Metric': 'sum'}]}]]""").succeeds().err();
        assertThat(notes).doesNotContain("warning");
        assertThat(sandbox.call("preview").succeeds().out()).containsPattern("x\\W+19\\W+9\\.5");
    }

    @Test
    void keepsAndFlagsWhatItDoesNotKnow() {
        assertThat(imported("[['teleport', {'type': 'far'}], ['cut', {'fields': ['Clicks'], 'colour': 'red'}]]")
                        .succeeds()
                        .err())
                .contains("warning: step 'teleport'", "warning: step 'cut': The option 'colour'");
        assertThat(sandbox.read("test.pintail")).contains("\"teleport\"", "\"far\"", "\"colour\": \"red\"");
        assertThat(sandbox.call("check").code()).isEqualTo(2);
    }

    @Test
    void refusesWhatIsNoScript() {
        assertThat(imported("[['cut', {}], {'type': 'cut'}]"))
                .returns(2, Sandbox.Call::code)
                .extracting(Sandbox.Call::err)
                .asString()
                .contains("Instruction 2");
        assertThat(sandbox.path("test.pintail")).doesNotExist();
    }
}
