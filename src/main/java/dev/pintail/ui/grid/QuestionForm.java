package dev.pintail.ui.grid;

import atlantafx.base.theme.Styles;
import dev.pintail.ui.control.Controls;
import dev.pintail.workspace.assist.ColumnAction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Asks for the few texts that a step from a column's menu needs. */
final class QuestionForm extends VBox {
    private final List<TextField> fields = new ArrayList<>();

    QuestionForm(List<ColumnAction.Question> questions, Consumer<List<String>> answered) {
        setId("questions");
        getStyleClass().add("sheet-form");
        Button add = Controls.styled(
                Controls.button(
                        "Add the step",
                        () -> answered.accept(
                                fields.stream().map(TextField::getText).toList())),
                Styles.ACCENT);
        Runnable check = () -> add.setDisable(IntStream.range(0, fields.size())
                .anyMatch(i -> !fields.get(i).getText().matches(questions.get(i).pattern())));
        for (ColumnAction.Question question : questions) {
            TextField field = new TextField(question.proposed());
            field.setAccessibleText(question.label());
            field.textProperty().addListener((property, old, typed) -> check.run());
            field.setOnAction(event -> add.fire());
            fields.add(field);
            getChildren().addAll(Controls.label(question.label(), "option-label"), field);
        }
        check.run();
        getChildren().add(Controls.styled(new HBox(add), "sheet-buttons"));
    }

    void focusFirstUnanswered() {
        fields.stream()
                .filter(field -> field.getText().isEmpty())
                .findFirst()
                .orElse(fields.get(0))
                .requestFocus();
    }
}
