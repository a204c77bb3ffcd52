package dev.pintail.ui.shell;

import dev.pintail.ui.control.Controls;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.export.ExportTarget;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.event.ActionEvent;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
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

    private final ToggleGroup targets = new ToggleGroup();
    private final ComboBox<String> parts = new ComboBox<>();
    private final CheckBox withData = new CheckBox("Include the input data");
    private final ExportModel model;

    /** While the controls follow the model, their changes are not the user's. */
    private boolean following;

    /** @param allowed whether the user has agreed to contact a database */
    ExportDialog(
            javafx.stage.Window owner,
            Dialogs dialogs,
            ProjectDocument document,
            ExportModel model,
            Predicate<String> allowed) {
        this.model = model;
        initOwner(owner);
        setTitle("Export " + document.name());
        text.setId("export-text");
        text.setEditable(false);
        text.setStyle("-fx-font-family: monospace");
        findings.setId("export-findings");

        HBox choices = new HBox(16);
        choices.setAlignment(Pos.CENTER_LEFT);
        choices.setMinHeight(36);
        for (ExportTarget target : ExportTarget.values()) {
            RadioButton choice = new RadioButton(target.title());
            choice.setId("export-" + target.name().toLowerCase(Locale.ROOT));
            choice.setToggleGroup(targets);
            choice.setUserData(target);
            choice.selectedProperty().addListener((property, was, chosen) -> {
                if (chosen) {
                    choose(target, "");
                }
            });
            choices.getChildren().add(choice);
        }
        parts.setId("export-part");
        Controls.describe(parts, "What to show");
        Controls.labelled(
                parts,
                step -> step.isEmpty()
                        ? "The whole script"
                        : "One SELECT for "
                                + model.stateProperty().get().selects().get(step) + " (" + step + ")");
        parts.valueProperty()
                .addListener(
                        (property, old, step) -> choose(ExportTarget.POSTGRES, Objects.requireNonNullElse(step, "")));
        withData.setId("export-with-data");
        withData.setOnAction(event -> choose(ExportTarget.BUNDLE, ""));
        choices.getChildren().addAll(Controls.spacer(), parts, withData);
        ScrollPane scroll = Controls.scrolling(findings);
        scroll.setMinHeight(70);
        scroll.setPrefViewportHeight(70);
        VBox content = new VBox(10, choices, text, scroll);

        content.setPrefSize(1000, 560);
        Controls.furnish(this, content);

        Node verify = button("Verify", "export-verify", ButtonBar.ButtonData.LEFT, model::verify);
        Node copy = button("Copy", "export-copy", ButtonBar.ButtonData.LEFT, () -> Controls.copy(text.getText()));
        Node save = button("Save…", "export-save", ButtonBar.ButtonData.OK_DONE, () -> {
            ExportTarget target = model.stateProperty().get().choice().target();
            dialogs.chooseToSave("Export", model.suggestion(), target.isScript() ? List.of("sql") : List.of())
                    .ifPresent(model::save);
        });
        getDialogPane().getButtonTypes().add(ButtonType.CLOSE);
        model.stateProperty().addListener((property, old, state) -> {
            verify.setDisable(state.busy() || state.text().isEmpty());
            save.setDisable(verify.isDisable());
            copy.setDisable(verify.isDisable() || !state.choice().target().isScript());
            show(state);
        });
        setOnHidden(event -> model.cancel());
        model.showFirstThatWorks(allowed);
    }

    private void choose(ExportTarget target, String select) {
        if (!following) {
            model.show(new ExportModel.Choice(target, select, withData.isSelected()));
        }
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
        following = true;
        ExportModel.Choice choice = state.choice();
        targets.getToggles()
                .forEach(toggle -> toggle.setSelected(choice.target().equals(toggle.getUserData())));
        List<String> steps =
                Stream.concat(Stream.of(""), state.selects().keySet().stream()).toList();
        if (!parts.getItems().equals(steps)) {
            parts.getItems().setAll(steps);
        }
        parts.setValue(choice.select());
        following = false;
        Controls.setShown(parts, !state.selects().isEmpty());
        Controls.setShown(withData, choice.target() == ExportTarget.BUNDLE);
        if (!text.getText().equals(state.text())) {
            text.setText(state.text());
        }
        findings.setText(String.join("\n", state.findings()));
        findings.getStyleClass().removeAll("muted", "danger");
        findings.getStyleClass().add(state.failed() ? "danger" : "muted");
    }
}
