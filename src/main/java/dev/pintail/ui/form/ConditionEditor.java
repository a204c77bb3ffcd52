package dev.pintail.ui.form;

import atlantafx.base.theme.Styles;
import dev.pintail.step.StepTrait;
import dev.pintail.step.catalog.Steps;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.editor.ExpressionEditor;
import dev.pintail.workspace.condition.Comparison;
import dev.pintail.workspace.condition.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Edits a condition with pickers or as text. The pickers write a formula, and read any that they could have written. */
final class ConditionEditor extends VBox {
    private static final String ALL = "and";
    private static final String ANY = "or";

    private final OptionBinding binding;
    private final FormContext form;
    private final String path;
    private final List<ComparisonRow> rows = new ArrayList<>();
    private final Button toPickers = link("Use pickers", "to-pickers", this::startWithPickers);
    private final boolean undecided;
    private boolean any;

    ConditionEditor(OptionBinding binding, FormContext form, String path) {
        this.binding = binding;
        this.form = form;
        this.path = path;
        this.undecided = form.model()
                .project()
                .step(form.step())
                .filter(step -> Steps.has(step, StepTrait.LEAVES_BLANKS_UNDECIDED))
                .isPresent();
        getStyleClass().addAll("list-editor", "condition");
        form.afterEachEdit(this::labelSwitch);
        sceneProperty().addListener((property, old, scene) -> {
            if (scene == null) {
                form.advise(this, Optional.empty());
            }
        });
        Condition.parse(binding.text(), undecided).ifPresentOrElse(this::showPickers, this::showText);
    }

    private static Button link(String text, String styleClass, Runnable action) {
        return Controls.styled(Controls.button(text, action), "condition-switch", styleClass, Styles.FLAT);
    }

    private void showText() {
        // The text's editor takes over the id.
        setId(null);
        form.advise(this, Optional.empty());
        labelSwitch();
        getChildren().setAll(new ExpressionEditor(binding, form, path), toPickers);
    }

    private void labelSwitch() {
        boolean fits = Condition.parse(binding.text(), undecided).isPresent();
        toPickers.setText(fits ? "Use pickers" : "Clear it, and use pickers");
    }

    private void startWithPickers() {
        Optional<Condition> condition = Condition.parse(binding.text(), undecided);
        if (condition.isEmpty()) {
            binding.choose(null);
        }
        showPickers(condition.orElse(new Condition(false, List.of())));
        ListEditor.focusFirst(this);
    }

    private void showPickers(Condition condition) {
        setId(OptionEditors.id(path));
        any = condition.any();
        rows.clear();
        condition.comparisons().forEach(this::addRow);
        arrange();
    }

    private ComparisonRow addRow(Comparison comparison) {
        ComparisonRow row = new ComparisonRow(comparison, form, this::store, this::remove);
        rows.add(row);
        return row;
    }

    private void remove(ComparisonRow row) {
        rows.remove(row);
        arrange();
        store(false);
    }

    private void arrange() {
        if (rows.isEmpty()) {
            addRow(ComparisonRow.empty());
        }
        getChildren().clear();
        for (ComparisonRow row : rows) {
            if (!getChildren().isEmpty()) {
                getChildren().add(conjunction());
            }
            getChildren().add(row);
        }
        Button more = ListEditor.addButton("And / or", () -> {
            ComparisonRow row = addRow(ComparisonRow.empty());
            arrange();
            ListEditor.focusFirst(row);
        });
        Button toText = link("Edit as formula", "to-text", () -> {
            showText();
            ListEditor.focusFirst(this);
        });
        getChildren().add(Controls.inline(Controls.styled(more, "add-comparison"), Controls.spacer(), toText));
    }

    /** All of a condition's comparisons are joined alike, so that it needs no brackets. */
    private Node conjunction() {
        HBox choice = Controls.styled(new HBox(), "conjunction");
        ToggleGroup group = new ToggleGroup();
        for (String word : List.of(ALL, ANY)) {
            RadioButton button = Controls.styled(new RadioButton(word), word);
            button.setToggleGroup(group);
            button.setSelected(word.equals(ANY) == any);
            button.setOnAction(event -> {
                any = word.equals(ANY);
                lookupAll("." + word).forEach(each -> ((RadioButton) each).setSelected(true));
                store(false);
            });
            choice.getChildren().add(button);
        }
        return choice;
    }

    private void store(boolean typed) {
        Condition condition =
                new Condition(any, rows.stream().map(ComparisonRow::comparison).toList());
        form.advise(
                this,
                condition.comparisons().stream()
                        .flatMap(each -> each.advice().stream())
                        .findFirst());
        binding.writer().write(condition.formula(undecided).orElse(null), typed);
    }
}
