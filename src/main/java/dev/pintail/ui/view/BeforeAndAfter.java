package dev.pintail.ui.view;

import dev.pintail.diagnostic.Words;
import dev.pintail.ui.model.Focus;
import dev.pintail.ui.model.Look;
import dev.pintail.workspace.Lens;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;

/** Two grids side by side, which scroll together when their rows correspond. A side with nothing to say is left out. */
final class BeforeAndAfter extends SplitPane {
    final GridPanel before;
    final GridPanel after;
    private Optional<Look> shown = Optional.empty();

    BeforeAndAfter(String idPrefix) {
        before = new GridPanel(idPrefix + "before", "Before");
        after = new GridPanel(idPrefix + "after", "After");
        getItems().add(after);
        follow(before.grid(), after.grid());
        follow(after.grid(), before.grid());
    }

    private void follow(GridView leader, GridView follower) {
        leader.topRowProperty().addListener((property, old, row) -> {
            if (shown.filter(Look::aligned).isPresent()) {
                follower.topRowProperty().set(row.doubleValue());
            }
        });
    }

    Optional<Look> shown() {
        return shown;
    }

    /** @param withBefore whether the side before is wanted beside the other */
    void show(Optional<Look> look, boolean withBefore, String whyNone) {
        boolean samePort = look.isPresent() && look.map(Look::port).equals(shown.map(Look::port));
        Optional<Focus> old = shown.map(Look::focus);
        Optional<Focus> focus = look.map(Look::focus);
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
        before.show(look.flatMap(Look::before), "No rows reach this step yet.", samePort, false);
        after.show(look.flatMap(Look::after), look.map(Look::obstacle).orElse(whyNone), samePort, samePort);
        if (!old.equals(focus)) {
            before.grid().toTop();
        }
        if (!old.map(BeforeAndAfter::rowsAfter).equals(focus.map(BeforeAndAfter::rowsAfter))) {
            after.grid().toTop();
        }
        look.ifPresentOrElse(this::entitle, () -> after.setTitle(""));
        shown = look;
    }

    private static Focus rowsAfter(Focus focus) {
        return focus.behind(Optional.empty());
    }

    private void entitle(Look look) {
        Lens lens = look.focus().lens();
        String where = lens.column().map(name -> " in " + Words.quote(name)).orElse("");
        before.setTitle(
                switch (lens.kind()) {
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
                switch (lens.kind()) {
                    case ADDED -> "Added rows";
                    case CHANGED -> "Changed" + where;
                    case EMPTIED -> "Emptied" + where;
                    case IN -> look.aligned() ? "What became of them" : "After";
                    default -> look.inputs().isEmpty() ? "Rows" : "After";
                });
    }
}
