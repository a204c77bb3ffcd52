package dev.pintail.ui.editor;

import dev.pintail.ui.control.Controls;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SegmentedButton;
import org.jspecify.annotations.Nullable;

/** A searchable list of the functions of both languages, with help and an example for the chosen one. */
public final class FunctionBrowser extends VBox {
    private final TextField search = new TextField();
    private final ListView<FunctionEntry> results = Controls.growing(new ListView<>());
    private final ToggleButton excel = new ToggleButton("Excel");

    /** Only to read. */
    public FunctionBrowser() {
        this(true, null);
    }

    /** @param insert gets the text that starts a call, and whether that is Excel's */
    FunctionBrowser(boolean showsExcel, @Nullable BiConsumer<String, Boolean> insert) {
        setId("function-browser");
        getStyleClass().add("function-browser");
        getStylesheets().add(CodeView.STYLES);
        search.setId("function-search");
        search.setPromptText("Search by name or purpose, such as “working days”");
        ToggleButton python = new ToggleButton("Python");
        (showsExcel ? excel : python).setSelected(true);
        SegmentedButton languages = new SegmentedButton(excel, python);
        languages.getToggleGroup().selectedToggleProperty().addListener((property, old, chosen) -> {
            if (chosen == null) {
                old.setSelected(true);
            }
            fill();
        });
        search.textProperty().addListener((property, old, typed) -> fill());
        results.setPlaceholder(Controls.paragraph(
                "No function fits. What needs other rows, as SUMIF does, is a step in the palette.", "muted"));
        Controls.render(results, entry -> {
            Label name = Controls.label(entry.name(), "completion-name");
            name.setMinWidth(USE_PREF_SIZE);
            return Controls.styled(new HBox(name, Controls.label(entry.help(), "completion-detail")), "function-row");
        });
        Controls.steer(search, results);
        getChildren().addAll(Controls.inline(Controls.growing(search), languages), results, details());
        if (insert != null) {
            Runnable take =
                    () -> Optional.ofNullable(results.getSelectionModel().getSelectedItem())
                            .ifPresent(entry -> insert.accept(entry.call(), excel.isSelected()));
            Controls.onEnter(search, take);
            Controls.onEnter(results, take);
            results.setOnMouseClicked(event -> {
                if (event.getClickCount() == 2) {
                    take.run();
                }
            });
            getChildren().add(Controls.inline(Controls.spacer(), Controls.button("Insert", take)));
        }
        fill();
    }

    private VBox details() {
        Label signature = Controls.paragraph("", "function-signature");
        Label help = Controls.paragraph("");
        Label example = Controls.paragraph("", "first-results");
        results.getSelectionModel().selectedItemProperty().addListener((property, old, entry) -> {
            signature.setText(entry == null ? "" : entry.signature());
            help.setText(entry == null ? "" : entry.help());
            example.setText(entry == null ? "" : entry.example());
        });
        return Controls.styled(new VBox(signature, help, example), "function-details");
    }

    private void fill() {
        results.getItems()
                .setAll(FunctionEntry.search(
                        excel.isSelected() ? FunctionEntry.excel() : FunctionEntry.python(), search.getText()));
        results.getSelectionModel().selectFirst();
        results.scrollTo(0);
    }
}
