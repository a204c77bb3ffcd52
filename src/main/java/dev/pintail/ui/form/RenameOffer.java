package dev.pintail.ui.form;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Step;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.workspace.edit.RenamedColumns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** Offers to put a column's new name into the later steps, after the selected step has been edited to give it. */
final class RenameOffer extends VBox {
    private final ProjectModel model;

    /** Each step as the later ones know it. It outlasts the selection, since the user may first look at what broke. */
    private final Map<String, Step> known = new HashMap<>();

    private final Label text = Controls.paragraph("", "problem", "warning");
    private final Button update = Controls.button("", () -> settle(true));
    private final FlowPane buttons =
            Controls.styled(new FlowPane(update, Controls.button("Leave them", () -> settle(false))), "chips");

    RenameOffer(ProjectModel model) {
        this.model = model;
        setId("rename-offer");
        getStyleClass().add("problems");
        update.setId("update-later-steps");
        update.getStyleClass().add(Styles.ACCENT);

        model.openingsProperty().addListener((property, old, count) -> known.clear());
        model.selectionProperty().addListener((property, old, selected) -> {
            if (pending().isEmpty()) {
                model.selectedStep().ifPresent(step -> known.put(step.id(), step));
            }
            show();
        });
        model.documentProperty().addListener((property, old, current) -> show());
        model.selectedStep().ifPresent(step -> known.put(step.id(), step));
        show();
    }

    private Optional<RenamedColumns> pending() {
        return model.selectedStep()
                .map(step -> RenamedColumns.between(known.getOrDefault(step.id(), step), step))
                .filter(renamed -> renamed.stepsBehind(model.project()) > 0);
    }

    private void show() {
        Optional<RenamedColumns> pending = pending();
        Controls.setShown(this, pending.isPresent());
        getChildren().setAll(pending.isPresent() ? List.of(text, buttons) : List.of());
        pending.ifPresent(renamed -> {
            text.setText(renamed.names().entrySet().stream()
                    .map(name -> Wording.quote(name.getKey()) + " is now " + Wording.quote(name.getValue()))
                    .collect(Collectors.joining(", and ", "", ". Later steps still use the old name.")));
            update.setText("Update " + Wording.count(renamed.stepsBehind(model.project()), "later step"));
        });
    }

    private void settle(boolean follow) {
        Optional<RenamedColumns> renamed = pending().filter(unused -> follow);
        model.selectedStep().ifPresent(step -> known.put(step.id(), step));
        renamed.ifPresent(names -> model.edit(names::followedIn));
        show();
    }
}
