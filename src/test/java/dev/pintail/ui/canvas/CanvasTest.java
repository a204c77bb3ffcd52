package dev.pintail.ui.canvas;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.project.Position;
import dev.pintail.project.Project;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.shell.WindowTest;
import java.util.function.BooleanSupplier;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.Shape;
import org.junit.jupiter.api.Test;

class CanvasTest extends WindowTest {
    private static final String CHAIN = """
            {"id": "s", "type": "select", "where": "{Clicks} != '3'"}, {"id": "c", "type": "cut", "fields": ["Clicks"]}""";

    private Project project() {
        return onFx(() -> designer.project().project());
    }

    @Test
    void stepsAreBoxedMovedAndPastedIntoAnotherProject() {
        open(afterReading("ads.csv", CHAIN));
        expectText("#tally-s", "2");
        press(KeyCode.SHIFT).drag(onCanvas(8, 150)).dropTo("#step-s .card").release(KeyCode.SHIFT);
        expectState("in", "selected", true);
        expectState("c", "selected", false);
        drag("#step-s .card").dropBy(0, 63);
        assertThat(project().layout())
                .containsEntry("in", new Position(40, 100))
                .containsEntry("c", new Position(440, 40));

        push(KeyCode.SHORTCUT, KeyCode.C)
                .push(KeyCode.SHORTCUT, KeyCode.N)
                .push(KeyCode.SHORTCUT, KeyCode.V)
                .push(KeyCode.SHORTCUT, KeyCode.V);
        assertThat(project().ids()).containsExactly("in", "s", "in_2", "s_2");
        select("s_2");
        expectRows("after", "Generic|12", "BRAND_de|4");
        assertThat(project().step("s_2").orElseThrow().input()).isEqualTo("in_2");
    }

    @Test
    void manyCardsThatAreTooSmallToReadAreBlankUntilOneIsPointedAtOrTheyAreEnlarged() {
        open(afterReading("ads.csv", CHAIN + ", {\"type\": \"head\", \"rows\": 5}".repeat(100)));
        CanvasView canvas = node("#canvas");
        interact(() -> {
            canvas.zoom(0.1);
            canvas.centreOn(canvas.nodeOf("s").localToParent(Point2D.ZERO));
        });
        moveTo("#step-c .card");
        eventually(() -> assertThat(lookup("#canvas .caption").queryAll()).containsExactly(node("#step-c .caption")));
        interact(() -> canvas.zoom(4));
        expectText("#tally-s", "2");
        assertThat(lookup("#step-s .caption").tryQuery()).isPresent();
    }

    @Test
    void aStepDroppedOnAWireIsInsertedAndDeletingItHealsTheChain() {
        open(afterReading("ads.csv", CHAIN));
        Point2D socket = point("#step-s .output-main").query();
        dragFromPalette("change a", socket.add(18, 0));
        assertThat(project().step("c").orElseThrow().input()).isEqualTo("convertx");
        select("convertx");
        push(KeyCode.DELETE);
        select("c");
        expectRows("after", "12", "4");
    }

    @Test
    void theKeyboardAloneSelectsDisablesWiresAndAnnotates() {
        open(afterReading("ads.csv", CHAIN));
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.D).push(KeyCode.RIGHT);
        expectRows("after", "3", "12", "4");
        push(KeyCode.SHORTCUT, KeyCode.Z);
        command("wire from s.rest");
        expectRows("after", "3");
        command("write a note");
        write("Only the rest");
        expectText("#step-c .step-note", "Only the rest");
        push(KeyCode.F6).push(KeyCode.DOWN);
        settle();
        assertThat(onFx(() -> grid("after").getAccessibleText())).isEqualTo("Row 1, Clicks: '3'");
    }

    @Test
    void aWireSaysWhyItCannotConnectWhileItIsDragged() {
        open(afterReading("ads.csv", CHAIN));
        drag("#step-c .output-main").moveTo("#step-in .card");
        expectText(".refusal", "is a source");
        drop();
    }

    @Test
    void theMinimapLeadsToWhatIsOutOfViewAndLayoutBringsItBack() {
        sandbox.settings("\"layout\": {\"in\": [0, 0], \"s\": [300, 0], \"c\": [2400, 0]}");
        open(afterReading("ads.csv", CHAIN));
        BooleanSupplier lastInView = () -> {
            CanvasView canvas = node("#canvas");
            return canvas.inView().intersects(canvas.nodeOf("c").place());
        };
        for (int i = 0; i < 3; i++) {
            push(KeyCode.SHORTCUT, KeyCode.EQUALS);
        }
        eventually(() -> assertThat(lastInView.getAsBoolean()).isFalse());
        clickOn(point("#minimap").query().add(52, 0));
        eventually(() -> assertThat(lastInView.getAsBoolean()).isTrue());
        clickOn("#tidy");
        assertThat(project().layout()).containsEntry("c", new Position(440, 40));
        eventually(() -> assertThat(node("#minimap").isVisible()).isFalse());
    }

    @Test
    void aPastedTableIsReadAndItsConversionsAreAdded() {
        open(afterReading("ads.csv", ""));
        interact(() -> Controls.copy("Zip\tCost\n01067\t$1,200.50\n"));
        push(KeyCode.SHORTCUT, KeyCode.V);
        expectRows("after", "01067|1200.50");
        select("pasted");
        clickOn("#tab-receipt");
        expectText("#receipt", "pasted.tsv", "1 data");
    }

    @Test
    void thePaletteListsTheFunctionsBesideTheProject() {
        sandbox.file("shout.py", "def transform(input, metadata):\n    return {'Loud': input['Campaign'].upper()}\n");
        open(afterReading("ads.csv", ""));
        push(KeyCode.SHORTCUT, KeyCode.K).write("shout");
        expectText("#palette-list", "shout.py");
        push(KeyCode.DOWN).push(KeyCode.ENTER);
        expectRows("after", " BRAND_DE ", "GENERIC", "BRAND_DE");
    }

    private static final String WRITE = ", {\"id\": \"out\", \"type\": \"write\", \"path\": \"out.csv\"}";

    private void addFromPalette(String search) {
        push(KeyCode.SHORTCUT, KeyCode.K).write(search).push(KeyCode.ENTER);
    }

    @Test
    void aStepFromThePaletteJoinsTheFlowToTheOutput() {
        open(afterReading("ads.csv", CHAIN + WRITE));
        addFromPalette("upper");
        assertThat(project().step("c").orElseThrow().input()).isEqualTo("clean");
        select("out");
        addFromPalette("index");
        assertThat(project().ids()).containsExactly("in", "s", "clean", "c", "rownumber", "out");
        assertThat(project().step("out").orElseThrow().input()).isEqualTo("rownumber");
        assertThat(project().layout())
                .containsEntry("rownumber", new Position(840, 40))
                .containsEntry("out", new Position(40, 130));
    }

    @Test
    void aBranchWithoutAnOutputIsMarkedUntilItHasOne() {
        open(afterReading("ads.csv", CHAIN + WRITE + ", {\"id\": \"h\", \"type\": \"head\", \"input\": \"s\"}"));
        expectState("h", "no-output", true);
        expectState("s", "no-output", false);
        clickOn("#tab-messages");
        expectText("#messages", "Keep the first 5 rows – It leads to no output");
        drag("#step-h .output-main").dropTo("#step-out .card");
        expectState("h", "no-output", false);
        expectState("c", "no-output", true);
    }

    @Test
    void aLongChainIsReadableAndNoWirePassesBehindAStep() {
        String sort = "{\"type\": \"sort\", \"by\": [{\"field\": \"Clicks\"}], \"as_text\": true}, ";
        open(afterReading("ads.csv", sort.repeat(14) + "{\"type\": \"append\", \"tables\": [\"in\"]}" + WRITE));
        CanvasView canvas = node("#canvas");
        eventually(() -> {
            assertThat(canvas.nodes())
                    .hasSize(17)
                    .allMatch(step -> canvas.inView().contains(step.place()));
            assertThat(canvas.camera.getMxx()).isGreaterThan(0.7);
        });
        expectClearWires(canvas);
        drag("#step-out .card").dropTo(point("#step-in .card").query().add(100, 210));
        expectClearWires(canvas);
    }

    private void expectClearWires(CanvasView canvas) {
        eventually(() -> assertThat(lookup(".wire .line").<Shape>queryAll())
                .hasSize(17)
                .allSatisfy(line -> {
                    for (NodeView step : canvas.nodes()) {
                        Bounds card = step.place();
                        Rectangle inner = new Rectangle(
                                card.getMinX() + 2, card.getMinY(), card.getWidth() - 4, card.getHeight());
                        inner.getTransforms().add(line.getLocalToSceneTransform());
                        assertThat(Shape.intersect(line, inner)
                                        .getLayoutBounds()
                                        .isEmpty())
                                .as(step.step().id())
                                .isTrue();
                    }
                }));
    }
}
