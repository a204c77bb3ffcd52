package dev.pintail.workspace;

import dev.pintail.plan.Column;
import dev.pintail.plan.Definition;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.KeyCounts;
import dev.pintail.plan.Lineage;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows on each side of a join that have a counterpart, and those that have none. */
final class Matches {
    private final Map<Lens.Kind, View> views = new EnumMap<>(Lens.Kind.class);

    private final boolean keepsLeft;
    private final Supplier<KeyCounts> counting;
    private @Nullable KeyCounts numbers;

    private Matches(Rel.Join join, View left, Optional<View> right) {
        // The join itself may look at only the first of the right rows that share a key.
        Rel all = join.right();
        while (all instanceof Rel.Filter filter && filter.step().equals(join.step())) {
            all = filter.input();
        }
        Rel allRight = all;
        List<Column> leftKeys = join.keys().stream().map(Rel.Join.Key::left).toList();
        List<Column> rightKeys = join.keys().stream().map(Rel.Join.Key::right).toList();
        Carry.Marked ours = matched(left.table().withRel(join.left()), leftKeys, allRight, rightKeys);
        add(left, ours, Lens.Kind.LEFT_MATCHED, Lens.Kind.LEFT_UNMATCHED);
        right.ifPresent(view -> {
            Carry.Marked theirs = matched(view.table().withRel(allRight), rightKeys, join.left(), leftKeys);
            add(view, theirs, Lens.Kind.RIGHT_MATCHED, Lens.Kind.RIGHT_UNMATCHED);
        });
        this.keepsLeft = join.how().keepsLeft();
        this.counting = () -> KeyCounts.of(
                left.table().withRel(join.left()),
                right.orElse(left).table().withRel(allRight),
                join.keys(),
                left.queries());
    }

    private void add(View side, Carry.Marked marked, Lens.Kind matched, Lens.Kind unmatched) {
        views.put(matched, side.over(marked.rows()));
        views.put(unmatched, side.over(marked.others()));
    }

    /** Empty unless the step pairs its input's rows with others by equal keys. */
    static Optional<Matches> of(String step, Table output, View left, Optional<View> right) {
        return Rels.inputsFirst(List.of(output.rel())).stream()
                .filter(rel -> rel.step().equals(step) && rel.lineage() == Lineage.PAIRS)
                .flatMap(rel -> rel instanceof Rel.Join join ? Stream.of(join) : Stream.empty())
                .filter(join -> Rels.sameRows(join.left(), left.table().rel()))
                .findFirst()
                .map(join -> new Matches(join, left, right));
    }

    private static Carry.Marked matched(Table side, List<Column> keys, Rel other, List<Column> otherKeys) {
        Definition usable = Definition.of(
                "usable", Exprs.and(otherKeys.stream().map(Exprs::notNull).toList()));
        return Carry.occurring(
                side,
                keys,
                new Rel.Compute(side.step(), other, List.of(usable)),
                Stream.concat(Stream.of(usable.column()), otherKeys.stream()).toList());
    }

    private synchronized KeyCounts numbers() {
        numbers = numbers == null ? counting.get() : numbers;
        return numbers;
    }

    Optional<View> rows(Lens.Kind kind) {
        return Optional.ofNullable(views.get(kind));
    }

    /** Whether no left row has more than one counterpart. */
    boolean multipliesNone() {
        return numbers().several() == 0;
    }

    /** The number of left rows that are in the output, if the matches alone tell it. */
    Optional<Long> kept() {
        return Optional.of(numbers().leftMatched()).filter(unused -> !keepsLeft && multipliesNone());
    }

    List<Difference.Count> counts() {
        KeyCounts all = numbers();
        return views.keySet().stream()
                .map(kind -> new Difference.Count(
                        Lens.of(kind),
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
