package dev.pintail.ui.form;

import dev.pintail.project.Step;
import dev.pintail.step.io.DatabaseOptions;
import dev.pintail.step.io.IoOptionTypes;
import dev.pintail.ui.control.Controls;
import dev.pintail.workspace.ErrorMessages;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.assist.OptionChoices;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The editor of a sheet, a stream, a database or a table: a text field, with a menu that looks the choices up when it opens. */
final class IoEditors {
    private final IoOptionTypes kind;
    private final Supplier<ProjectDocument> document;
    private final String step;
    private final TextField field = new TextField();
    private final MenuButton menu = Controls.styled(new MenuButton(), "flat", "small", "choices");
    private final Label status = Controls.paragraph("", "text-small", "status");

    private IoEditors(IoOptionTypes kind, Supplier<ProjectDocument> document, String step) {
        this.kind = kind;
        this.document = document;
        this.step = step;
    }

    static Node of(IoOptionTypes kind, OptionBinding slot, FormContext form) {
        return of(kind, slot, form.model()::document, form.step());
    }

    static Node of(IoOptionTypes kind, OptionBinding slot, Supplier<ProjectDocument> document, String step) {
        return new IoEditors(kind, document, step).build(slot);
    }

    private Node build(OptionBinding slot) {
        field.setText(slot.text());
        field.textProperty().addListener((property, old, typed) -> {
            boolean secret = kind == IoOptionTypes.DATABASE_URL && DatabaseOptions.holdsPassword(typed);
            tell(
                    secret ? "A URL with a password is not stored. Put the password in an environment variable." : "",
                    true);
            slot.type(typed.isEmpty() || secret ? null : typed);
        });
        menu.setAccessibleText("Choose " + kind.describe());
        menu.setMinWidth(Region.USE_PREF_SIZE);
        menu.setOnShowing(event -> fillMenu());
        menu.getItems().add(notice("Looking…"));
        tell("", false);
        VBox box = new VBox(4, Controls.styled(new HBox(Controls.growing(field), menu), "inline"));
        if (kind == IoOptionTypes.DATABASE_URL) {
            box.getChildren().add(Controls.button("Test connection", () -> {
                tell("Connecting…", false);
                ask(OptionChoices::testConnection, answer -> tell(answer, false));
            }));
        }
        box.getChildren().add(status);
        return box;
    }

    private void fillMenu() {
        menu.getItems().setAll(List.of(notice("Looking…")));
        ask(
                (now, own) -> OptionChoices.of(kind, now, own),
                choices -> menu.getItems()
                        .setAll(
                                choices.isEmpty()
                                        ? List.of(notice("There is none"))
                                        : choices.stream().map(this::item).toList()));
    }

    private MenuItem item(String choice) {
        MenuItem item = new MenuItem(choice);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> field.setText(choice));
        return item;
    }

    private static MenuItem notice(String text) {
        MenuItem item = new MenuItem(text);
        item.setDisable(true);
        return item;
    }

    private <T> void ask(BiFunction<ProjectDocument, Step, T> question, Consumer<T> answer) {
        ProjectDocument now = document.get();
        Step own = now.project().step(step).orElse(new Step(step, "", null, Map.of()));
        Workspace.threads("choices")
                .newThread(() -> {
                    try {
                        T found = question.apply(now, own);
                        Platform.runLater(() -> answer.accept(found));
                    } catch (RuntimeException e) {
                        String problem = ErrorMessages.explain(e).get(0).advice();
                        Platform.runLater(() -> {
                            menu.hide();
                            tell(problem, true);
                        });
                    }
                })
                .start();
    }

    private void tell(String text, boolean problem) {
        status.setText(text);
        Controls.setState(status, "danger", problem);
        Controls.setShown(status, !text.isEmpty());
    }
}
