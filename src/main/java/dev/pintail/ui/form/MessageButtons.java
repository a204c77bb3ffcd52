package dev.pintail.ui.form;

import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Project;
import dev.pintail.step.StepType;
import dev.pintail.step.field.MappingFile;
import dev.pintail.step.option.Option;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.control.Fold;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.StepMessage;
import dev.pintail.workspace.edit.Wire;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;

/** What can be done about a message: its fixes, and ways to the options that it names. */
public final class MessageButtons extends FlowPane {
    private final ProjectModel model;
    private final String step;

    /** @param inView says whether an option needs no button that leads to it */
    public MessageButtons(StepMessage message, ProjectModel model, String step, Predicate<Option<?>> inView) {
        this.model = model;
        this.step = step;
        getStyleClass().add("chips");
        message.fixes().stream()
                // Unmapped values are listed by the table's own editor.
                .filter(fix -> !(fix.value() instanceof MappingFile.Unmapped))
                .forEach(fix -> add(fix.label(), () -> model.fix(step, fix)));
        message.misspelling().ifPresent(this::offerColumn);
        message.preparation().ifPresent(this::offerStep);
        Stream.concat(
                        message
                                .option()
                                .filter(option -> message.severity().isError()
                                        && option.name()
                                                .equals(message.diagnostic().option()))
                                .stream(),
                        message.mentioned().stream())
                .distinct()
                .filter(inView.negate())
                .filter(option ->
                        message.fixes().stream().noneMatch(fix -> fix.option().equals(option.name())))
                .forEach(option -> add("Go to " + StepMessage.quoted(option.label()), () -> goTo(option)));
        Controls.setShown(this, !getChildren().isEmpty());
    }

    private void offerColumn(Map.Entry<String, String> names) {
        UnaryOperator<Project> replace =
                project -> StepGraph.replaceColumn(project, step, names.getKey(), names.getValue());
        if (!replace.apply(model.project()).equals(model.project())) {
            add("Use " + Wording.quote(names.getValue()), () -> model.edit(replace));
        }
    }

    private void offerStep(StepType type) {
        StepGraph.wires(model.project()).stream()
                .filter(wire -> wire.to().equals(step) && wire.option().equals(Wire.INPUT))
                .forEach(wire -> add(
                        "Add " + StepMessage.quoted(type.title()) + " before",
                        () -> model.adding().insert(type, wire)));
    }

    private void goTo(Option<?> option) {
        Scene scene = getScene();
        model.selectStep(step);
        Optional.ofNullable(scene.lookup("#" + OptionRow.id(option.name()))).ifPresent(Fold::reveal);
    }

    /** A label may hold a long name, which a narrow form would cut short. */
    private void add(String label, Runnable action) {
        Button button = Controls.styled(Controls.button(label, action), "fix");
        button.setTooltip(Controls.tooltip(label));
        getChildren().add(button);
    }
}
