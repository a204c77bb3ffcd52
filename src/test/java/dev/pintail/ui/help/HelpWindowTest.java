package dev.pintail.ui.help;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.ui.shell.WindowTest;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;

class HelpWindowTest extends WindowTest {

    @Test
    void theShortcutsAreScrolledToAndLinksAreFollowed() {
        command("keyboard shortcuts");
        eventually(() -> assertThat(this.<ScrollPane>node("#help .scroll-pane").getVvalue())
                .isPositive());
        interact(() -> this.<ScrollPane>node("#help .scroll-pane").setVvalue(0));
        clickOn(onFx(() -> lookup("the tutorial").<Text>query()));
        eventually(() -> assertThat(text("#help .heading-1"))
                .isNotEqualTo("The designer")
                .isNotEmpty());
        push(KeyCode.ESCAPE);
    }
}
