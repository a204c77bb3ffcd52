package dev.pintail.ui.view;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.project.Port;
import dev.pintail.ui.model.Designer;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the last run said, and all that the preview has to say. A click selects the step. */
final class MessagesView extends ListView<Diagnostic> {
    MessagesView(Designer designer) {
        setId("messages");
        setPlaceholder(Controls.label("Nothing to report.", "muted"));
        InvalidationListener fill = changed -> getItems()
                .setAll(Stream.concat(
                                designer.run().outcomeProperty().get().diagnostics().stream(),
                                designer.preview().statusProperty().get().diagnostics().stream())
                        .distinct()
                        .toList());
        designer.run().outcomeProperty().addListener(fill);
        designer.preview().statusProperty().addListener(fill);
        setCellFactory(view -> new Message());
        getSelectionModel()
                .selectedItemProperty()
                .addListener((property, old, chosen) -> Optional.ofNullable(chosen)
                        .map(Diagnostic::step)
                        .flatMap(designer.project().project()::step)
                        .ifPresent(step -> designer.project().select(Optional.of(Port.main(step.id())))));
    }

    private static final class Message extends ListCell<Diagnostic> {
        Message() {
            setWrapText(true);
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable Diagnostic diagnostic, boolean empty) {
            super.updateItem(diagnostic, empty);
            setText(diagnostic == null || empty ? null : diagnostic.line());
            setGraphic(
                    diagnostic == null || empty
                            ? null
                            : Controls.styled(
                                    new FontIcon(Controls.icon(diagnostic.severity())),
                                    Controls.tone(diagnostic.severity())));
        }
    }
}
