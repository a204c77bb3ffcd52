package dev.pintail.ui.model;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;

/** A question about all the rows. It is asked again after each edit, and never holds an answer about older rows. */
public final class AsyncQuery<T> {
    private final PreviewModel preview;
    private final BackgroundTasks background;
    private final ReadOnlyObjectWrapper<Optional<T>> answer = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyStringWrapper failure = new ReadOnlyStringWrapper("");
    private Optional<Function<PortData, Optional<T>>> question = Optional.empty();
    private int asked;

    /** @param aboutRow whether it is about one row, and so outlasts the selection but not an edit */
    AsyncQuery(PreviewModel preview, BackgroundTasks background, boolean aboutRow) {
        this.preview = preview;
        this.background = background;
        preview.topicProperty().addListener((property, old, topic) -> {
            if (!aboutRow) {
                clear();
            } else if (old.revision() != topic.revision()) {
                drop();
            }
        });
        preview.portDataProperty().addListener((property, old, subject) -> pursue());
    }

    public ReadOnlyObjectProperty<Optional<T>> answerProperty() {
        return answer.getReadOnlyProperty();
    }

    /** Why there is no answer, or "". */
    public ReadOnlyStringProperty failureProperty() {
        return failure.getReadOnlyProperty();
    }

    /** The text to show in place of an answer: {@code idle} if nothing is asked, else the failure or {@code busy}. */
    public String placeholder(String idle, String busy) {
        if (!isAsked()) {
            return idle;
        }
        return failure.get().isEmpty() ? busy : failure.get();
    }

    /** Runs the action whenever the answer or the failure changes. */
    public void onChange(Runnable action) {
        answerProperty().addListener((property, old, found) -> action.run());
        failureProperty().addListener((property, old, text) -> action.run());
    }

    public boolean isAsked() {
        return question.isPresent();
    }

    /** @param work runs off the JavaFX thread */
    public void ask(Function<PortData, Optional<T>> work) {
        question = Optional.of(work);
        clear();
        pursue();
    }

    public void drop() {
        question = Optional.empty();
        clear();
    }

    private void clear() {
        asked++;
        failure.set("");
        answer.set(Optional.empty());
    }

    private void pursue() {
        int turn = ++asked;
        PortData data = preview.portDataProperty().get().orElse(null);
        if (data == null || question.isEmpty()) {
            return;
        }
        Function<PortData, Optional<T>> work = question.get();
        Consumer<Optional<T>> onResult = found -> {
            if (turn == asked) {
                answer.set(found);
            }
        };
        background.fetch(data.monitor, () -> work.apply(data), onResult, problems -> {
            if (turn == asked) {
                failure.set(problems.get(0).advice());
            }
        });
    }
}
