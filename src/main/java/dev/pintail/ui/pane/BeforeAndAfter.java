package dev.pintail.ui.pane;

import dev.pintail.diagnostic.Wording;
import dev.pintail.ui.grid.GridModel;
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
    void show(Optional<StepPreview> stepPreview, boolean withBefore, String whyNone) {
        boolean samePort =
                stepPreview.isPresent() && stepPreview.map(StepPreview::port).equals(shown.map(StepPreview::port));
        Optional<RowSelection> old = shown.map(StepPreview::focus);
        Optional<RowSelection> focus = stepPreview.map(StepPreview::focus);
        shown = Optional.empty();
        boolean onlyBefore = stepPreview.isPresent()
                && stepPreview.get().after().isEmpty()
                && stepPreview.get().obstacle().isEmpty();
        // The rows behind a selected one open to its right, so that it stays under the mouse.
        boolean behind = stepPreview
                .filter(each -> each.inline() && each.focus().group().isPresent())
                .isPresent();
        List<Node> both = behind ? List.of(after, before) : List.of(before, after);
        List<Node> withAfter = withBefore ? both : List.of(after);
        List<Node> sides = onlyBefore ? List.of(before) : withAfter;
        if (!sides.equals(getItems())) {
            getItems().setAll(sides);
            before.grid().followChange();
            if (!behind) {
                after.grid().followChange();
            }
            // A divider takes a position only once it has been laid out.
            layout();
            setDividerPositions(0.5);
        }
        after.grid().showOldValues(stepPreview.filter(StepPreview::inline).isPresent() && !withBefore);
        before.show(stepPreview.flatMap(StepPreview::before), "No rows reach this step yet.", samePort, false);
        String obstacle = stepPreview.map(StepPreview::obstacle).orElse(whyNone);
        after.show(stepPreview.flatMap(StepPreview::after), obstacle, samePort, samePort);
        if (!old.equals(focus)) {
            before.grid().toTop();
        }
        if (!old.map(BeforeAndAfter::rowsAfter).equals(focus.map(BeforeAndAfter::rowsAfter))) {
            after.grid().toTop();
        }
        stepPreview.ifPresentOrElse(this::entitle, () -> after.setTitle(""));
        shown = stepPreview;
    }

    private static RowSelection rowsAfter(RowSelection focus) {
        return focus.behind(Optional.empty());
    }

    private void entitle(StepPreview stepPreview) {
        RowFilter filter = stepPreview.focus().filter();
        String where = filter.column().map(name -> " in " + Wording.quote(name)).orElse("");
        String usual = stepPreview.aligned() ? "The same rows before" : "Before";

        before.setTitle(
                switch (filter.kind()) {
                    case REMOVED -> "Removed rows";
                    case LEFT_MATCHED -> "Left rows with a match";
                    case LEFT_UNMATCHED -> "Left rows with no match";
                    case RIGHT_MATCHED -> "Right rows with a match";
                    case RIGHT_UNMATCHED -> "Right rows with no match";
                    case IN -> "Before";
                    default -> stepPreview.focus().group().isPresent() ? "Behind the selected row" : usual;
                });
        after.setTitle(
                switch (filter.kind()) {
                    case ADDED -> "Added rows";
                    case CHANGED -> "Changed" + where;
                    case EMPTIED -> "Emptied" + where;
                    case IN -> stepPreview.aligned() ? "What became of each row" : "After";
                    default -> usualTitle(stepPreview);
                });
    }

    private String usualTitle(StepPreview stepPreview) {
        if (stepPreview.inputs().isEmpty()) {
            return "Rows";
        } else if (stepPreview.after().filter(GridModel::isFormatted).isPresent()) {
            return "With the workbook's formats";
        }
        return stepPreview.inline() && stepPreview.aligned() && getItems().size() == 1 ? "Changes" : "After";
    }
}
