package dev.pintail.ui.form;

import dev.pintail.ui.control.Controls;
import dev.pintail.workspace.condition.Comparison;
import dev.pintail.workspace.condition.Comparison.Operand;
import dev.pintail.workspace.condition.Operator;
import dev.pintail.workspace.condition.ValueKind;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.DatePicker;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SearchableComboBox;
import org.jspecify.annotations.Nullable;

/** The pickers of one comparison: a column, an operator that suits its type, and as many values as that takes. */
final class ComparisonRow extends VBox {
    private final FormContext form;
    private final Consumer<Boolean> changed;
    private final ComboBox<String> column = Controls.styled(new SearchableComboBox<String>(), "condition-column");
    private final ComboBox<Operator> operator = Controls.styled(new ComboBox<Operator>(), "condition-operator");
    private final VBox valueRows = Controls.styled(new VBox(), "list-editor");
    private final List<TextField> values = new ArrayList<>();
    private final CheckBox blanks = new CheckBox("Blank cells pass too");

    /** The kind with which the values are written. That of a stored comparison stays until the user edits it. */
    private ValueKind kind;

    private Comparison current;
    private boolean filling;

    /** @param changed is told whether the change was typed */
    ComparisonRow(Comparison stored, FormContext form, Consumer<Boolean> changed, Consumer<ComparisonRow> remove) {
        this.form = form;
        this.changed = changed;
        this.current = stored;
        this.kind = stored.kind();
        getStyleClass().addAll("entry", "comparison");
        column.setPromptText("Choose a column…");
        column.setAccessibleText("Column");
        column.setMaxWidth(Double.MAX_VALUE);
        operator.setAccessibleText("Test");
        operator.setMaxWidth(Double.MAX_VALUE);
        operator.setVisibleRowCount(Operator.values().length);
        Controls.labelled(operator, each -> each.label(kind));
        blanks.setSelected(stored.blanks());
        Controls.setShown(blanks, stored.blanks() != stored.operator().passesBlanks());
        Button drop = Controls.iconButton("mdi2c-close", "Remove this condition", () -> remove.accept(this));
        drop.setFocusTraversable(false);
        getChildren().addAll(Controls.inline(Controls.growing(column), drop), operator, valueRows, blanks);
        fill();

        form.columns(null).addListener((InvalidationListener) columns -> fill());
        column.valueProperty().addListener((property, old, name) -> chosen(name));
        operator.valueProperty().addListener((property, old, test) -> chosen(test));
        blanks.setOnAction(event -> publish(false));
    }

    static Comparison empty() {
        return new Comparison("", ValueKind.TEXT, Operator.IS, List.of(), false);
    }

    Comparison comparison() {
        return current;
    }

    private void chosen(@Nullable Object choice) {
        if (!filling && choice != null) {
            kind = form.typeOf(columnName()).map(ValueKind::of).orElse(kind);
            Operator test = Objects.requireNonNullElse(operator.getValue(), current.operator());
            test = Operator.offeredFor(kind).contains(test)
                    ? test
                    : Operator.offeredFor(kind).get(0);
            current = new Comparison(columnName(), kind, test, operands(test), test.passesBlanks());
            blanks.setSelected(test.passesBlanks());
            fillTest();
            publish(false);
        }
    }

    private String columnName() {
        return Objects.requireNonNullElse(column.getValue(), current.column());
    }

    private void fill() {
        filling = true;
        // A column that has gone stays until another is chosen.
        FormContext.update(
                column.getItems(),
                Stream.concat(form.columns(null).stream(), Stream.of(current.column()))
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .toList());
        column.setValue(current.column().isEmpty() ? null : current.column());
        kind = form.typeOf(current.column()).map(ValueKind::of).orElse(kind);
        fillTest();
    }

    private void fillTest() {
        filling = true;
        FormContext.update(
                operator.getItems(),
                Stream.concat(Operator.offeredFor(kind).stream(), Stream.of(current.operator()))
                        .distinct()
                        .toList());
        operator.setValue(current.operator());
        values.clear();
        valueRows.getChildren().clear();
        current.operands().forEach(operand -> addValue(operand.shown()));
        addEmptyValues();
        Controls.setShown(valueRows, !values.isEmpty());
        markUnreadable();
        filling = false;
    }

    /** A list always ends with an empty picker, for its next value. */
    private void addEmptyValues() {
        Operator test = current.operator();
        while (values.size() < test.leastValues()
                || (values.size() < test.mostValues()
                        && !values.get(values.size() - 1).getText().isEmpty())) {
            addValue("");
        }
    }

    private void addValue(String text) {
        Region picker;
        TextField field;
        if ((kind == ValueKind.DATE || kind == ValueKind.TIME) && !text.startsWith("[")) {
            field = Controls.growing(new TextField());
            field.setPromptText("YYYY-MM-DD");
            field.setAccessibleText("Date");
            picker = Controls.inline(field, calendarFor(field));
        } else {
            ComboBox<String> list = valueList();
            picker = list;
            field = list.getEditor();
            list.setValue(text);
        }
        field.setText(text);
        field.textProperty().addListener((property, old, typed) -> {
            if (!filling) {
                publish(true);
                addEmptyValues();
            }
        });
        picker.getStyleClass().add("condition-value");
        picker.setAccessibleText("Value");
        picker.setMaxWidth(Double.MAX_VALUE);
        values.add(field);
        valueRows.getChildren().add(picker);
    }

    /** Only a date picker's calendar is used. Its own field clears text that is no date, which would drop the comparison. */
    private static Node calendarFor(TextField field) {
        DatePicker calendar = new DatePicker();
        calendar.setEditable(false);
        calendar.setOpacity(0);
        calendar.setFocusTraversable(false);
        calendar.setMinWidth(0);
        calendar.setMaxWidth(0);
        calendar.setOnAction(event -> Optional.ofNullable(calendar.getValue())
                .map(LocalDate::toString)
                .ifPresent(field::setText));
        Button open = Controls.iconButton("mdi2c-calendar-outline", "Choose a date", () -> {
            String typed = field.getText().strip();
            calendar.setValue(ValueKind.DATE.literal(typed).isPresent() ? LocalDate.parse(typed) : null);
            calendar.show();
        });
        return new StackPane(calendar, open);
    }

    /** Offers the column's own values, and the other columns of its kind. */
    private ComboBox<String> valueList() {
        ComboBox<String> list = new ComboBox<>();
        list.setEditable(true);
        list.setPromptText("Type or choose a value");
        ObservableList<String> known = form.valuesOf(current.column());
        list.setOnShowing(event -> {
            Stream<String> others = form.columns(null).stream()
                    .filter(name -> current.operator().takesColumn() && !name.equals(current.column()))
                    .filter(name -> form.typeOf(name).map(ValueKind::of).equals(Optional.of(kind)))
                    .map(name -> new Operand(name, true).shown());
            String typed = list.getEditor().getText();
            filling = true;
            FormContext.update(
                    list.getItems(), Stream.concat(known.stream(), others).toList());
            list.setValue(typed);
            list.getEditor().setText(typed);
            filling = false;
        });
        return list;
    }

    private List<Operand> operands(Operator test) {
        return values.stream()
                .map(TextField::getText)
                .filter(text -> text != null && !text.isEmpty())
                .limit(test.mostValues())
                .map(text -> form.columns(null).stream()
                        .map(name -> new Operand(name, true))
                        .filter(other -> test.takesColumn() && other.shown().equals(text))
                        .findFirst()
                        .orElse(Operand.value(text)))
                .toList();
    }

    private void publish(boolean typed) {
        Operator test = current.operator();
        List<Operand> operands = operands(test);
        current = new Comparison(current.column(), kindFor(test, operands), test, operands, blanks.isSelected());
        markUnreadable();
        changed.accept(typed);
    }

    /** As text, "9" is greater than "100". So a number or a date stays one, and the step asks for a conversion. */
    private ValueKind kindFor(Operator test, List<Operand> operands) {
        return Stream.of(ValueKind.NUMBER, ValueKind.DATE)
                .filter(other -> kind == ValueKind.TEXT && test.orders())
                .filter(other -> operands.stream()
                        .anyMatch(operand -> other.literal(operand.text()).isPresent()))
                .findFirst()
                .orElse(kind);
    }

    private void markUnreadable() {
        Controls.setState(this, "unreadable", !current.isReadable());
    }
}
