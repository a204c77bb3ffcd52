package dev.pintail.ui.grid;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import dev.pintail.ui.control.Controls;
import dev.pintail.workspace.preview.GridRow;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One cell in full: as a tree if it is nested, else as text. */
final class CellViewer extends VBox {
    private static final int LEVELS_OPEN = 3;

    CellViewer(GridRow line, int column) {
        getStyleClass().add("sheet-form");
        setId("cell-viewer");
        String cell = line.cells().get(column);
        getChildren().add(nested(cell).<Node>map(CellViewer::tree).orElseGet(() -> text(cell)));
        if (line.was().containsKey(column)) {
            getChildren().add(Controls.label("Before this step", "option-label"));
            getChildren().add(text(line.was().get(column)));
        }
    }

    private static Optional<Object> nested(@Nullable String cell) {
        try {
            return Optional.ofNullable(cell)
                    .map(Json::parse)
                    .filter(value -> value instanceof Map || value instanceof List);
        } catch (DiagnosticException notJson) {
            return Optional.empty();
        }
    }

    private static Node text(@Nullable String cell) {
        TextArea area = new TextArea(Objects.requireNonNullElse(cell, ""));
        area.setEditable(false);
        area.setWrapText(true);
        area.setPrefRowCount(4);
        area.setAccessibleText("The value");
        String size = cell == null ? "None" : Wording.count(cell.codePointCount(0, cell.length()), "character");
        return new VBox(4, area, Controls.label(size, "muted"));
    }

    private static Node tree(Object value) {
        TreeView<String> tree = Controls.styled(new TreeView<>(branch("", value, 0)), Styles.DENSE);
        tree.setPrefHeight(320);
        tree.setAccessibleText("The value");
        return tree;
    }

    private static TreeItem<String> branch(String label, @Nullable Object value, int level) {
        TreeItem<String> item = new TreeItem<>();
        if (value instanceof Map<?, ?> members) {
            item.setValue(label + Wording.count(members.size(), "key"));
            members.forEach((key, member) -> item.getChildren().add(branch(key + ": ", member, level + 1)));
        } else if (value instanceof List<?> items) {
            item.setValue(label + Wording.count(items.size(), "item"));
            items.forEach(
                    each -> item.getChildren().add(branch(item.getChildren().size() + ": ", each, level + 1)));
        } else {
            item.setValue(label + (value == null ? "None" : Json.oneLine(value)));
        }
        item.setExpanded(level < LEVELS_OPEN);
        return item;
    }
}
