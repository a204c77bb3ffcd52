package dev.pintail.ui.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.step.Tables;
import dev.pintail.ui.shell.WindowTest;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class TestViewTest extends WindowTest {
    @Test
    void recordsATestShowsWhatAnEditChangesAndAcceptsThat() {
        open(
                Tables.json(
                        "{'type': 'read', 'path': 'ads.csv'}, {'id': 'top', 'type': 'head', 'rows': 3}, {'id': 'out', 'type': 'write', 'path': 'out.csv'}"));
        command("test…");
        expectText("#project-test", "No test has been recorded yet");
        hit("#test-record");
        expectText("#project-test", "The test has been recorded", "Recorded a copy of 1 file");
        push(KeyCode.ESCAPE);

        interact(() -> designer.project().setOption("top", "rows", 2L, false));
        command("test…");
        expectText("#project-test", "1 row removed", "Recorded row 3 is gone: Campaign = \"BRAND_de\", Clicks = \"4\"");
        hit("#test-accept");
        expectText("#project-test", "The test has been recorded");
        hit("#test-run");
        expectText("#project-test", "The test passed");
        assertThat(sandbox.read("test.pintail-test/expected/out.ndjson")).hasLineCount(2);
        assertThat(sandbox.path("out.csv")).doesNotExist();
    }
}
