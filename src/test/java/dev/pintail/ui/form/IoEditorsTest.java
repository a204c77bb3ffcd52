package dev.pintail.ui.form;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.ui.shell.WindowTest;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class IoEditorsTest extends WindowTest {
    private Object option(String name) {
        return designer.project().project().step("in").orElseThrow().options().get(name);
    }

    @Test
    void picksASheetFromTheWorkbook() {
        sandbox.rows("k\n1\n", """
                {"type": "write", "path": "a.xlsx"}, {"type": "write", "path": "a.xlsx", "sheet": "Second one"}""");
        open(Sandbox.afterReading("a.xlsx", ""));
        select("in");
        hit("#option-sheet .choices");
        hit("Second one");
        eventually(() -> assertThat(option("sheet")).isEqualTo("Second one"));
    }

    @Test
    void testsAConnectionPicksATableAndStoresNoPassword() {
        sandbox.rows("k\n1\n", """
                {"type": "writedb", "url": "jdbc:sqlite:a.db", "table": "orders"}""");
        open("""
                {"id": "in", "type": "readdb", "url": "jdbc:sqlite:a.db"}""");
        select("in");
        hit("Test connection");
        expectText("#option-url", "Connected to SQLite", "1 table");
        hit("#option-table .choices");
        hit("orders");
        eventually(() -> assertThat(option("table")).isEqualTo("orders"));
        clickOn("#option-url .text-field").push(KeyCode.END).write("?password=x");
        expectText("#option-url", "is not stored");
        assertThat(onFx(() -> designer.project().document().text())).doesNotContain("password=");
    }
}
