package dev.pintail.ui.view;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.project.Port;
import dev.pintail.project.Step;
import dev.pintail.ui.model.Designer;
import dev.pintail.ui.model.ProjectModel;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the last run said, and all that the preview has to say, each with its fixes. A click selects the step. */
final class MessagesView extends ListView<Diagnostic> {
    private final ProjectModel model;

    MessagesView(Designer designer) {
        this.model = designer.project();
        setId("messages");
        setAccessibleText("Messages");
        setPlaceholder(Controls.label("Nothing to report.", "muted"));
        InvalidationListener fill = changed -> {
            List<Diagnostic> all = Stream.concat(
                            designer.run().outcomeProperty().get().diagnostics().stream(),
                            designer.preview().statusProperty().get().diagnostics().stream())
                    .distinct()
                    .toList();
            if (!all.equals(getItems())) {
                getItems().setAll(all);
            }
        };
        designer.run().outcomeProperty().addListener(fill);
        designer.preview().statusProperty().addListener(fill);
        Controls.render(this, this::message);
        getSelectionModel()
                .selectedItemProperty()
                .addListener((property, old, chosen) -> Optional.ofNullable(chosen)
                        .flatMap(this::step)
                        .ifPresent(step -> model.select(Optional.of(Port.main(step.id())))));
    }

    private Optional<Step> step(Diagnostic diagnostic) {
        return Optional.ofNullable(diagnostic.step()).flatMap(model.project()::step);
    }

    private Region message(Diagnostic diagnostic) {
        FontIcon icon = Controls.styled(
                new FontIcon(Controls.icon(diagnostic.severity())), Controls.tone(diagnostic.severity()));
        HBox row = Controls.styled(new HBox(icon, Controls.paragraph(diagnostic.line())), "message");
        for (Fix fix : diagnostic.fixes()) {
            Button button = Controls.button(
                    fix.label(),
                    () -> step(diagnostic)
                            .ifPresent(step -> model.setOption(step.id(), fix.option(), fix.value(), false)));
            button.setMinWidth(USE_PREF_SIZE);
            row.getChildren().add(button);
        }
        return row;
    }
}
