package dev.pintail.ui.editor;

import dev.pintail.ui.control.Controls;
import java.util.List;
import javafx.geometry.Bounds;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;

/** The list of completions under an editor's caret. The editor keeps the focus, and steers it by its keys. */
final class CompletionPopup extends Popup {
    private static final int MOST_SHOWN = 8;

    private final CodeView code;
    private final VBox rows = Controls.styled(new VBox(), "completions");
    private List<Completions.Suggestion> suggestions = List.of();
    private int chosen;

    CompletionPopup(CodeView code) {
        this.code = code;
        rows.getStylesheets().add(CodeView.STYLES);
        getContent().add(rows);
        setAutoHide(true);
        setConsumeAutoHidingEvents(false);
        code.focusedProperty().addListener((property, old, focused) -> hide());
        code.sceneProperty().addListener((property, old, scene) -> hide());
        code.intercept(this::steer);
    }

    void offer(List<Completions.Suggestion> offered) {
        suggestions = offered;
        chosen = 0;
        Bounds editor = code.localToScreen(code.getLayoutBounds());
        if (offered.isEmpty() || editor == null || !code.isFocused()) {
            hide();
            return;
        }
        draw();
        show(code, editor.getMinX(), code.getCaretBounds().map(Bounds::getMaxY).orElse(editor.getMinY() + 24) + 2);
    }

    private void draw() {
        rows.getChildren().clear();
        rows.setPrefWidth(Math.max(260, code.getWidth()));
        int first = Math.max(0, chosen - MOST_SHOWN + 1);
        for (int i = first; i < Math.min(suggestions.size(), first + MOST_SHOWN); i++) {
            Completions.Suggestion suggestion = suggestions.get(i);
            Label name = Controls.label(suggestion.label(), "completion-name");
            name.setMinWidth(Region.USE_PREF_SIZE);
            HBox row = Controls.styled(
                    new HBox(name, Controls.label(suggestion.detail(), "completion-detail")), "completion");
            Controls.setState(row, "chosen", i == chosen);
            row.setOnMousePressed(event -> accept(suggestion));
            rows.getChildren().add(row);
        }
    }

    private boolean steer(KeyEvent event) {
        if (!isShowing()) {
            return false;
        }
        switch (event.getCode()) {
            case UP, DOWN -> {
                chosen = Math.floorMod(chosen + (event.getCode() == KeyCode.UP ? -1 : 1), suggestions.size());
                draw();
            }
            case ENTER, TAB -> accept(suggestions.get(chosen));
            default -> {
                if (event.getCode().isNavigationKey()) {
                    hide();
                }
                return false;
            }
        }
        return true;
    }

    private void accept(Completions.Suggestion suggestion) {
        code.replaceText(suggestion.start(), code.getCaretPosition(), suggestion.text());
        code.moveTo(suggestion.start() + suggestion.text().length() - suggestion.back());
        hide();
    }
}
