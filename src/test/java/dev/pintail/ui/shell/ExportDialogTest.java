package dev.pintail.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.sql.postgres.Postgres;
import java.sql.SQLException;
import javafx.scene.Node;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextArea;
import javafx.scene.input.Clipboard;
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
        expectScript("CREATE TEMP VIEW q AS");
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
        hit("#export-postgres");
        expectText("#export-findings", "A PostgreSQL script cannot read a file");
        hit("#export-bundle");
        expectScript("run.sh");
        hit("#export-with-data");
        eventually(
                () -> assertThat(this.<Node>node("#export-save").isDisabled()).isFalse());
        String preview = onFx(() -> this.<TextArea>node("#export-text").getText());
        hit("#export-with-data");
        eventually(() -> assertThat(this.<TextArea>node("#export-text").getText())
                .isNotEmpty()
                .isNotEqualTo(preview));
        push(KeyCode.ESCAPE);
        assertThat(sandbox.path("o.csv")).doesNotExist();
    }

    @Test
    void opensOnABundleIfNoScriptTakesTheProject() {
        open(Sandbox.afterReading("ads.csv", "{\"type\": \"write\", \"path\": \"o.xlsx\"}"));
        hit("#export");
        expectScript("run.sh");
        assertThat(onFx(() -> this.<RadioButton>node("#export-bundle").isSelected()))
                .isTrue();
        push(KeyCode.ESCAPE);
    }

    @Test
    void opensOnPostgresOnceItMayBeContactedAndCopiesASelect() throws SQLException {
        Postgres.reset();
        Postgres.execute("CREATE TABLE ads AS SELECT 'Brand' AS campaign, 3 AS clicks");
        open(Postgres.step("readdb", "'table': 'ads'") + ", "
                + Postgres.step("writedb", "'id': 'save', 'table': 'copy'"));
        hit("#export");
        expectScript("run.sh");
        push(KeyCode.ESCAPE);
        interact(() -> designer.preview().agree());
        hit("#export");
        expectScript("COMMIT;");
        assertThat(onFx(() -> this.<RadioButton>node("#export-postgres").isSelected()))
                .isTrue();
        hit("#export-part");
        push(KeyCode.DOWN).push(KeyCode.ENTER);
        expectScript("The rows of step 'save'");
        hit("#export-copy");
        assertThat(Postgres.rows(onFx(() -> Clipboard.getSystemClipboard().getString())))
                .containsExactly("(Brand,3)");
        hit("#export-verify");
        expectText("#export-findings", "Verified the table copy: the same 1 row");
        push(KeyCode.ESCAPE);
    }
}
