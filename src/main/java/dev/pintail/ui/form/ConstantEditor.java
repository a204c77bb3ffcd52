package dev.pintail.ui.form;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.project.Json;
import dev.pintail.project.SecretParameter;
import dev.pintail.step.option.RowMatch;
import dev.pintail.ui.control.Controls;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;

/** Edits a constant and its type. The type follows what is typed until the user chooses one. */
final class ConstantEditor extends HBox {
    private static final String TEXT = "text";
    private static final String NUMBER = "number";
    private static final String JSON = "JSON";
    private static final String NONE = "None";
    private static final String CONDITION = "condition";
    private static final String SECRET = "secret";
    private static final String NUMERAL = "-?(0|[1-9][0-9]*)(\\.[0-9]+)?";

    private final TextField field = Controls.growing(new TextField());
    private final ComboBox<String> type = new ComboBox<>();
    private boolean chosen;
    private boolean following;

    /** What may stand in place of a value. */
    enum Alternative {
        NOTHING,
        CONDITION,
        SECRET
    }

    ConstantEditor(OptionBinding binding, Alternative alternative) {
        getStyleClass().add("inline");
        Object stored = binding.get();
        boolean conditions = alternative == Alternative.CONDITION;
        Object where = conditions ? Json.members(stored).get(RowMatch.WHERE) : null;
        Optional<SecretParameter> secret = SecretParameter.of(alternative == Alternative.SECRET ? stored : null);
        type.getItems().addAll(TEXT, NUMBER, conditions ? CONDITION : JSON, NONE);
        if (alternative == Alternative.SECRET) {
            type.getItems().add(SECRET);
        }
        if (secret.isPresent()) {
            type.setValue(SECRET);
            field.setText(secret.get().variable());
        } else if (where != null) {
            type.setValue(CONDITION);
            field.setText(where.toString());
        } else {
            type.setValue(typeOf(binding));
            field.setText(binding.holdsNone() ? "" : binding.text());
        }
        type.setMinWidth(104);
        type.setAccessibleText("Type");
        type.setTooltip(Controls.tooltip("Its type. JSON takes true, false, lists and objects."));

        chosen = !field.getText().isEmpty();
        field.disableProperty().bind(type.valueProperty().isEqualTo(NONE));
        field.textProperty().addListener((property, old, typed) -> {
            chosen &= !typed.isEmpty() || !Set.of(TEXT, NUMBER).contains(type.getValue());
            following = true;
            if (!chosen) {
                type.setValue(typed.matches(NUMERAL) ? NUMBER : TEXT);
            }
            following = false;
            binding.type(value());
        });
        type.valueProperty().addListener((property, old, current) -> {
            if (!following) {
                chosen = true;
                field.setPromptText(current.equals(SECRET) ? "Environment variable" : "Value");
                if (current.equals(SECRET)) {
                    // What it holds is the value, which must not stay in the project.
                    field.clear();
                }
                binding.choose(value());
            }
        });
        getChildren().addAll(field, type);
    }

    private static String typeOf(OptionBinding binding) {
        Object stored = binding.get();
        if (binding.holdsNone()) {
            return NONE;
        } else if (stored instanceof Number) {
            return NUMBER;
        }
        return stored == null || stored instanceof String ? TEXT : JSON;
    }

    boolean isCondition() {
        return type.getValue().equals(CONDITION);
    }

    void whenTypeIsChosen(Runnable action) {
        type.valueProperty().addListener((property, old, current) -> action.run());
    }

    TextField field() {
        return field;
    }

    /** What does not read as its type stays text, so that the step says what is wrong with it. */
    private Object value() {
        String typed = field.getText();
        try {
            return switch (type.getValue()) {
                case NONE -> OptionBinding.NONE;
                case CONDITION -> Map.of(RowMatch.WHERE, typed);
                case SECRET -> new SecretParameter(typed.strip()).stored();
                case TEXT -> typed;
                default -> Objects.requireNonNullElse(Json.parse(typed), OptionBinding.NONE);
            };
        } catch (DiagnosticException notJson) {
            return typed;
        }
    }
}
