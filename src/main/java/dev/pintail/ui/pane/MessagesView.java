package dev.pintail.ui.pane;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.project.Step;
import dev.pintail.step.field.MappingFile;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.form.FormContext;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.workspace.edit.Fixes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.scene.control.ListView;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the last run said, and all that the preview has to say, each with its fixes. A click selects the step. */
final class MessagesView extends ListView<Diagnostic> {
    private final ProjectModel model;

    MessagesView(DesignerModel designer) {
        this.model = designer.project();
        setId("messages");
        setAccessibleText("Messages");
        setPlaceholder(Controls.label("Nothing to report.", "muted"));
        InvalidationListener fill = changed -> {
            List<Diagnostic> all = Stream.concat(
                            designer.run().outcomeProperty().get().diagnostics().stream()
                                    .filter(found -> !isAnswered(found)),
                            designer.preview().statusProperty().get().diagnostics().stream())
                    .distinct()
                    .toList();
            FormContext.update(getItems(), all);
        };
        designer.run().outcomeProperty().addListener(fill);
        designer.preview().statusProperty().addListener(fill);
        Controls.render(this, this::message);
        getSelectionModel()
                .selectedItemProperty()
                .addListener((property, old, chosen) ->
                        Optional.ofNullable(chosen).flatMap(this::step).ifPresent(step -> model.selectStep(step.id())));
    }

    /** A question of the last run goes once the project holds one of its answers. */
    private boolean isAnswered(Diagnostic diagnostic) {
        return step(diagnostic)
                .filter(step -> diagnostic.fixes().stream()
                        .anyMatch(fix ->
                                Fixes.apply(model.project(), step.id(), fix).equals(model.project())))
                .isPresent();
    }

    private Optional<Step> step(Diagnostic diagnostic) {
        return Optional.ofNullable(diagnostic.step()).flatMap(model.project()::step);
    }

    private Region message(Diagnostic diagnostic) {
        FontIcon icon = Controls.styled(
                new FontIcon(Controls.icon(diagnostic.severity())), Controls.tone(diagnostic.severity()));
        VBox body = new VBox(4, Controls.paragraph(diagnostic.line()));
        FlowPane fixes = Controls.styled(new FlowPane(), "chips");
        step(diagnostic)
                .ifPresent(step -> diagnostic.fixes().stream()
                        // Unmapped values are listed by the table's own editor.
                        .filter(fix -> !(fix.value() instanceof MappingFile.Unmapped))
                        .forEach(fix -> fixes.getChildren().add(Controls.fixButton(fix, model, step.id()))));
        if (!fixes.getChildren().isEmpty()) {
            body.getChildren().add(fixes);
        }
        return Controls.styled(new HBox(icon, Controls.growing(body)), "message");
    }
}
