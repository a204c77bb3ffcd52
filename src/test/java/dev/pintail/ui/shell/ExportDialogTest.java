package dev.pintail.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ExportDialogTest extends WindowTest {
    private void expectScript(String part) {
        eventually(
                () -> assertThat(this.<TextArea>node("#export-text").getText()).contains(part));
    }

    @Test
    void showsVerifiesAndSavesAScript() {
        open(
                Sandbox.afterReading(
                        "ads.csv",
                        "{\"id\": \"q\", \"type\": \"sql\", \"query\": \"FROM input\"}, {\"type\": \"write\", \"path\": \"o.csv\"}"));
        hit("#export");
        expectScript("CREATE OR REPLACE TEMP VIEW \"q\"");
        assertThat(onFx(() -> this.<TextArea>node("#export-text").getWidth())).isGreaterThan(900);
        hit("#export-verify");
        expectText("#export-findings", "Verified o.csv: the same 3 rows");
        dialogs.file = sandbox.path("saved.sql");
        hit("#export-save");
        expectText("#export-findings", "Wrote");
        assertThat(sandbox.read("saved.sql"))
                .isEqualTo(onFx(() -> this.<TextArea>node("#export-text").getText()));

        hit("#export-spark");
        expectText("#export-findings", "SQL query – A Spark script cannot");
        assertThat(onFx(() -> this.<Node>node("#export-save").isDisabled())).isTrue();
        hit("#export-bundle");
        expectScript("run.sh");
        push(KeyCode.ESCAPE);
        assertThat(sandbox.path("o.csv")).doesNotExist();
    }
}
