package dev.pintail.ui.pane;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.Wording;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.model.AsyncQuery;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.model.PortData;
import dev.pintail.ui.model.PreviewModel;
import dev.pintail.workspace.inspect.StepDifference;
import dev.pintail.workspace.preview.RowFilter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.FlowPane;

/** What the step did, in counts. A click on one shows its rows. */
final class DifferenceBar extends FlowPane {
    private final PreviewModel preview;
    private final AsyncQuery<StepDifference> difference;
    private final Map<RowFilter, ButtonBase> chips = new HashMap<>();

    DifferenceBar(DesignerModel designer) {
        this.preview = designer.preview();
        this.difference = designer.queryAboutStep();
        setId("difference");
        difference.ask(PortData::difference);
        difference.answerProperty().addListener((property, old, answer) -> fill());
        preview.busyProperty().addListener((property, old, busy) -> {
            if (chips.isEmpty()) {
                fill();
            }
        });
        preview.focusProperty().addListener((property, old, focus) -> highlight());
    }

    private void fill() {
        getChildren().clear();
        chips.clear();
        difference.answerProperty().get().ifPresentOrElse(this::show, () -> {
            if (preview.busyProperty().get()) {
                getChildren().add(Controls.label("Going through all rows…", "muted"));
            }
        });
    }

    private void show(StepDifference found) {
        for (StepDifference.Count count : found.counts()) {
            if (count.filter().column().isEmpty()) {
                Button chip = Controls.button(
                        count.sentence(),
                        () -> preview.refocus(focus -> focus.through(
                                focus.filter().equals(count.filter()) ? RowFilter.OUTPUT : count.filter())));
                String kind =
                        count.filter().kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
                chip.setId("count-" + kind);
                chip.getStyleClass().addAll("count", count.number() == 0 ? "none" : kind);
                chips.put(count.filter(), chip);
                getChildren().add(chip);
                byColumn(found, count.filter().kind()).ifPresent(getChildren()::add);
            }
        }
        found.columns().byFate().forEach((fate, names) -> {
            Label label = Controls.label(Wording.count(names.size(), "column") + " " + fate, "count", "columns");
            label.setTooltip(Controls.tooltip(String.join("\n", names)));
            label.setAccessibleHelp(String.join(", ", names));
            getChildren().add(label);
        });
        highlight();
    }

    /** Where cells of several columns count, a menu of them. */
    private Optional<Node> byColumn(StepDifference found, RowFilter.Kind kind) {
        List<StepDifference.Count> parts = found.counts().stream()
                .filter(count ->
                        count.filter().kind() == kind && count.filter().column().isPresent())
                .toList();
        MenuButton menu = Controls.styled(new MenuButton(), Styles.FLAT, Styles.SMALL, "by-column");
        Controls.describe(menu, "By column");
        for (StepDifference.Count part : parts) {
            Runnable show = () -> preview.refocus(focus -> focus.through(part.filter()));
            menu.getItems().add(Controls.item(part.sentence(), "mdi2t-table-column", show));
        }
        return parts.size() > 1 ? Optional.of(menu) : Optional.empty();
    }

    private void highlight() {
        RowFilter.Kind shown = preview.focusProperty().get().filter().kind();
        chips.forEach((filter, chip) -> Controls.setState(chip, "current", filter.kind() == shown));
    }
}
