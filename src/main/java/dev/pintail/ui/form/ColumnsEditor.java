package dev.pintail.ui.form;

import dev.pintail.project.Json;
import dev.pintail.ui.control.Controls;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SearchableComboBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** Edits an ordered choice of columns: a chip for each, and a searchable list of the others. */
final class ColumnsEditor extends VBox {
    private final OptionBinding binding;
    private final ObservableList<String> available;
    private final FlowPane chips = Controls.styled(new FlowPane(), "chips");

    ColumnsEditor(OptionBinding binding, ObservableList<String> available) {
        this.binding = binding;
        this.available = available;
        getStyleClass().add("list-editor");
        available.addListener((InvalidationListener) changed -> fill());
        fill();
    }

    private void fill() {
        boolean focused = isFocusWithin();
        List<String> chosen =
                Json.items(binding.get()).stream().map(String::valueOf).toList();
        chips.getChildren().clear();
        for (int i = 0; i < chosen.size(); i++) {
            int index = i;
            Button chip =
                    Controls.styled(Controls.button(chosen.get(i), () -> change(items -> items.remove(index))), "chip");
            chip.setGraphic(new FontIcon("mdi2c-close"));
            chip.setAccessibleText("Remove " + chosen.get(i));
            chips.getChildren().add(chip);
        }
        Controls.setShown(chips, !chosen.isEmpty());
        List<String> others =
                available.stream().filter(name -> !chosen.contains(name)).toList();
        ComboBox<String> picker =
                Controls.growing(adder("Add a column…", others, name -> change(items -> items.add(name))));
        Button all = Controls.iconButton(
                "mdi2c-check-all", "Add all the others", () -> change(items -> items.addAll(others)));
        getChildren().setAll(chips, available.isEmpty() ? Controls.inline(byName()) : Controls.inline(picker, all));
        if (focused) {
            ListEditor.focusFirst(getChildren().get(1));
        }
    }

    /** For a table whose columns are not known here, such as a stream's. */
    private TextField byName() {
        TextField name = Controls.growing(new TextField());
        name.setPromptText("Type a column's name, then Enter");
        name.setOnAction(event -> {
            if (!name.getText().isEmpty()) {
                change(items -> items.add(name.getText()));
            }
        });
        return name;
    }

    private void change(Consumer<List<@Nullable Object>> edit) {
        binding.changeItems(edit);
        fill();
    }

    /** A searchable list from which a choice adds something. */
    static ComboBox<String> adder(String prompt, List<String> choices, Consumer<String> add) {
        ComboBox<String> picker = new SearchableComboBox<>(FXCollections.observableArrayList(choices));
        picker.setPromptText(prompt);
        picker.setMaxWidth(Double.MAX_VALUE);
        // Once the list has closed, since moving through it changes the value too.
        picker.setOnHidden(event -> Platform.runLater(() -> Optional.ofNullable(picker.getValue())
                .filter(name -> picker.getScene() != null)
                .ifPresent(add)));
        return picker;
    }
}
