package dev.pintail.ui.grid;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.model.AsyncQuery;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.workspace.inspect.ColumnProfile;
import java.util.List;
import java.util.Optional;
import javafx.event.ActionEvent;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import org.jspecify.annotations.Nullable;

/** What a header's arrow opens: the column's values with their counts, to be searched and ticked. */
final class ValueFilterPopup extends Popup {
    private static final double WIDTH = 300;
    private static final double LIST_HEIGHT = 230;

    private final AsyncQuery<List<ColumnProfile.Value>> values;
    private final TextField search = new TextField();
    private final CheckBox all = new CheckBox();
    private final ListView<ColumnProfile.Value> list = Controls.styled(new ListView<>(), Styles.DENSE);
    private final Label waiting = Controls.paragraph("", "muted");
    private final Label more = Controls.paragraph("", "muted", "counts");
    private final MenuButton actions = Controls.styled(new MenuButton("Sort, clean and more"), Styles.SMALL);
    private final Button apply = Controls.styled(Controls.button("Filter", this::apply), Styles.ACCENT);
    private final VBox content;
    private Optional<Subject> subject = Optional.empty();

    private record Subject(ColumnMenu menu, Field field, ValueFilterModel ticks) {}

    ValueFilterPopup(DesignerModel designer) {
        values = designer.queryAboutStep();
        values.onChange(this::showValues);
        search.setPromptText("Search");
        search.setAccessibleText("Search the values");
        search.textProperty().addListener((property, old, typed) -> ask());
        search.setOnAction(event -> apply.fire());
        all.setId("tick-all");
        all.setOnAction(event -> subject.ifPresent(open -> {
            open.ticks.tickAll(all.isSelected());
            list.refresh();
            showState();
        }));
        list.setPlaceholder(waiting);
        list.setPrefHeight(LIST_HEIGHT);
        list.setAccessibleText("Values");
        Controls.render(list, this::row);
        actions.setMaxWidth(Double.MAX_VALUE);
        apply.setId("apply-filter");
        HBox buttons = Controls.inline(Controls.spacer(), Controls.button("Cancel", this::hide), apply);
        content = Controls.styled(new VBox(actions, search, all, list, more, buttons), "sheet");
        content.setId("value-filter");
        content.setPrefWidth(WIDTH);
        // Where windows cannot be transparent, a shadow would be a white frame.
        content.setStyle("-fx-effect: null; -fx-background-radius: 0;");
        getContent().add(content);
        setAutoHide(true);
        setAnchorLocation(AnchorLocation.CONTENT_TOP_RIGHT);
        setOnHidden(event -> {
            subject = Optional.empty();
            values.drop();
        });
    }

    /** @param items the column's menu */
    void open(Node owner, Point2D screen, ColumnMenu menu, Field field, List<MenuItem> items) {
        hide();
        search.clear();
        subject = Optional.of(new Subject(menu, field, new ValueFilterModel(field)));
        actions.getItems().setAll(items);
        items.forEach(this::hideOnAction);
        // A popup has a scene of its own, which lacks the window's styles.
        getScene().getRoot().getStylesheets().setAll(owner.getScene().getRoot().getStylesheets());
        ask();
        show(owner.getScene().getWindow(), screen.getX(), screen.getY());
        search.requestFocus();
    }

    private void hideOnAction(MenuItem item) {
        if (item instanceof Menu group) {
            group.getItems().forEach(this::hideOnAction);
        } else {
            item.addEventHandler(ActionEvent.ACTION, event -> hide());
        }
    }

    private void ask() {
        String wanted = search.getText();
        subject.ifPresent(open -> values.ask(data -> data.profiler(open.menu.port(), open.field.name())
                .map(profiler -> profiler.values(wanted, ValueFilterModel.MOST_LISTED + 1))));
        showValues();
    }

    private void showValues() {
        Optional<List<ColumnProfile.Value>> found = values.answerProperty().get();
        subject.ifPresent(open -> {
            open.ticks.show(found.orElse(List.of()), !search.getText().isEmpty());
            list.getItems().setAll(open.ticks.listed());
            waiting.setText(found.isPresent() ? "No values." : values.placeholder("", "Going through all rows…"));
            all.setText(search.getText().isEmpty() ? "Select all" : "Select all that are found");
            more.setText("These are the first " + Wording.number(ValueFilterModel.MOST_LISTED)
                    + " values. Search for others.");
            Controls.setShown(more, open.ticks.isCutShort());
            showState();
        });
    }

    private void showState() {
        subject.ifPresent(open -> {
            long ticked =
                    open.ticks.listed().stream().filter(open.ticks::isTicked).count();
            all.setSelected(ticked == open.ticks.listed().size());
            all.setIndeterminate(ticked > 0 && !all.isSelected());
            apply.setDisable(open.ticks.filter().isEmpty());
        });
    }

    private Region row(ColumnProfile.Value value) {
        String cell = value.cell();
        CheckBox box = Controls.growing(new CheckBox(label(cell)));
        box.setMnemonicParsing(false);
        box.setMaxWidth(Double.MAX_VALUE);
        subject.ifPresent(open -> {
            box.setSelected(open.ticks.isTicked(value));
            box.setOnAction(event -> {
                open.ticks.tick(value, box.isSelected());
                showState();
            });
        });
        Label rows = Controls.label(Wording.number(value.rows()), "muted", "counts");
        rows.setMinWidth(Region.USE_PREF_SIZE);
        return Controls.inline(box, rows);
    }

    private static String label(@Nullable String cell) {
        if (cell == null) {
            return "(None)";
        }
        return cell.isEmpty() ? "(empty)" : GridPainter.spelt(cell);
    }

    private void apply() {
        Optional<Subject> open = subject;
        hide();
        open.ifPresent(chosen -> chosen.ticks.filter().ifPresent(chosen.menu::add));
    }
}
