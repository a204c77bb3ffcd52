package dev.pintail.ui.shell;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.glass.ui.Application;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Bounds;
import javafx.geometry.VerticalDirection;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MacOsTest extends WindowTest {
    private final String system = System.getProperty("os.name");

    @AfterEach
    void restoreSystem() {
        System.setProperty("os.name", system);
    }

    private void openAsOnMacOs() {
        open(afterReading("ads.csv", ""));
        settle();
        System.setProperty("os.name", "Mac OS X");
    }

    private Bounds card() {
        return onFx(() ->
                node("#step-in .card").localToScreen(node("#step-in .card").getLayoutBounds()));
    }

    @Test
    void ctrlClickOpensAColumnsMenu() {
        openAsOnMacOs();
        press(KeyCode.CONTROL).clickOn(cell("after", -1, 1)).release(KeyCode.CONTROL);
        expectText(".context-menu", "Group by it");
    }

    @Test
    void twoFingersPanTheCanvas() {
        openAsOnMacOs();
        Bounds before = card();
        moveTo(onCanvas(300, 150)).scroll(1, VerticalDirection.UP);
        assertThat(card().getMinY()).isNotEqualTo(before.getMinY());
        assertThat(card().getWidth()).isEqualTo(before.getWidth());
    }

    @Test
    void theFindersEventOpensAProject() {
        List<Path> opened = new ArrayList<>();
        interact(() -> {
            Application application = Application.GetApplication();
            Application.EventHandler usual = application.getEventHandler();
            MacOs.whenProjectIsOpened(opened::add);
            application
                    .getEventHandler()
                    .handleOpenFilesAction(application, 0, new String[] {"dev.pintail.Main", "/Users/a.pintail"});
            application.setEventHandler(usual);
        });
        assertThat(opened).containsExactly(Path.of("/Users/a.pintail"));
    }
}
