package dev.pintail.ui.pane;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.form.FormContext;
import dev.pintail.ui.form.MessageButtons;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.ui.model.RunMessages;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.StepMessage;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.scene.control.ListView;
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
        RunMessages ofRun = new RunMessages(model, designer.preview(), designer.run());
        InvalidationListener fill = changed -> FormContext.update(
                getItems(),
                Stream.of(
                                ofRun.current(),
                                designer.preview().statusProperty().get().diagnostics(),
                                withoutOutput())
                        .flatMap(List::stream)
                        .distinct()
                        .toList());
        designer.run().outcomeProperty().addListener(fill);
        designer.preview().statusProperty().addListener(fill);
        designer.preview().busyProperty().addListener((property, old, busy) -> fill.invalidated(property));
        // A caption may have changed though the message has not.
        model.documentProperty().addListener((property, old, current) -> {
            if (!getItems().isEmpty() && !current.project().computesSameAs(old.project())) {
                refresh();
            }
        });
        Controls.render(this, this::message);
        getSelectionModel()
                .selectedItemProperty()
                .addListener((property, old, chosen) ->
                        Optional.ofNullable(chosen).flatMap(this::step).ifPresent(step -> model.selectStep(step.id())));
    }

    /** One message for each branch that the project's outputs lack. */
    private List<Diagnostic> withoutOutput() {
        Project project = model.project();
        Set<String> unused = StepGraph.withoutOutput(project);
        boolean writes = project.steps().stream().anyMatch(StepGraph::writes);
        return StepGraph.ends(project).stream()
                .filter(id -> writes && unused.contains(id))
                .map(id -> Diagnostic.warning("It leads to no output, so nothing that it does is written.")
                        .withHint("Wire it to a later step, add a write step behind it, or delete it.")
                        .inStep(id))
                .toList();
    }

    private Optional<Step> step(Diagnostic diagnostic) {
        return Optional.ofNullable(diagnostic.step()).flatMap(model.project()::step);
    }

    private Region message(Diagnostic diagnostic) {
        StepMessage message = StepMessage.of(diagnostic, model.project());
        FontIcon icon =
                Controls.styled(new FontIcon(Controls.icon(message.severity())), Controls.tone(message.severity()));
        VBox body = new VBox(4, Controls.paragraph(message.line(model.project())));
        step(diagnostic)
                .ifPresent(
                        step -> body.getChildren().add(new MessageButtons(message, model, step.id(), option -> false)));
        return Controls.styled(new HBox(icon, Controls.growing(body)), "message");
    }
}
