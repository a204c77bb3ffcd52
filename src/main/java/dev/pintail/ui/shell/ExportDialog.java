package dev.pintail.ui.shell;

import dev.pintail.ui.control.Controls;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.export.ExportTarget;
import java.util.List;
import java.util.Locale;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Shows what an export would be for each target, verifies it, and saves it. */
final class ExportDialog extends Dialog<ButtonType> {
    private final TextArea text = Controls.growing(new TextArea());
    private final Label findings = Controls.paragraph("", "muted");

    ExportDialog(javafx.stage.Window owner, Dialogs dialogs, ProjectDocument document, ExportModel model) {
        initOwner(owner);
        setTitle("Export " + document.name());
        text.setId("export-text");
        text.setEditable(false);
        text.setStyle("-fx-font-family: monospace");
        findings.setId("export-findings");

        ToggleGroup targets = new ToggleGroup();
        HBox choices = new HBox(16);
        for (ExportTarget target : ExportTarget.values()) {
            RadioButton choice = new RadioButton(target.title());
            choice.setId("export-" + target.name().toLowerCase(Locale.ROOT));
            choice.setToggleGroup(targets);
            choice.selectedProperty().addListener((property, was, chosen) -> {
                if (chosen) {
                    model.show(target);
                }
            });
            choices.getChildren().add(choice);
        }
        ScrollPane scroll = Controls.scrolling(findings);
        scroll.setMinHeight(70);
        scroll.setPrefViewportHeight(70);
        VBox content = new VBox(10, choices, text, scroll);

        content.setPrefSize(1000, 560);
        Controls.furnish(this, content);

        Node verify = button("Verify", "export-verify", ButtonBar.ButtonData.LEFT, model::verify);
        Node save = button("Save…", "export-save", ButtonBar.ButtonData.OK_DONE, () -> {
            ExportTarget target = model.stateProperty().get().target();
            dialogs.chooseToSave("Export", target.suggestion(document), target.isScript() ? List.of("sql") : List.of())
                    .ifPresent(model::save);
        });
        getDialogPane().getButtonTypes().add(ButtonType.CLOSE);
        model.stateProperty().addListener((property, old, state) -> {
            verify.setDisable(state.busy() || state.text().isEmpty());
            save.setDisable(verify.isDisable());
            show(state);
        });
        setOnHidden(event -> model.cancel());
        targets.selectToggle(targets.getToggles().get(0));
    }

    /** One that leaves the dialog open. */
    private Node button(String label, String id, ButtonBar.ButtonData place, Runnable action) {
        ButtonType type = new ButtonType(label, place);
        getDialogPane().getButtonTypes().add(type);
        Node button = getDialogPane().lookupButton(type);
        button.setId(id);
        button.addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            action.run();
        });
        return button;
    }

    private void show(ExportModel.State state) {
        if (!text.getText().equals(state.text())) {
            text.setText(state.text());
        }
        findings.setText(String.join("\n", state.findings()));
        findings.getStyleClass().removeAll("muted", "danger");
        findings.getStyleClass().add(state.failed() ? "danger" : "muted");
    }
}
