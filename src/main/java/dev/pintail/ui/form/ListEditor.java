package dev.pintail.ui.form;

import atlantafx.base.theme.Styles;
import dev.pintail.project.Json;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.OptionType;
import dev.pintail.ui.control.Controls;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** Edits a list of any type, with a row for each item. An empty list shows one row to fill in. */
final class ListEditor extends VBox {
    private final OptionType<?> item;
    private final OptionBinding binding;
    private final OptionEditors editors;
    private final Object blank;

    ListEditor(OptionType<?> item, OptionBinding binding, OptionEditors editors) {
        this.item = item;
        this.binding = binding;
        this.editors = editors;
        this.blank = blank(item);
        getStyleClass().add("list-editor");
        fill(Math.max(1, Json.items(binding.get()).size()));
    }

    private void fill(int rows) {
        getChildren().clear();
        for (int i = 0; i < rows; i++) {
            int index = i;
            Button remove = Controls.iconButton("mdi2c-close", "Remove", () -> {
                if (index < Json.items(binding.get()).size()) {
                    binding.changeItems(items -> items.remove(index));
                }
                fill(Math.max(1, rows - 1));
            });
            remove.setFocusTraversable(false);
            getChildren()
                    .add(Controls.styled(
                            new HBox(Controls.growing(editors.of(item, binding.item(index, blank))), remove),
                            "list-row"));
        }
        getChildren().add(addButton("Add", () -> {
            fill(rows + 1);
            focusFirst(getChildren().get(rows));
        }));
    }

    /** What stands for a value that is not set yet. */
    static Object blank(OptionType<?> type) {
        if (type instanceof GroupType || type instanceof MapType) {
            return Map.of();
        }
        return type instanceof ListType ? List.of() : "";
    }

    static Button addButton(String text, Runnable action) {
        Button add = Controls.styled(Controls.button(text, action), "add-item", Styles.FLAT);
        add.setGraphic(new FontIcon("mdi2p-plus"));
        return add;
    }

    static void focusFirst(Node row) {
        row.applyCss();
        Controls.firstFocusable(row).ifPresent(Node::requestFocus);
    }
}
