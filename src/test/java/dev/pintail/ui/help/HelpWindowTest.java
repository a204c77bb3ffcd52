package dev.pintail.ui.help;
import javafx.scene.input.KeyCode;
import dev.pintail.ui.shell.WindowTest;
import org.junit.jupiter.api.Test;
import javafx.scene.control.ScrollPane;

import static org.assertj.core.api.Assertions.assertThat;
import javafx.scene.text.Text;

class HelpWindowTest extends WindowTest {

    @Test
    void theShortcutsAreScrolledToAndLinksAreFollowed() {
        command("keyboard shortcuts");
        eventually(() -> assertThat(this.<ScrollPane>node("#help .scroll-pane").getVvalue()).isPositive());
        interact(() -> this.<ScrollPane>node("#help .scroll-pane").setVvalue(0));
        clickOn(onFx(() -> lookup("the tutorial").<Text>query()));
        eventually(() -> assertThat(text("#help .heading-1")).isNotEqualTo("The designer").isNotEmpty());
        push(KeyCode.ESCAPE);
    }
}
