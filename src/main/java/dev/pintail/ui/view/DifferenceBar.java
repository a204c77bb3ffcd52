package dev.pintail.ui.view;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.Words;
import dev.pintail.ui.model.Designer;
import dev.pintail.ui.model.Inquiry;
import dev.pintail.ui.model.PreviewModel;
import dev.pintail.ui.model.Subject;
import dev.pintail.workspace.Difference;
import dev.pintail.workspace.Lens;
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
    private final Inquiry<Difference> difference;
    private final Map<Lens, ButtonBase> chips = new HashMap<>();

    DifferenceBar(Designer designer) {
        this.preview = designer.preview();
        this.difference = designer.inquiryAboutStep();
        setId("difference");
        difference.ask(Subject::difference);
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

    private void show(Difference found) {
        for (Difference.Count count : found.counts()) {
            if (count.lens().column().isEmpty()) {
                Button chip = Controls.button(
                        count.sentence(),
                        () -> preview.refocus(focus ->
                                focus.through(focus.lens().equals(count.lens()) ? Lens.OUTPUT : count.lens())));
                String kind =
                        count.lens().kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
                chip.setId("count-" + kind);
                chip.getStyleClass().addAll("count", count.number() == 0 ? "none" : kind);
                chips.put(count.lens(), chip);
                getChildren().add(chip);
                byColumn(found, count.lens().kind()).ifPresent(getChildren()::add);
            }
        }
        found.columns().byFate().forEach((fate, names) -> {
            Label label = Controls.label(Words.count(names.size(), "column") + " " + fate, "count", "columns");
            label.setTooltip(Controls.tooltip(String.join("\n", names)));
            label.setAccessibleHelp(String.join(", ", names));
            getChildren().add(label);
        });
        highlight();
    }

    /** Where cells of several columns count, a menu of them. */
    private Optional<Node> byColumn(Difference found, Lens.Kind kind) {
        List<Difference.Count> parts = found.counts().stream()
                .filter(count ->
                        count.lens().kind() == kind && count.lens().column().isPresent())
                .toList();
        MenuButton menu = Controls.styled(new MenuButton(), Styles.FLAT, Styles.SMALL, "by-column");
        menu.setAccessibleText("By column");
        menu.setTooltip(Controls.tooltip("By column"));
        parts.forEach(part -> menu.getItems()
                .add(Controls.item(
                        part.sentence(),
                        "mdi2t-table-column",
                        () -> preview.refocus(focus -> focus.through(part.lens())))));
        return Optional.<Node>of(menu).filter(unused -> parts.size() > 1);
    }

    private void highlight() {
        Lens.Kind shown = preview.focusProperty().get().lens().kind();
        chips.forEach((lens, chip) -> Controls.setState(chip, "current", lens.kind() == shown));
    }
}
