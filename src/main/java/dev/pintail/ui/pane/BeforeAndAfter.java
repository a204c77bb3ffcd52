package dev.pintail.ui.pane;

import dev.pintail.diagnostic.Wording;
import dev.pintail.ui.grid.GridPanel;
import dev.pintail.ui.grid.GridView;
import dev.pintail.ui.model.RowSelection;
import dev.pintail.ui.model.StepPreview;
import dev.pintail.workspace.preview.RowFilter;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;

/** Two grids side by side, which scroll together when their rows correspond. A side with nothing to say is left out. */
final class BeforeAndAfter extends SplitPane {
    final GridPanel before;
    final GridPanel after;
    private Optional<StepPreview> shown = Optional.empty();

    BeforeAndAfter(String idPrefix) {
        before = new GridPanel(idPrefix + "before", "Before");
        after = new GridPanel(idPrefix + "after", "After");
        getItems().add(after);
        follow(before.grid(), after.grid());
        follow(after.grid(), before.grid());
    }

    private void follow(GridView leader, GridView follower) {
        leader.topRowProperty().addListener((property, old, row) -> {
            if (shown.filter(StepPreview::aligned).isPresent()) {
                follower.topRowProperty().set(row.doubleValue());
            }
        });
    }

    Optional<StepPreview> shown() {
        return shown;
    }

    /** @param withBefore whether the side before is wanted beside the other */
    void show(Optional<StepPreview> look, boolean withBefore, String whyNone) {
        boolean samePort = look.isPresent() && look.map(StepPreview::port).equals(shown.map(StepPreview::port));
        Optional<RowSelection> old = shown.map(StepPreview::focus);
        Optional<RowSelection> focus = look.map(StepPreview::focus);
        shown = Optional.empty();
        boolean onlyBefore = look.filter(
                        each -> each.after().isEmpty() && each.obstacle().isEmpty())
                .isPresent();
        List<Node> sides = onlyBefore ? List.of(before) : withBefore ? List.of(before, after) : List.of(after);
        if (!sides.equals(getItems())) {
            getItems().setAll(sides);
            // A divider takes a position only once it has been laid out.
            layout();
            setDividerPositions(0.5);
        }
        after.grid().showOldValues(!withBefore);
        before.show(look.flatMap(StepPreview::before), "No rows reach this step yet.", samePort, false);
        after.show(
                look.flatMap(StepPreview::after),
                look.map(StepPreview::obstacle).orElse(whyNone),
                samePort,
                samePort);
        if (!old.equals(focus)) {
            before.grid().toTop();
        }
        if (!old.map(BeforeAndAfter::rowsAfter).equals(focus.map(BeforeAndAfter::rowsAfter))) {
            after.grid().toTop();
        }
        look.ifPresentOrElse(this::entitle, () -> after.setTitle(""));
        shown = look;
    }

    private static RowSelection rowsAfter(RowSelection focus) {
        return focus.behind(Optional.empty());
    }

    private void entitle(StepPreview look) {
        RowFilter filter = look.focus().filter();
        String where = filter.column().map(name -> " in " + Wording.quote(name)).orElse("");
        before.setTitle(
                switch (filter.kind()) {
                    case REMOVED -> "Removed rows";
                    case LEFT_MATCHED -> "Left rows with a match";
                    case LEFT_UNMATCHED -> "Left rows with no match";
                    case RIGHT_MATCHED -> "Right rows with a match";
                    case RIGHT_UNMATCHED -> "Right rows with no match";
                    case IN -> "Before";
                    default ->
                        look.focus().group().isPresent()
                                ? "Behind the selected row"
                                : look.aligned() ? "The same rows before" : "Before";
                });
        after.setTitle(
                switch (filter.kind()) {
                    case ADDED -> "Added rows";
                    case CHANGED -> "Changed" + where;
                    case EMPTIED -> "Emptied" + where;
                    case IN -> look.aligned() ? "What became of them" : "After";
                    default -> look.inputs().isEmpty() ? "Rows" : "After";
                });
    }
}
