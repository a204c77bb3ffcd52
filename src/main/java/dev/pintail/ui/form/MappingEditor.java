package dev.pintail.ui.form;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.step.field.MapValues;
import dev.pintail.step.field.MappingFile;
import dev.pintail.step.option.Option;
import dev.pintail.ui.control.Controls;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Edits a map step's entries. The values that have none are listed by frequency, to be filled in place. */
final class MappingEditor extends VBox {
    private static final int MOST_SHOWN = 50;
    /** Up to so many entries need no search. */
    private static final int FEW = 8;

    private final MappingStore store;
    private final Option<?> option;
    private final FormContext form;
    private final VBox unmapped = Controls.styled(new VBox(), "list-editor", "unmapped");
    private final VBox entries = Controls.styled(new VBox(), "list-editor", "mapping-entries");
    private final TextField search = new TextField();
    private final Label trouble = Controls.paragraph("", "problem", "error");
    private final Button merge = Controls.button("Merge spellings, keep the rest", this::mergeSpellings);
    private List<MappingFile.Unmapped> listed = List.of();

    /** @param option the one that holds the entries, or that names their file */
    MappingEditor(Option<?> option, OptionBinding binding, FormContext form) {
        this.option = option;
        this.store = option.equals(MapValues.TABLE)
                ? new MappingStore.InFile(binding, form)
                : new MappingStore.InStep(binding);
        this.form = form;
        getStyleClass().add("list-editor");
        search.setPromptText("Find an entry");
        search.textProperty().addListener((property, old, typed) -> showEntries());
        Controls.setShown(trouble, false);
        Controls.describe(
                merge,
                "Keeps each value above, and gives those that differ only in case or spacing their commonest spelling");
        merge.setId("merge-spellings");
        Controls.setShown(merge, false);
        getChildren().addAll(trouble, unmapped, merge, entries);
        form.diagnostics().addListener((InvalidationListener) changed -> showUnmapped());
        // Only a new path changes the entries from outside. The editor's own edits must not take the focus from its
        // fields.
        form.afterEachEdit(() -> {
            if (store instanceof MappingStore.InFile) {
                showEntries();
            }
        });
        showEntries();
    }

    private void showUnmapped() {
        List<MappingFile.Unmapped> values = form.diagnostics().stream()
                .flatMap(diagnostic -> diagnostic.fixes().stream())
                .filter(fix -> fix.option().equals(option.name()))
                .map(Fix::value)
                .filter(MappingFile.Unmapped.class::isInstance)
                .map(MappingFile.Unmapped.class::cast)
                .limit(MOST_SHOWN)
                .toList();
        if (values.equals(listed)) {
            return;
        }
        listed = values;
        Controls.setShown(merge, !values.isEmpty());
        // A row that stays keeps its field, with the focus and whatever has been typed into it.
        unmapped.getChildren().removeIf(row -> !values.contains(row.getUserData()));
        for (int i = 0; i < values.size(); i++) {
            MappingFile.Unmapped value = values.get(i);
            if (unmapped.getChildren().stream().noneMatch(row -> value.equals(row.getUserData()))) {
                unmapped.getChildren().add(i, unmappedRow(value));
            }
        }
    }

    private void mergeSpellings() {
        List<String> values = listed.stream().map(MappingFile.Unmapped::value).toList();
        changeAndShow(mapping -> mapping.withMergedSpellings(values));
    }

    private Node unmappedRow(MappingFile.Unmapped value) {
        Label label =
                Controls.label(Wording.number(value.rows()) + " × " + Wording.quote(Wording.oneLine(value.value())));
        label.setTooltip(Controls.tooltip(value.value() + ": " + Wording.count(value.rows(), "row")));
        label.setPrefWidth(140);
        TextField field = Controls.growing(new TextField());
        field.setPromptText("maps to…");
        field.setAccessibleText("Value for " + value.value());
        HBox row = Controls.inline(label, field);
        row.setUserData(value);
        onCommit(field, () -> {
            int next = unmapped.getChildren().indexOf(row) + 1;
            if (change(mapping -> mapping.plus(List.of(MappingFile.Entry.exactly(value.value(), field.getText()))))) {
                if (field.isFocused() && next < unmapped.getChildren().size()) {
                    ListEditor.focusFirst(unmapped.getChildren().get(next));
                }
                field.setDisable(true);
                showEntries();
            }
        });
        return row;
    }

    private void showEntries() {
        entries.getChildren().removeIf(node -> !search.equals(node));
        Optional<MappingFile> mapping;
        try {
            mapping = store.read();
        } catch (DiagnosticException reportedByTheStep) {
            return;
        }
        List<MappingFile.Entry> all = mapping.orElse(MappingFile.EMPTY).entries();
        Controls.setShown(search, all.size() > FEW || !search.getText().isEmpty());
        if (store.isAbsent()) {
            entries.getChildren().add(Controls.button("Create the table", () -> changeAndShow(unchanged -> unchanged)));
        } else if (mapping.isPresent()) {
            if (entries.getChildren().isEmpty()) {
                entries.getChildren().add(search);
            }
            String wanted = search.getText().toLowerCase(Locale.ROOT);
            List<Integer> found = IntStream.range(0, all.size())
                    .filter(i -> (all.get(i).match() + "\n" + all.get(i).value())
                            .toLowerCase(Locale.ROOT)
                            .contains(wanted))
                    .boxed()
                    .toList();
            found.stream().limit(MOST_SHOWN).forEach(i -> entries.getChildren().add(entryRow(i, all.get(i))));
            if (found.size() > MOST_SHOWN) {
                entries.getChildren()
                        .add(Controls.label("and " + Wording.number(found.size() - MOST_SHOWN) + " more", "muted"));
            }
            entries.getChildren().add(newEntryRow());
        }
    }

    private Node entryRow(int index, MappingFile.Entry entry) {
        TextField match = Controls.growing(new TextField(entry.match()));
        TextField value = Controls.growing(new TextField(entry.value()));
        MappingFile.Entry[] stored = {entry};
        // The file is read again for each change, since another program may have edited it.
        Function<Optional<MappingFile.Entry>, UnaryOperator<MappingFile>> replacing = replacement -> mapping -> {
            if (index >= mapping.entries().size()
                    || !stored[0].equals(mapping.entries().get(index))) {
                throw Diagnostic.failed("The table has changed on disk. Select the step again.")
                        .error();
            }
            return mapping.with(index, replacement);
        };
        Stream.of(match, value)
                .forEach(field -> onCommit(field, () -> {
                    MappingFile.Entry edited = new MappingFile.Entry(match.getText(), value.getText());
                    if (change(replacing.apply(Optional.of(edited)))) {
                        stored[0] = edited;
                    }
                }));
        Runnable remove = () -> changeAndShow(replacing.apply(Optional.empty()));
        return Controls.inline(match, value, Controls.iconButton("mdi2c-close", "Remove the entry", remove));
    }

    private Node newEntryRow() {
        TextField match = Controls.growing(new TextField());
        TextField value = Controls.growing(new TextField());
        match.setPromptText("text or /regex/");
        value.setPromptText("value");
        UnaryOperator<MappingFile> append =
                mapping -> mapping.plus(List.of(new MappingFile.Entry(match.getText(), value.getText())));
        Button add = Controls.iconButton("mdi2p-plus", "Add the entry", () -> changeAndShow(append));
        add.disableProperty().bind(match.textProperty().isEmpty());
        value.setOnAction(event -> add.fire());
        return Controls.inline(match, value, add);
    }

    /** On Enter, or when the focus leaves, if the text has changed. */
    private static void onCommit(TextField field, Runnable action) {
        String[] committed = {field.getText()};
        Runnable commit = () -> {
            if (!field.getText().equals(committed[0])) {
                committed[0] = field.getText();
                action.run();
            }
        };
        field.setOnAction(event -> commit.run());
        field.focusedProperty().addListener((property, old, focused) -> commit.run());
    }

    private void changeAndShow(UnaryOperator<MappingFile> edit) {
        if (change(edit)) {
            showEntries();
        }
    }

    private boolean change(UnaryOperator<MappingFile> edit) {
        try {
            store.read().map(edit).ifPresent(store::write);
            Controls.setShown(trouble, false);
            return true;
        } catch (DiagnosticException e) {
            trouble.setText(e.diagnostics().get(0).advice());
            Controls.setShown(trouble, true);
            return false;
        }
    }
}
