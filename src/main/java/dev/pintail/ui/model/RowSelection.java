package dev.pintail.ui.model;

import dev.pintail.workspace.inspect.StepComparison;
import dev.pintail.workspace.preview.BeforeAfterRows;
import dev.pintail.workspace.preview.RowFilter;
import dev.pintail.workspace.preview.RowReference;
import java.util.Optional;

/**
 * Which of the selected step's rows the grids show, and in what order. It never changes the project.
 *
 * @param group the output row whose input rows are wanted
 */
public record RowSelection(
        RowFilter filter, String find, Optional<BeforeAfterRows.Sorting> sorting, Optional<RowReference> group) {
    public static final RowSelection ALL = new RowSelection(RowFilter.OUTPUT, "", Optional.empty(), Optional.empty());

    public RowSelection through(RowFilter other) {
        return new RowSelection(other, find, sorting, Optional.empty());
    }

    public RowSelection finding(String text) {
        return new RowSelection(filter, text, sorting, group);
    }

    public RowSelection sorted(Optional<BeforeAfterRows.Sorting> order) {
        return new RowSelection(filter, find, order, group);
    }

    public RowSelection behind(Optional<RowReference> row) {
        return new RowSelection(filter, find, sorting, row);
    }

    BeforeAfterRows on(StepComparison change, boolean inline) {
        BeforeAfterRows sides = inline ? change.inline(filter) : change.sides(filter);
        return arrange(group.map(row -> new BeforeAfterRows(Optional.of(change.behind(row)), sides.after(), false))
                .orElse(sides));
    }

    BeforeAfterRows arrange(BeforeAfterRows sides) {
        BeforeAfterRows found = sides.containing(find);
        return sorting.map(found::sorted).orElse(found);
    }
}
