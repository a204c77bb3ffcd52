package dev.pintail.ui.view;

import java.util.Objects;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.project.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** Edits the project's parameters. */
final class ParametersForm extends VBox {
    private final List<Entry> entries = new ArrayList<>();
    private final VBox rows = Controls.styled(new VBox(), "list-editor");
    private final Consumer<Map<String, @Nullable Object>> store;

    private static final class Entry {
    final TextField name = Controls.growing(new TextField());

    @Nullable
    Object value;
}

ParametersForm(Map<String, @Nullable Object> parameters, Consumer<Map<String, @Nullable Object>> store) {
        this.store = store;
        getStyleClass().add("option");
        parameters.forEach(this::add);
        Button add = ListEditor.addButton("Add a parameter", () -> add("", "").requestFocus());
getChildren()
                .addAll(
                        Controls.label("Project parameters", "form-title"),
                        Controls.paragraph(
                                "Write ${name} in a path, or meta['name'] in an expression. Select a step to see its settings.",
                                "muted"),
                        rows,
                        add);
    }

    private TextField add(String name, @Nullable Object value) {
        Entry entry = new Entry();
entry.name.setText(name);
entry.name.setPromptText("name");
entry.value = value;
ConstantEditor editor = new ConstantEditor(new Slot(() -> Objects.requireNonNullElse(entry.value, Slot.NONE), (changed, typed) -> {
    entry.value = Slot.NONE.equals(changed) ? null : changed;
    storeAll();
}), false);
editor.field().setPromptText("value");
HBox row = Controls.styled(new HBox(entry.name, Controls.growing(editor)), "inline", "parameter");
row.getChildren().add(Controls.iconButton("mdi2c-close", "Remove", () -> {
            entries.remove(entry);
            rows.getChildren().remove(row);
            storeAll();
        }));
        entry.name.textProperty().addListener((property, old, typed) -> storeAll());
entries.add(entry);
        rows.getChildren().add(row);
        return entry.name;
    }

    private void storeAll() {
        Map<String, @Nullable Object> parameters = new LinkedHashMap<>();
        for (Entry entry : entries) {
            String name = entry.name.getText();
            Controls.setState(entry.name, "danger", parameters.containsKey(name));
            if (!name.isEmpty() && !parameters.containsKey(name)) {
                parameters.put(name, entry.value);
            }
        }
        store.accept(parameters);
    }
}
