package dev.pintail.ui.grid;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.project.Step;
import dev.pintail.ui.shell.WindowTest;
import javafx.geometry.Point2D;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ColumnMenuTest extends WindowTest {
    @BeforeEach
    void layOut() {
        sandbox.file("a.csv", "Town,Mail\noslo,a@x.no\nBergen,b@y.no\noslo,c@x.no\n,d@z.no\nMoss,e@x.no\n");
    }

    private void openArrow(int column) {
        Point2D header = cell("after", -1, column);
        double half = onFx(() -> grid("after").columns.width(column)) / 2;
        clickOn(header.add(half - GridPainter.MENU_WIDTH / 2.0, 0));
    }

    private String lastStep() {
        return onFx(() -> {
            Step step = designer.project().selectedStep().orElseThrow();
            return step.type() + " " + Json.oneLine(step.options());
        });
    }

    @Test
    void untickedValuesAreExcludedAndFoundOnesKept() {
        open(afterReading("a.csv", ""));
        openArrow(0);
        expectText("#value-filter", "Bergen|1|Moss|1|oslo|2");
        hit("Bergen");
        clickOn("#apply-filter");
        expectRows("after", "oslo|a@x.no", "oslo|c@x.no", "|d@z.no", "Moss|e@x.no");
        assertThat(lastStep()).isEqualTo("selectne {\"field\": \"Town\", \"value\": \"Bergen\"}");

        openArrow(0);
        expectText("#value-filter", "Moss|1");
        write("OS");
        eventually(() ->
                assertThat(this.<Button>node("#apply-filter").isDisabled()).isFalse());
        push(KeyCode.ENTER);
        expectRows("after", "oslo|a@x.no", "oslo|c@x.no", "Moss|e@x.no");
        assertThat(lastStep()).isEqualTo("selectin {\"field\": \"Town\", \"values\": [\"Moss\", \"oslo\"]}");
    }

    @Test
    void theMenuAsksForWhatAStepNeeds() {
        open(afterReading("a.csv", ""));
        eventually(() ->
                assertThat(designer.profiles().of(Port.main("in"), "Mail")).isPresent());
        menu(cell("after", -1, 1), "Extract");
        hit("First word");
        expectRows(
                "after",
                "oslo|a@x.no|a@x.no",
                "Bergen|b@y.no|b@y.no",
                "oslo|c@x.no|c@x.no",
                "|d@z.no|d@z.no",
                "Moss|e@x.no|e@x.no");
        push(KeyCode.SHORTCUT, KeyCode.Z);
        select("in");
        eventually(() ->
                assertThat(designer.profiles().of(Port.main("in"), "Mail")).isPresent());
        menu(cell("after", -1, 1), "Split…");
        push(KeyCode.ENTER);
        expectRows("after", "oslo|a|x.no", "Bergen|b|y.no", "oslo|c|x.no", "|d|z.no", "Moss|e|x.no");
    }

    @Test
    void aValueOfTheProfileIsReplaced() {
        open(afterReading("a.csv", ""));
        menu(cell("after", -1, 0), "Show its profile");
        hit("#profile .hyperlink");
        hit("Replace 'oslo'…");
        write("Oslo").push(KeyCode.ENTER);
        expectText("#profile", "Oslo|2");
        assertThat(lastStep())
                .isEqualTo("replace {\"fields\": [\"Town\"], \"pairs\": [{\"find\": \"oslo\", \"with\": \"Oslo\"}]}");
    }
}
