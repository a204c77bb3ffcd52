package dev.pintail.ui.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import dev.pintail.ui.shell.WindowTest;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class CodeEditorsTest extends WindowTest {
    private void openStep(String options) {
        open(Sandbox.afterReading("ads.csv", Tables.json("{'id': 's', " + options + "}")));
        settle();
    }

    private void expectStored(String option, Object value) {
        eventually(() -> assertThat(designer.project()
                        .project()
                        .step("s")
                        .orElseThrow()
                        .options()
                        .get(option))
                .isEqualTo(value));
    }

    private void expectMarked(String editor, String style, String text) {
        eventually(() -> {
            CodeView code = node(editor);
            assertThat(IntStream.range(0, code.getLength())
                            .filter(i -> code.getStyleOfChar(i).contains(style))
                            .mapToObj(i -> code.getText(i, i + 1))
                            .collect(Collectors.joining())
                            .strip())
                    .isEqualTo(text);
        });
    }

    private void complete(String letters, String offered) {
        write(letters);
        eventually(() -> assertThat(text(".completions")).startsWith(offered));
        push(KeyCode.ENTER);
    }

    @Test
    void anExpressionIsCompletedAndShowsItsResults() {
        openStep("'type': 'addfieldx', 'field': 'n'");
        hit("#option-expression");
        complete("{cam", "Campaign");
        complete(".upp", "upper");
        expectStored("expression", "{Campaign}.upper()");
        expectText("#form", "BRAND_DE", "GENERIC");
        complete(".repl", "replace");
        expectText("#form .signature", "replace(old, new");
        expectMarked("#option-expression", "bracket", "()");
    }

    @Test
    void aFormulaIsCompletedColouredAndExplained() {
        openStep("'type': 'addfieldx', 'field': 'n'");
        hit("#option-expression");
        complete("=lef", "LEFT");
        complete("[cam", "Campaign");
        write(",");
        expectText("#form .signature", "LEFT(text, [count])", "You are at: count");
        write("3)&lenn(1)");
        expectMarked("#option-expression", "column", "[Campaign]");
        expectMarked("#option-expression", "error-mark", "lenn");
        expectText("#form", "Did you mean LEN?");
    }

    @Test
    void aFormulaGetsItsMissingEqualsSignWithOneClick() {
        openStep("'type': 'compute', 'fields': {'a': '1', 'n': 'UPPER([Campaign])'}");
        expectText("#form", "must start with =");
        expectText("#form .fix", "Add the =");
        hit("#form .fix");
        expectStored("fields", Map.of("a", "1", "n", "=UPPER([Campaign])"));
        expectText("#form", "= 1  ·  1", "BRAND_DE");
    }

    @Test
    void theFunctionBrowserFindsAFunctionByItsPurpose() {
        openStep("'type': 'addfieldx', 'field': 'n'");
        hit(".browse-functions");
        hit("#function-search");
        write("in capitals");
        expectText("#function-browser", "UPPER(text)", "KÖLN");
        push(KeyCode.ENTER);
        expectStored("expression", "=UPPER(");
    }

    @Test
    void aMistakeIsUnderlinedWhereItIs() {
        openStep("'type': 'addfieldx', 'field': 'n', 'expression': '{Campaign}.lowr()'");
        expectMarked("#option-expression", "error-mark", "lowr");
        expectText("#form", "lower");
    }

    @Test
    void codeStartsFromItsSignatureAndShowsARecord() {
        openStep("'type': 'transform'");
        hit("#option-code");
        push(KeyCode.SHORTCUT, KeyCode.HOME).push(KeyCode.END).write("\ninput['n'] = 7");
        expectStored("code", "def transform(input, metadata, args):\n    input['n'] = 7\n    return input\n");
        expectText(".tier", "SQL");
        expectText(".record-in", "Campaign", "Brand_DE");
        expectText(".record-out", "n: 7");
        write("\nprint('seen', input['Clicks'])");
        expectText("#form", "print on line 3", "seen 12");
    }

    @Test
    void theFailingLineIsMarked() {
        openStep(
                "'type': 'transform', 'code': 'def transform(input, metadata):\\n    n = int(input[`Campaign`])\\n    return input'");
        expectMarked("#option-code", "error-mark", "n = int(input['Campaign'])");
    }

    @Test
    void aFunctionIsProposedOrPicked() {
        sandbox.file("ads.csv", "birthday,name\n1/2/2003,a\n")
                .file("own.py", "def shout(value):\n    return value.upper()\n");
        openStep("'type': 'convertfields', 'functions': {'name': 'transform_gender'}, 'file': 'own.py'");
        pick(".function-picker .arrow-button", "shout");
        expectStored("functions", Map.of("name", "shout"));
        hit(".proposal");
        expectRows("after", "2003-01-02 00:00:00|A");
        eventually(() -> assertThat(node("#functions").isFocusWithin()).isTrue());
    }
}
