package dev.pintail.ui.canvas;

import dev.pintail.step.StepType;
import dev.pintail.ui.control.Controls;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.DataFormat;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.controlsfx.control.textfield.CustomTextField;
import org.controlsfx.control.textfield.TextFields;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** The steps, to search and to drag onto the canvas. Enter or a double click adds one behind the selected step. */
public final class PaletteView extends VBox {
    /** The width of a cell's padding and of the scroll bar. */
    private static final double BESIDE_ENTRY = 26;

    private final CustomTextField search = (CustomTextField) TextFields.createClearableTextField();
    private final ListView<StepType> list = new ListView<>();

    public PaletteView(CodePalette library, Consumer<StepType> add) {
        library.entriesProperty()
                .addListener((property, old, found) -> list.getItems().setAll(library.search(search.getText())));
        getStyleClass().add("palette");
        search.setId("palette-search");
        search.setPromptText("Search steps");
        search.setLeft(new FontIcon("mdi2m-magnify"));
        search.textProperty().addListener((property, old, query) -> {
            list.getItems().setAll(library.search(query));
            list.getSelectionModel().clearAndSelect(query.isEmpty() ? -1 : 0);
            list.scrollTo(0);
        });
        Runnable addChosen = () -> Optional.ofNullable(list.getSelectionModel().getSelectedItem())
                .ifPresent(type -> {
                    search.clear();
                    add.accept(type);
                });
        search.setOnAction(event -> addChosen.run());
        Controls.steer(search, list);
        search.setAccessibleText("Search steps");
        list.setAccessibleText("Steps");
        list.setId("palette-list");
        list.getItems().setAll(library.search(""));
        list.setPlaceholder(Controls.label("No step matches", "muted"));
        list.setCellFactory(view -> new Entry(add));
        Controls.onEnter(list, addChosen);
        setMargin(search, new Insets(8, 8, 0, 8));
        getChildren().addAll(search, Controls.growing(list));
    }

    /** The step that is being dragged from a palette, if one is. */
    static Optional<StepType> dragged(DragEvent event) {
        return event.getGestureSource() instanceof Entry entry
                ? Optional.ofNullable(entry.getItem())
                : Optional.empty();
    }

    public void focusSearch() {
        search.requestFocus();
        search.selectAll();
    }

    private final class Entry extends ListCell<StepType> {
        Entry(Consumer<StepType> add) {
            setPrefWidth(0);
            setOnMouseClicked(event -> {
                if (event.getClickCount() == 2 && !isEmpty()) {
                    add.accept(getItem());
                }
            });
            setOnDragDetected(event -> {
                if (!isEmpty()) {
                    Dragboard board = startDragAndDrop(TransferMode.COPY);
                    board.setContent(Map.of(DataFormat.PLAIN_TEXT, getItem().title()));
                    board.setDragView(getGraphic().snapshot(null, null));
                }
            });
        }

        /** As high as its title needs, which wraps in a narrow palette. */
        @Override
        protected double computePrefHeight(double width) {
            return getGraphic() instanceof Region entry
                    ? entry.prefHeight(entry.getPrefWidth())
                    : super.computePrefHeight(width);
        }

        @Override
        protected void updateItem(@Nullable StepType type, boolean empty) {
            super.updateItem(type, empty);
            setGraphic(null);
            setTooltip(null);
            if (type == null || empty) {
                return;
            }
            Label title = Controls.paragraph(type.title(), "step-entry");
            title.setGraphic(NodeView.icon(type));
            VBox entry = new VBox(title);
            entry.prefWidthProperty().bind(list.widthProperty().subtract(BESIDE_ENTRY));
            entry.setMaxWidth(USE_PREF_SIZE);
            List<StepType> shown = list.getItems();
            if (search.getText().isEmpty()
                    && (getIndex() == 0 || shown.get(getIndex() - 1).category() != type.category())) {
                entry.getChildren().add(0, Controls.label(type.category().title(), "family-heading"));
            }
            setGraphic(entry);
            setAccessibleText(type.title());
            setTooltip(Controls.tooltip(type.help()));
        }
    }
}
