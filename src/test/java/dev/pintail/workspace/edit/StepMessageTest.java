package dev.pintail.workspace.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepMessageTest {
    private static final Project PROJECT = Project.EMPTY
            .add(new Step("read_2", "read", null, Map.of("path", "a.csv")))
            .add(new Step("m", "map", "read_2", Map.of("source", "x")));

    private static StepMessage about(String step, Diagnostic diagnostic) {
        return StepMessage.of(diagnostic.inStep(step), PROJECT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            read_2 | Set 'skip' to 1, or 'header_rows' to 2. | Set “Lines to skip” to 1, or “Rows in the header” to 2.
            read_2 | Set 'header' to false if it is data. | Set “Has a header” to “no” if it is data.
            read_2 | 'a.csv' has 'table' and 'sheet'. Set 'sheet'. | 'a.csv' has 'table' and 'sheet'. Set “Sheet”.
            m | There is no column 'source'. Did you mean 'field'? | There is no column 'source'. Did you mean 'field'?
            m | 'missing' is not a number. | 'missing' is not a number.
            m | Use a convertdates or convertnumbers step. | Use the step “Convert to dates” or “Convert to numbers”.
            m | The step 'read_2' is disabled. | The step “Read a.csv” is disabled.
            m | Use a convertdates step, and set its 'dayfirst'. | Use the step “Convert to dates”, and set its “Day before month”.
            """)
    void namesControlsAndStepsAsTheWindowDoesAndLeavesDataAlone(String step, String message, String shown) {
        assertThat(about(step, Diagnostic.failed(message)).text()).isEqualTo(shown);
    }

    @Test
    void aRecommendedValueBecomesAFix() {
        StepMessage message = about("read_2", Diagnostic.failed("It is odd.").withHint("If so, set 'totals' to data."));
        assertThat(message.fixes()).containsExactly(new Fix("Total rows: data", "totals", "data"));
    }

    @Test
    void aFixStandsInForAdviceInJson() {
        Diagnostic question = Diagnostic.failed("Are they the same?")
                .withHint("If so, set 'same_as' to {\"a\": \"b\"}.")
                .withFix(new Fix("Yes", "same_as", Map.of("a", "b")));
        assertThat(about("read_2", question).line(PROJECT)).isEqualTo("Read a.csv – Are they the same?");
        assertThat(question.line()).contains("'same_as'");
    }
}
