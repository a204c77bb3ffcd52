package dev.pintail.ui.pane;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.ui.shell.WindowTest;
import dev.pintail.workspace.preview.GridRow;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.stage.Window;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.testfx.robot.Motion;

/** The data pane as a new user has it: one grid, with the changes in it. */
class InlineChangesTest extends WindowTest {
    private static final String NUMBERS = "{\"id\": \"n\", \"type\": \"convertnumbers\", \"fields\": [\"Cost\"]}";

    @Override
    protected Map<String, Object> settings() {
        return Map.of();
    }

    @BeforeEach
    void layOut() {
        sandbox.file("a.csv", "Shop,Cost\na,\"1,200.5\"\nb,7\nc,9\n");
    }

    private void start(String file, String steps) {
        open(afterReading(file, steps.replace('\'', '"')));
    }

    private void format(String item) {
        menu(cell("after", -1, 1), "Format");
        eventually(() -> assertThat(Window.getWindows())
                .filteredOn(ContextMenu.class::isInstance)
                .hasSize(2));
        Node entry = onFx(() -> lookup(item).queryAll().stream()
                .filter(each -> each.getScene().getWindow() instanceof ContextMenu)
                .findFirst()
                .orElseThrow());
        // Sideways first, or the mouse would cross other items and close the submenu.
        moveTo(entry, Motion.HORIZONTAL_FIRST).clickOn(MouseButton.PRIMARY);
    }

    private List<GridRow> lines() {
        return grid("after").paintedLines();
    }

    private boolean isInView(String side, int column) {
        Bounds grid = grid(side).localToScreen(grid(side).getLayoutBounds());
        double middle = grid(side).onScreen(-1, column).getX();
        double half = grid(side).columns.width(column) / 2;
        return middle - half >= grid.getMinX() && middle + half <= grid.getMaxX();
    }

    @Test
    void removedRowsAndColumnsStandInTheGridAndAreNotCopied() {
        start(
                "a.csv",
                "{'id': 's', 'type': 'selectne', 'field': 'Shop', 'value': 'b'}, {'id': 'c', 'type': 'cutout', 'fields': ['Shop']}");
        expectRows("after", "a|1,200.5", "b|7", "c|9");
        assertThat(onFx(this::lines))
                .extracting(GridRow::state)
                .containsExactly(GridRow.State.PLAIN, GridRow.State.REMOVED, GridRow.State.PLAIN);
        assertThat(lookup("#before").tryQuery()).isEmpty();
        clickOn(cell("after", 0, 0)).push(KeyCode.SHORTCUT, KeyCode.A).push(KeyCode.SHORTCUT, KeyCode.C);
        eventually(
                () -> assertThat(Clipboard.getSystemClipboard().getString()).isEqualTo("Shop\tCost\na\t1,200.5\nc\t9"));
        clickOn(cell("after", 1, 0));
        menu(cell("after", 1, 0), "Trace this cell");
        expectText("#trace", "line 3");
        clickOn("#tab-data").clickOn("#view-result");
        expectRows("after", "a|1,200.5", "c|9");
        clickOn("#view-changes");
        select("c");
        eventually(() -> assertThat(lines()).extracting(GridRow::was).containsExactly(Map.of(1, "a"), Map.of(1, "c")));
    }

    @Test
    void theChangedColumnIsInViewInEitherMode() {
        String names = IntStream.range(0, 40).mapToObj(i -> "column" + i).collect(Collectors.joining(","));
        sandbox.file("wide.csv", names + "\n" + "x,".repeat(30) + "y,x,x,x,x,x,x,x,x,x\n");
        start(
                "wide.csv",
                "{'id': 'u', 'type': 'convertx', 'field': 'column30', 'expression': '{column30}.upper()'}, {'id': 'r', 'type': 'rename', 'names': {'column20': 'other'}}");
        eventually(() -> assertThat(isInView("after", 30)).isTrue());
        assertThat(onFx(this::lines).get(0).was()).isEqualTo(Map.of(30, "y"));
        clickOn("#view-side-by-side");
        eventually(() -> assertThat(List.of("before", "after")).allMatch(side -> isInView(side, 30)));
        select("r");
        eventually(() -> assertThat(List.of("before", "after")).allMatch(side -> isInView(side, 20)));
    }

    @Test
    void aHeaderOfTheOneGridGoesIntoAnExpression() {
        start("a.csv", "{'type': 'convertx', 'field': 'Shop', 'expression': '{Shop}'}");
        clickOn("#option-expression").push(KeyCode.END).write(" + ");
        clickOn(cell("after", -1, 1));
        expectRows("after", "a1,200.5|1,200.5", "b7|7", "c9|9");
    }

    @Test
    void aFormatFromTheGridGoesToTheWorkbookWhichALinkOpens() {
        start("a.csv", NUMBERS);
        format("Custom…");
        write("0.00 \"kg\"");
        expectText("#format-example", "1200.5 is shown as 1200.50 kg");
        push(KeyCode.ENTER);
        eventually(() -> assertThat(grid("after").displayed(0, 1)).isEqualTo("1200.50 kg"));
        expectRows("after", "a|1200.5", "b|7.0", "c|9.0");
        format("Total row");
        assertThat(onFx(() -> designer.project().selectedStep().orElseThrow().options()))
                .isEqualTo(
                        Map.of("path", "out/test.xlsx", "formats", Map.of("Cost", "0.00 \"kg\""), "total_row", true));
        command("run");
        hit("Open test.xlsx");
        hit("Open folder");
        assertThat(dialogs.opened).containsExactly(sandbox.path("out/test.xlsx"), sandbox.path("out"));
        assertThat(sandbox.path("out/test.xlsx")).isNotEmptyFile();
    }

    @Test
    void thePreviewFollowsAFolderFromEmptyOn() throws IOException {
        Files.createDirectory(sandbox.path("months"));
        start("months", "{'id': 'u', 'type': 'convertx', 'field': 'Shop', 'expression': '{Shop}'}");
        settle();
        sandbox.file("months/1.csv", "Shop,Cost\na,1\n");
        expectRows("after", "a|1");
        sandbox.file("months/2.csv", "Shop,Cost\nb,2\n");
        expectText("#notices", "months/2.csv has been added");
        expectRows("after", "a|1", "b|2");
        expectText("#tally-u", "2");
        Files.delete(sandbox.path("months/1.csv"));
        // As when the window gets the focus, before the change has been noticed.
        interact(designer.preview()::refresh);
        expectText("#notices", "months/1.csv has been removed");
        expectRows("after", "b|2");
        expectText("#tally-u", "1");
    }

    @Test
    void thePreviewFollowsAMappingTableAndARunFollowsADatabase() throws SQLException {
        String url = "jdbc:sqlite:" + sandbox.path("shop.db");
        try (Connection database = DriverManager.getConnection(url);
                Statement sql = database.createStatement()) {
            sql.execute("CREATE TABLE t AS SELECT 'a' AS Shop");
            sandbox.file("names.csv", "match,value\na,Anna\nb,Ben\n");
            open("""
    {"id": "in", "type": "readdb", "url": "jdbc:sqlite:shop.db", "table": "t"},
    {"type": "map", "source": "Shop", "field": "Shop", "table": "names.csv"}, {"type": "write", "path": "out.csv"}""");
            hit("Allow");
            expectRows("after", "Anna");
            sandbox.file("names.csv", "match,value\na,Ada\nb,Ben\n");
            expectRows("after", "Ada");
            settle();
            sql.execute("INSERT INTO t VALUES ('b')");
            command("run");
            expectRows("after", "Ada", "Ben");
        }
    }
}
