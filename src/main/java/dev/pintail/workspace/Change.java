package dev.pintail.workspace;

import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Lineage;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.Pairing;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A step's output beside its input. Rows correspond by the plan's lineage, never by their values or their places. */
public final class Change {
    private final View input;
    private final View output;
    private final Optional<Matches> matches;

    /** The output, carrying each row's input row. Empty where rows are grouped or made anew. */
    private final Optional<Paired> paired;

    /**
     * @param came true for a row that comes from one of the input
     * @param keys those of that row, and {@code before} its cells
     */
    private record Paired(Table table, Column came, List<Column> keys, Schema before) {
        List<Column> route() {
            return Stream.concat(Stream.of(came), keys.stream()).toList();
        }

        Expr hasCome() {
            return Exprs.isTrue(came);
        }
    }

    Change(View input, View output, Optional<Matches> matches) {
        this.input = input;
        this.output = output;
        this.matches = matches;
        List<Column> keys = Carry.keys(input.table());
        List<Field> fields = input.schema().fields();
        Carry.Carried carried = Carry.columns(
                output.table().rel(),
                input.table().rel(),
                Stream.concat(keys.stream(), input.schema().columns().stream()).toList(),
                Set.of());
        this.paired = carried.routes().stream()
                .findFirst()
                .map(route -> new Paired(
                        output.table().withRel(carried.rel()),
                        route.get(0),
                        route.subList(1, 1 + keys.size()),
                        renamed(fields, route.subList(1 + keys.size(), route.size()))));
    }

    private static Schema renamed(List<Field> fields, List<Column> columns) {
        return new Schema(IntStream.range(0, fields.size())
                .mapToObj(i -> new Field(fields.get(i).name(), columns.get(i)))
                .toList());
    }

    /** Whether an output row stands for a group of input rows. */
    public boolean isGrouped() {
        return paired.isEmpty()
                && Carry.reaches(output.table().rel(), input.table().rel());
    }

    /** The input's columns by which the step keeps or drops rows. */
    public Set<Column> deciding() {
        List<Column> tested = Rels.inputsFirst(List.of(output.table().rel())).stream()
                .flatMap(rel -> rel instanceof Rel.Filter filter
                                && filter.step().equals(output.port().step())
                        ? filter.condition().columns().stream()
                        : Stream.empty())
                .toList();
        return Column.madeFrom(tested, input.schema().columns());
    }

    /** The input rows behind a row of the output. */
    public View behind(Pick row) {
        return input.over(Ancestry.of(row.in(output.table()).rows(), input.table()));
    }

    public Sides sides(Lens lens) {
        Optional<View> side = matches.flatMap(join -> join.rows(lens.kind()));
        if (side.isPresent()) {
            return new Sides(side, Optional.empty(), false);
        } else if (paired.isEmpty()) {
            return new Sides(Optional.of(input), Optional.of(output), false);
        }
        Paired pairs = paired.get();
        Expr strangers = Exprs.not(pairs.hasCome());
        return switch (lens.kind()) {
            case IN -> everyInputRow(pairs);
            case REMOVED -> {
                View gone = input.over(kept(pairs).others()).inState(Line.State.REMOVED.code());
                yield new Sides(Optional.of(gone), Optional.empty(), false);
            }
            case ADDED -> aligned(pairs, firsts(pairs).others(), Exprs.TRUE);
            case CHANGED, EMPTIED ->
                aligned(
                        pairs,
                        pairs.table.filter(
                                Exprs.or(List.copyOf(tests(pairs, lens).values()))),
                        strangers);
            default -> aligned(pairs, pairs.table, strangers);
        };
    }

    private Sides aligned(Paired pairs, Table rows, Expr added) {
        Expr plain = Line.State.PLAIN.code();
        View before = input.over(rows.withSchema(pairs.before))
                .identifiedBy(pairs.keys)
                .inState(Exprs.when(pairs.hasCome(), plain, Line.State.ABSENT.code()));
        View after = output.over(rows)
                .comparedWith(pairs.before, pairs.hasCome())
                .inState(Exprs.when(added, Line.State.ADDED.code(), plain));
        return new Sides(Optional.of(before), Optional.of(after), true);
    }

    /** All of the input in its own order, each row beside the first that it became. */
    private Sides everyInputRow(Paired pairs) {
        if (Rels.sameRows(output.table().rel(), input.table().rel())) {
            RowOrder order = input.table().order();
            return aligned(
                    pairs,
                    pairs.table.withOrder(output.table().order().streaming() ? order : order.lost()),
                    Exprs.FALSE);
        }
        Pairing pairing =
                new Pairing(input.table(), multiplies() ? firsts(pairs).rows() : pairs.table);
        Expr stays = Exprs.isTrue(pairing.take(pairs.came));
        Schema after = renamed(
                output.schema().fields(),
                output.schema().columns().stream().map(pairing::take).toList());
        List<Column> keys =
                Carry.keys(output.table()).stream().map(pairing::take).toList();
        Table rows = pairing.lookup(Carry.pairs(Carry.keys(input.table()), pairs.keys));
        Expr plain = Line.State.PLAIN.code();
        return new Sides(
                Optional.of(input.over(rows).inState(Exprs.when(stays, plain, Line.State.REMOVED.code()))),
                Optional.of(output.over(rows.withSchema(after))
                        .identifiedBy(keys)
                        .comparedWith(input.schema(), stays)
                        .inState(Exprs.when(stays, plain, Line.State.ABSENT.code()))),
                true);
    }

    private Carry.Marked kept(Paired pairs) {
        return Carry.occurring(input.table(), Carry.keys(input.table()), pairs.table.rel(), pairs.route());
    }

    /** Marks the first row that each input row became. All the others were added. */
    private static Carry.Marked firsts(Paired pairs) {
        Measure copy = Measure.of("copy", Measure.Fold.ROW_NUMBER)
                .inOrder(pairs.table.order().keys());
        return new Carry.Marked(
                pairs.table.window(pairs.route().stream().distinct().toList(), List.of(copy)),
                Exprs.and(pairs.hasCome(), Op.EQUAL.of(copy.column(), 1)));
    }

    /** Whether the output can hold a row twice, or one that the input lacks. */
    private boolean multiplies() {
        Rel rel = output.table().rel();
        while (!Rels.sameRows(rel, input.table().rel())) {
            if (rel.lineage() != Lineage.SAME_ROWS && rel.lineage() != Lineage.FEWER_ROWS) {
                return true;
            }
            rel = rel.inputs().get(0);
        }
        return false;
    }

    /** For each column that may differ, whether a row's cell is one that the lens looks for. */
    private Map<String, Expr> tests(Paired pairs, Lens lens) {
        Map<String, Expr> tests = new LinkedHashMap<>();
        for (Field field : output.schema().fields()) {
            pairs.before
                    .find(field.name())
                    .map(Field::column)
                    .filter(old -> !old.equals(field.column()))
                    .filter(old -> lens.column().orElse(field.name()).equals(field.name()))
                    .map(old -> lens.kind() == Lens.Kind.CHANGED
                            ? differs(old, field.column())
                            : Exprs.and(Exprs.not(Exprs.isEmpty(old)), Exprs.isEmpty(field.column())))
                    .ifPresent(test -> tests.put(field.name(), Exprs.and(pairs.hasCome(), test)));
        }
        return tests;
    }

    /** Values of types that have nothing in common are compared as they are spelt, so '12' to 12 is no change. */
    static Expr differs(Column old, Column now) {
        return Exprs.not(old.type()
                .common(now.type())
                .map(type -> Op.SAME.of(Exprs.cast(old, type), Exprs.cast(now, type)))
                .orElseGet(() -> Op.SAME.of(Exprs.asText(old), Exprs.asText(now))));
    }

    /** Takes a pass over all rows. */
    public Difference count() {
        long in = input.count();
        long out = output.count();
        List<Difference.Count> counts = new ArrayList<>();
        counts.add(count(Lens.of(Lens.Kind.IN), in, "row", " in"));
        counts.add(count(Lens.OUTPUT, out, "row", " out"));
        paired.ifPresent(pairs -> {
            long kept = !multiplies()
                    ? out
                    : Carry.losesNoRow(output.table().rel(), input.table().rel())
                            ? in
                            : matches.flatMap(Matches::kept).orElseGet(() -> arrived(pairs));
            Stream.concat(
                            Stream.of(
                                    count(Lens.of(Lens.Kind.REMOVED), in - kept, "row", " removed"),
                                    count(Lens.of(Lens.Kind.ADDED), out - kept, "row", " added")),
                            cells(pairs).stream())
                    .filter(count -> count.number() > 0)
                    .forEach(counts::add);
        });
        matches.ifPresent(join -> counts.addAll(join.counts()));
        return new Difference(counts, Difference.Columns.between(input.schema(), output.schema()));
    }

    /** The number of input rows that have become any. */
    private long arrived(Paired pairs) {
        return input.over(
                        matches.filter(Matches::multipliesNone).isPresent()
                                ? pairs.table.filter(pairs.came)
                                : Carry.arrivals(pairs.table, pairs.route()))
                .count();
    }

    private List<Difference.Count> cells(Paired pairs) {
        Map<Lens, Expr> tests = new LinkedHashMap<>();
        for (Lens.Kind kind : List.of(Lens.Kind.CHANGED, Lens.Kind.EMPTIED)) {
            tests(pairs, Lens.of(kind)).forEach((name, test) -> tests.put(new Lens(kind, Optional.of(name)), test));
        }
        Iterator<Long> numbers =
                input.queries().counts(pairs.table, List.copyOf(tests.values())).iterator();
        Map<Lens, Long> totals = new LinkedHashMap<>();
        for (Lens lens : tests.keySet()) {
            long number = numbers.next();
            totals.merge(Lens.of(lens.kind()), number, Long::sum);
            totals.put(lens, number);
        }
        List<Difference.Count> counts = new ArrayList<>();
        totals.forEach((lens, number) -> counts.add(count(
                lens,
                number,
                "cell",
                (lens.kind() == Lens.Kind.CHANGED ? " changed" : " became empty")
                        + lens.column().map(name -> " in " + Words.quote(name)).orElse(""))));
        return counts;
    }

    static Difference.Count count(Lens lens, long number, String noun, String fate) {
        return new Difference.Count(lens, number, noun + (number == 1 ? "" : "s") + fate);
    }
}
