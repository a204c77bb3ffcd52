package dev.pintail.ui.form;

import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.step.option.Option;
import dev.pintail.ui.control.Controls;
import dev.pintail.workspace.edit.StepMessage;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import javafx.beans.InvalidationListener;
import javafx.scene.layout.VBox;

/** A step's diagnostics, each with its buttons. What a new step still lacks is asked for in one prompt. */
public final class ProblemsView extends VBox {
    /** A read has a note for each of its files, which would fill the form. */
    private static final int MOST_NOTES = 2;

    private final FormContext form;
    private final Predicate<Option<?>> inView;

    /** @param inView says whether an option needs no button that leads to it */
    public ProblemsView(FormContext form, Predicate<Option<?>> inView) {
        this.form = form;
        this.inView = inView;
        getStyleClass().add("problems");
        InvalidationListener listener = changed -> fill();
        form.diagnostics().addListener(listener);
        form.advice().addListener(listener);
        fill();
    }

    private void fill() {
        getChildren().clear();
        List<StepMessage> messages = form.diagnostics().stream()
                .map(diagnostic -> StepMessage.of(diagnostic, form.model().project()))
                .sorted(Comparator.comparing(StepMessage::severity))
                .toList();
        String prompt = (StepMessage.prompts(messages) + " "
                        + String.join(" ", form.advice().values()))
                .strip();
        if (!prompt.isEmpty()) {
            getChildren().add(Controls.paragraph(prompt, "problem", "note"));
        }
        List<StepMessage> notes = messages.stream()
                .filter(message -> message.diagnostic().severity() == Severity.NOTE
                        && message.fixes().isEmpty())
                .toList();
        List<StepMessage> omitted = notes.size() > MOST_NOTES ? notes.subList(1, notes.size()) : List.of();
        messages.stream().filter(message -> !omitted.contains(message)).forEach(this::add);
        if (!omitted.isEmpty()) {
            getChildren()
                    .add(Controls.paragraph(
                            Wording.count(omitted.size(), "more note") + " under Messages", "muted", "text-small"));
        }
        Controls.setShown(this, !getChildren().isEmpty());
    }

    private void add(StepMessage message) {
        if (!message.isPrompt()) {
            getChildren().add(Controls.paragraph(message.labelled(), "problem", Controls.tone(message.severity())));
        }
        getChildren().add(new MessageButtons(message, form.model(), form.step(), inView));
    }
}
