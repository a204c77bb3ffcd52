package dev.pintail.ui.form;
import java.util.stream.Stream;
import java.util.List;
import java.util.function.Predicate;
import dev.pintail.workspace.edit.StepMessage;
import java.util.stream.Collectors;
import javafx.beans.InvalidationListener;
import dev.pintail.step.option.Option;
import dev.pintail.ui.control.Controls;
import javafx.scene.layout.VBox;

/** A step's diagnostics, each with its buttons. What a new step still lacks is asked for in one prompt. */
public final class ProblemsView extends VBox {

    /** @param inView says whether an option needs no button that leads to it */
    public ProblemsView(FormContext form, Predicate<Option<?>> inView) {
        getStyleClass().add("problems");
        InvalidationListener fill = changed -> {
            getChildren().clear();
            List<StepMessage> messages = form.diagnostics().stream()
                    .map(diagnostic -> StepMessage.of(diagnostic, form.model().project()))
                    .toList();
            String prompt = Stream.concat(messages.stream().filter(StepMessage::isPrompt).map(StepMessage::labelled), form.advice().values().stream())
                    .distinct()
                    .collect(Collectors.joining(" "));
            if (!prompt.isEmpty()) {
                getChildren().add(Controls.paragraph(prompt, "problem", "note"));
            }
            for (StepMessage message : messages) {
                if (!message.isPrompt()) {
                    getChildren().add(Controls.paragraph(message.labelled(), "problem", Controls.tone(message.severity())));
                }
                getChildren().add(new MessageButtons(message, form.model(), form.step(), inView));
            }
            Controls.setShown(this, !getChildren().isEmpty());
        };
        form.diagnostics().addListener(fill);
 form.advice().addListener(fill);
        fill.invalidated(form.diagnostics());
    }
}
