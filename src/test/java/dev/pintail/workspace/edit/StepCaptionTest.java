package dev.pintail.workspace.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.project.Json;
import dev.pintail.project.Step;
import dev.pintail.step.Example;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.Option;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class StepCaptionTest {

    private static Step step(String id, String type, String options) {
        return new Step(id, type, null, Json.members(Json.parse(options)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            convertx | {"field": "Campaign", "expression": "{Campaign}.strip()"} | Trim Campaign
            convertx | {"field": "a$1 {field}", "expression": "1"} | Change a$1 {field}
            convertx | {} | Change a column
            read | {"path": "data/exports/*.csv"} | Read exports/*.csv
            rename | {"names": {"Cost": "Actual"}} | Rename Cost to Actual
            cut | {"fields": ["Campaign name", "Country code", "Cost", "Clicks"]} | Keep Campaign name, Country code and 2 more
            select | {"where": "=AND([Cost]>100,[Country]=\\"DE\\")"} | Keep rows where Cost > 100 and Country is DE
            selecteq | {"field": "Cost", "value": 0, "complement": true} | Remove rows where Cost is equal to 0
            datepart | {"source": "Day", "part": "month_end"} | Month end of Day
            teleport | {} | Unknown step 'teleport'
            """)
    void saysWhatAStepDoes(String type, String options, String caption) {
        assertThat(StepCaption.of(step(type, type, options))).isEqualTo(caption);
    }

    static List<StepType> types() {
        return Steps.all();
    }

    @ParameterizedTest
    @MethodSource("types")
    void aTemplateNamesOnlyOptionsOfItsStep(StepType type) {
        List<String> names = type.options().stream().map(Option::name).toList();
        for (Example example : type.examples()) {
            String template = type.caption()
                    .apply(step("s", type.name(), example.options()).options());
            assertThat(Pattern.compile("\\{(\\w+)").matcher(template).results().map(found -> found.group(1)))
                    .isSubsetOf(names);
        }
    }

    @Test
    void onlyANameThatTheUserGaveIsShown() {
        String options = "{\"field\": \"a\", \"expression\": \"1\"}";
        assertThat(StepCaption.detail(step("convertx_3", "convertx", options))).isEqualTo("1");
        assertThat(StepCaption.detail(step("reset", "convertx", options))).isEqualTo("reset · 1");
    }
}
