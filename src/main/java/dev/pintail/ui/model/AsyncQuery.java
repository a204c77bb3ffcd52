package dev.pintail.ui.model;

import java.util.Optional;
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
        preview.subjectProperty().addListener((property, old, subject) -> pursue());
    }

    public ReadOnlyObjectProperty<Optional<T>> answerProperty() {
        return answer.getReadOnlyProperty();
    }

    /** Why there is no answer, or "". */
    public ReadOnlyStringProperty failureProperty() {
        return failure.getReadOnlyProperty();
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
        preview.subjectProperty()
                .get()
                .ifPresent(subject -> question.ifPresent(work -> background.fetch(
                        subject.monitor,
                        () -> work.apply(subject),
                        found -> {
                            if (turn == asked) {
                                answer.set(found);
                            }
                        },
                        problems -> {
                            if (turn == asked) {
                                failure.set(problems.get(0).advice());
                            }
                        })));
    }
}
