package dev.pintail.workspace.preview;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.SortKey;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Rows before and after a step.
 *
 * @param aligned whether a row before is the row after at the same place
 */
public record BeforeAfterRows(Optional<PagedTable> before, Optional<PagedTable> after, boolean aligned) {
    /** @param before whether the column is one of the side before */
    public record Sorting(boolean before, String column, boolean descending) {}

    /** Keeps only the rows that contain the text, ignoring case. */
    public BeforeAfterRows containing(String text) {
        if (text.isEmpty()) {
            return this;
        }
        Function<PagedTable, Expr> test = view -> aligned
                ? Exprs.or(Stream.concat(before.stream(), after.stream())
                        .map(side -> side.holds(text))
                        .toList())
                : view.holds(text);
        UnaryOperator<PagedTable> narrow = view -> view.over(view.table().filter(test.apply(view)));
        return new BeforeAfterRows(before.map(narrow), after.map(narrow), aligned);
    }

    public BeforeAfterRows sorted(Sorting sorting) {
        List<SortKey> keys = (sorting.before ? before : after)
                        .flatMap(view -> view.schema().find(sorting.column))
                        .map(field -> new SortKey(field.column(), sorting.descending))
                        .stream()
                        .toList();
        UnaryOperator<PagedTable> sort = view -> view.over(view.table().sortBy(keys));
        return new BeforeAfterRows(
                aligned || sorting.before ? before.map(sort) : before,
                aligned || !sorting.before ? after.map(sort) : after,
                aligned);
    }
}
