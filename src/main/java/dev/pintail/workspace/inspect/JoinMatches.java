package dev.pintail.workspace.inspect;

import dev.pintail.plan.Lineage;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.combine.KeyCounts;
import dev.pintail.workspace.preview.PagedTable;
import dev.pintail.workspace.preview.RowFilter;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows on each side of a join that have a counterpart, and those that have none. */
public final class JoinMatches {
    private final Map<RowFilter.Kind, PagedTable> views = new EnumMap<>(RowFilter.Kind.class);

    private final boolean keepsLeft;
    private final Supplier<KeyCounts> counting;
    private @Nullable KeyCounts numbers;

    private JoinMatches(Rel.Join join, PagedTable left, Optional<PagedTable> right) {
        // The join itself may look at only the first of the right rows that share a key.
        Rel all = join.right();
        while (all instanceof Rel.Filter filter && filter.step().equals(join.step())) {
            all = filter.input();
        }
        Table leftRows = left.table().withRel(join.left());
        Table rightRows = right.orElse(left).table().withRel(all);
        List<Column> leftKeys = join.keys().stream().map(Rel.Join.Key::left).toList();
        List<Column> rightKeys = join.keys().stream().map(Rel.Join.Key::right).toList();
        ColumnPropagator.Marked ours = matched(leftRows, leftKeys, all, rightKeys);
        add(left, ours, RowFilter.Kind.LEFT_MATCHED, RowFilter.Kind.LEFT_UNMATCHED);
        right.ifPresent(view -> {
            ColumnPropagator.Marked theirs = matched(rightRows, rightKeys, join.left(), leftKeys);
            add(view, theirs, RowFilter.Kind.RIGHT_MATCHED, RowFilter.Kind.RIGHT_UNMATCHED);
        });
        this.keepsLeft = join.joinType().keepsLeft();
        this.counting = () -> KeyCounts.of(leftRows, rightRows, join.keys(), left.queries());
    }

    private void add(
            PagedTable side, ColumnPropagator.Marked marked, RowFilter.Kind matched, RowFilter.Kind unmatched) {
        views.put(matched, side.over(marked.rows()));
        views.put(unmatched, side.over(marked.others()));
    }

    /** Empty unless the step pairs its input's rows with others by equal keys. */
    public static Optional<JoinMatches> of(String step, Table output, PagedTable left, Optional<PagedTable> right) {
        return Rels.inputsFirst(List.of(output.rel())).stream()
                .filter(rel -> rel.step().equals(step) && rel.lineage() == Lineage.PAIRS)
                .flatMap(rel -> rel instanceof Rel.Join join ? Stream.of(join) : Stream.empty())
                .filter(join -> Rels.sameRows(join.left(), left.table().rel()))
                .findFirst()
                .map(join -> new JoinMatches(join, left, right));
    }

    private static ColumnPropagator.Marked matched(Table side, List<Column> keys, Rel other, List<Column> otherKeys) {
        Definition usable = Definition.of(
                "usable", Exprs.and(otherKeys.stream().map(Exprs::notNull).toList()));
        return ColumnPropagator.occurring(
                side,
                keys,
                new Rel.Compute(side.step(), other, List.of(usable)),
                Stream.concat(Stream.of(usable.column()), otherKeys.stream()).toList());
    }

    private synchronized KeyCounts numbers() {
        numbers = numbers == null ? counting.get() : numbers;
        return numbers;
    }

    Optional<PagedTable> rows(RowFilter.Kind kind) {
        return Optional.ofNullable(views.get(kind));
    }

    /** Whether no left row has more than one counterpart. */
    boolean multipliesNone() {
        return numbers().several() == 0;
    }

    /** The number of left rows that are in the output, if the matches alone tell it. */
    Optional<Long> kept() {
        return !keepsLeft && multipliesNone() ? Optional.of(numbers().leftMatched()) : Optional.empty();
    }

    List<StepDifference.Count> counts() {
        KeyCounts all = numbers();
        return views.keySet().stream()
                .map(kind -> new StepDifference.Count(
                        RowFilter.of(kind),
                        switch (kind) {
                            case LEFT_MATCHED -> all.leftMatched();
                            case LEFT_UNMATCHED -> all.leftUnmatched();
                            case RIGHT_MATCHED -> all.rightMatched();
                            default -> all.rightUnmatched();
                        },
                        kind.name().toLowerCase(Locale.ROOT).replace('_', ' ')))
                .toList();
    }
}
