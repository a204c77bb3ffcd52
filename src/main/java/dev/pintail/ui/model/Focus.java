package dev.pintail.ui.model;

import dev.pintail.workspace.Change;
import dev.pintail.workspace.Lens;
import dev.pintail.workspace.Pick;
import dev.pintail.workspace.Sides;
import java.util.Optional;

/**
 * Which of the selected step's rows the grids show, and in what order. It never changes the project.
 *
 * @param group the output row whose input rows are wanted
 */
public record Focus(Lens lens, String find, Optional<Sides.Sorting> sorting, Optional<Pick> group) {
    public static final Focus ALL = new Focus(Lens.OUTPUT, "", Optional.empty(), Optional.empty());

    public Focus through(Lens other) {
        return new Focus(other, find, sorting, Optional.empty());
    }

    public Focus finding(String text) {
        return new Focus(lens, text, sorting, group);
    }

    public Focus sorted(Optional<Sides.Sorting> order) {
        return new Focus(lens, find, order, group);
    }

    public Focus behind(Optional<Pick> row) {
        return new Focus(lens, find, sorting, row);
    }

    Sides on(Change change) {
        Sides sides = change.sides(lens);
        return arrange(group.map(row -> new Sides(Optional.of(change.behind(row)), sides.after(), false))
                .orElse(sides));
    }

    Sides arrange(Sides sides) {
        Sides found = sides.containing(find);
        return sorting.map(found::sorted).orElse(found);
    }
}
