package dev.pintail.ui.control;

import dev.pintail.diagnostic.Wording;
import java.util.Optional;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A sheet over the window. Escape or a click beside it closes it, and gives the focus back. */
public final class Overlay extends StackPane {
    private final Region scrim = Controls.styled(new Region(), "scrim");
    private Optional<Node> focusedBefore = Optional.empty();

    public Overlay() {
        setId("overlay");
        setVisible(false);
        scrim.setOnMousePressed(event -> hide());
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                hide();
                event.consume();
            }
        });
    }

    public void show(String title, Region content) {
        if (!isVisible()) {
            focusedBefore = Optional.ofNullable(getScene().getFocusOwner());
        }
        Button close = Controls.iconButton("mdi2c-close", "Close", this::hide);
        HBox heading = Controls.inline(Controls.label(Wording.oneLine(title), "form-title"), Controls.spacer(), close);
        VBox sheet = Controls.styled(new VBox(heading, content), "sheet");
        sheet.setMaxHeight(USE_PREF_SIZE);
        setMargin(sheet, new Insets(70, 0, 20, 0));
        getChildren().setAll(scrim, sheet);
        setVisible(true);
        applyCss();
        Controls.firstFocusable(content).orElse(close).requestFocus();
    }

    public void hide() {
        setVisible(false);
        getChildren().clear();
        focusedBefore.ifPresent(Node::requestFocus);
    }
}
