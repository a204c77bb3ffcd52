package dev.pintail.workspace.inspect;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.JoinBuilder;
import dev.pintail.plan.Lineage;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.workspace.preview.BeforeAfterRows;
import dev.pintail.workspace.preview.GridRow;
import dev.pintail.workspace.preview.PagedTable;
import dev.pintail.workspace.preview.RowFilter;
import dev.pintail.workspace.preview.RowReference;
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
public final class StepComparison {
    /** So many removed rows are shown among the others, however few those are. */
    private static final int FEW_ROWS = 20;

    private final PagedTable input;
    private final PagedTable output;
    private final Optional<JoinMatches> matches;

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

    public StepComparison(PagedTable input, PagedTable output, Optional<JoinMatches> matches) {
        this.input = input;
        this.output = output;
        this.matches = matches;
        List<Column> keys = ColumnPropagator.keys(input.table());
        List<Field> fields = input.schema().fields();
        ColumnPropagator.Carried carried = ColumnPropagator.columns(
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
                && ColumnPropagator.reaches(output.table().rel(), input.table().rel());
    }

    /** The input's columns by which the step keeps, drops or sorts rows. */
    public Set<Column> deciding() {
        List<Column> tested = Rels.inputsFirst(List.of(output.table().rel())).stream()
                .flatMap(rel -> rel instanceof Rel.Filter filter
                                && filter.step().equals(output.port().step())
                        ? filter.condition().columns().stream()
                        : Stream.empty())
                .toList();
        Stream<Column> sorted = output.table().order().keys().stream()
                .filter(key -> !input.table().order().keys().contains(key))
                .map(SortKey::column);
        return Column.madeFrom(
                Stream.concat(tested.stream(), sorted).toList(), input.schema().columns());
    }

    /** The input rows behind a row of the output. */
    public PagedTable behind(RowReference row) {
        return input.over(RowAncestry.of(row.in(output.table()).rows(), input.table()));
    }

    public BeforeAfterRows sides(RowFilter filter) {
        Optional<PagedTable> side = matches.flatMap(join -> join.rows(filter.kind()));
        if (side.isPresent()) {
            return new BeforeAfterRows(side, Optional.empty(), false);
        } else if (paired.isEmpty()) {
            return new BeforeAfterRows(Optional.of(input), Optional.of(output), false);
        }
        Paired pairs = paired.get();
        Expr isNew = Exprs.not(pairs.hasCome());
        return switch (filter.kind()) {
            case IN -> everyInputRow(pairs);
            case REMOVED -> {
                PagedTable gone = input.over(kept(pairs).others()).inState(GridRow.State.REMOVED.code());
                yield new BeforeAfterRows(Optional.of(gone), Optional.empty(), false);
            }
            case ADDED -> aligned(pairs, firsts(pairs).others(), Exprs.TRUE);
            case CHANGED, EMPTIED -> {
                Expr any = Exprs.or(List.copyOf(tests(pairs, filter).values()));
                yield aligned(pairs, pairs.table.filter(any), isNew);
            }
            default -> aligned(pairs, pairs.table, isNew);
        };
    }

    /** As {@link #sides}, where the side after also has the removed columns, and such removed rows as belong to the filter. */
    public BeforeAfterRows inline(RowFilter filter) {
        boolean everyRow = filter.kind() == RowFilter.Kind.IN || (filter.equals(RowFilter.OUTPUT) && removesFew());
        BeforeAfterRows sides = sides(everyRow ? RowFilter.of(RowFilter.Kind.IN) : filter);
        if (!sides.aligned()) {
            return sides;
        }
        Schema before = sides.before().orElseThrow().schema();
        List<Field> removed = ColumnChanges.between(input.schema(), output.schema()).removed().stream()
                .map(field -> before.field(field.name()))
                .toList();
        PagedTable after = sides.after().orElseThrow();
        boolean losesRows = everyRow
                && !multiplies()
                && !Rels.sameRows(output.table().rel(), input.table().rel());
        return new BeforeAfterRows(
                sides.before(),
                Optional.of((losesRows ? after.withRemovedRows() : after).withRemovedColumns(removed)),
                true);
    }

    /** Whether the removed rows would not hide the others. Finding them takes a join, which a large file would make slow. */
    private boolean removesFew() {
        Table from = input.table();
        Table to = output.table();
        if (paired.isEmpty()
                || Rels.bytes(to.rel()) > Probe.SMALL_BYTES
                || Rels.sameRows(to.rel(), from.rel())
                || multiplies()
                || !to.order().keys().equals(from.order().keys())) {
            return false;
        }
        long kept = output.count();
        long removed = input.count() - kept;
        return removed > 0 && removed <= Math.max(kept, FEW_ROWS);
    }

    private BeforeAfterRows aligned(Paired pairs, Table rows, Expr added) {
        Expr plain = GridRow.State.PLAIN.code();
        PagedTable before = input.over(rows.withSchema(pairs.before))
                .identifiedBy(pairs.keys)
                .inState(Exprs.when(pairs.hasCome(), plain, GridRow.State.ABSENT.code()));
        PagedTable after = output.over(rows)
                .comparedWith(pairs.before, pairs.hasCome())
                .inState(Exprs.when(added, GridRow.State.ADDED.code(), plain));
        return new BeforeAfterRows(Optional.of(before), Optional.of(after), true);
    }

    /** All of the input in its own order, each row beside the first that it became. */
    private BeforeAfterRows everyInputRow(Paired pairs) {
        if (Rels.sameRows(output.table().rel(), input.table().rel())) {
            RowOrder order = input.table().order();
            Table rows = pairs.table.withOrder(output.table().order().streaming() ? order : order.lost());
            return aligned(pairs, rows, Exprs.FALSE);
        }
        JoinBuilder pairing =
                new JoinBuilder(input.table(), multiplies() ? firsts(pairs).rows() : pairs.table);
        Expr stays = Exprs.isTrue(pairing.take(pairs.came));
        Schema after = renamed(
                output.schema().fields(),
                output.schema().columns().stream().map(pairing::take).toList());
        List<Column> keys = ColumnPropagator.keys(output.table()).stream()
                .map(pairing::take)
                .toList();
        Table rows = pairing.lookup(ColumnPropagator.pairs(ColumnPropagator.keys(input.table()), pairs.keys));
        Expr plain = GridRow.State.PLAIN.code();
        PagedTable left = input.over(rows).inState(Exprs.when(stays, plain, GridRow.State.REMOVED.code()));
        PagedTable right = output.over(rows.withSchema(after))
                .identifiedBy(keys)
                .comparedWith(input.schema(), stays)
                .inState(Exprs.when(stays, plain, GridRow.State.ABSENT.code()));
        return new BeforeAfterRows(Optional.of(left), Optional.of(right), true);
    }

    private ColumnPropagator.Marked kept(Paired pairs) {
        return ColumnPropagator.occurring(
                input.table(), ColumnPropagator.keys(input.table()), pairs.table.rel(), pairs.route());
    }

    /** Marks the first row that each input row became. All the others were added. */
    private static ColumnPropagator.Marked firsts(Paired pairs) {
        AggregateCall copy = AggregateCall.of("copy", AggregateCall.AggregateFunction.ROW_NUMBER)
                .inOrder(pairs.table.order().keys());
        return new ColumnPropagator.Marked(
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

    /** For each column that may differ, whether a row's cell is one that the filter selects. */
    private Map<String, Expr> tests(Paired pairs, RowFilter filter) {
        Map<String, Expr> tests = new LinkedHashMap<>();
        for (Field field : output.schema().fields()) {
            Column now = field.column();
            Column old = pairs.before.find(field.name()).map(Field::column).orElse(now);
            if (!old.equals(now) && filter.column().orElse(field.name()).equals(field.name())) {
                Expr test = filter.kind() == RowFilter.Kind.CHANGED
                        ? differs(old, now)
                        : Exprs.and(Exprs.not(Exprs.isEmpty(old)), Exprs.isEmpty(now));
                tests.put(field.name(), Exprs.and(pairs.hasCome(), test));
            }
        }
        return tests;
    }

    /** Values of types that have nothing in common are compared as they are spelt, so '12' to 12 is no change. */
    public static Expr differs(Column old, Column now) {
        return Exprs.not(old.type()
                .common(now.type())
                .map(type -> Op.SAME.of(Exprs.cast(old, type), Exprs.cast(now, type)))
                .orElseGet(() -> Op.SAME.of(Exprs.asText(old), Exprs.asText(now))));
    }

    /** Takes a pass over all rows. */
    public StepDifference count() {
        long in = input.count();
        long out = output.count();
        List<StepDifference.Count> counts = new ArrayList<>();
        counts.add(count(RowFilter.of(RowFilter.Kind.IN), in, "row", " in"));
        counts.add(count(RowFilter.OUTPUT, out, "row", " out"));
        paired.ifPresent(pairs -> {
            long kept = multiplies() ? arrived(pairs, in) : out;
            List<StepDifference.Count> changes = new ArrayList<>();
            changes.add(count(RowFilter.of(RowFilter.Kind.REMOVED), in - kept, "row", " removed"));
            changes.add(count(RowFilter.of(RowFilter.Kind.ADDED), out - kept, "row", " added"));
            changes.addAll(cells(pairs));
            changes.stream().filter(count -> count.number() > 0).forEach(counts::add);
        });
        matches.ifPresent(join -> counts.addAll(join.counts()));
        return new StepDifference(counts, StepDifference.Columns.between(input.schema(), output.schema()));
    }

    /** The number of input rows that have at least one output row. */
    private long arrived(Paired pairs, long in) {
        if (ColumnPropagator.losesNoRow(output.table().rel(), input.table().rel())) {
            return in;
        }
        boolean once = matches.filter(JoinMatches::multipliesNone).isPresent();
        return matches.flatMap(JoinMatches::kept).orElseGet(() -> {
            Table rows = once ? pairs.table.filter(pairs.came) : ColumnPropagator.arrivals(pairs.table, pairs.route());
            return input.over(rows).count();
        });
    }

    private List<StepDifference.Count> cells(Paired pairs) {
        Map<RowFilter, Expr> tests = new LinkedHashMap<>();
        for (RowFilter.Kind kind : List.of(RowFilter.Kind.CHANGED, RowFilter.Kind.EMPTIED)) {
            tests(pairs, RowFilter.of(kind))
                    .forEach((name, test) -> tests.put(new RowFilter(kind, Optional.of(name)), test));
        }
        Iterator<Long> numbers =
                input.queries().counts(pairs.table, List.copyOf(tests.values())).iterator();
        Map<RowFilter, Long> totals = new LinkedHashMap<>();
        for (RowFilter filter : tests.keySet()) {
            long number = numbers.next();
            totals.merge(RowFilter.of(filter.kind()), number, Long::sum);
            totals.put(filter, number);
        }
        List<StepDifference.Count> counts = new ArrayList<>();
        totals.forEach((filter, number) -> {
            String fate = filter.kind() == RowFilter.Kind.CHANGED ? " changed" : " became empty";
            String where =
                    filter.column().map(name -> " in " + Wording.quote(name)).orElse("");
            counts.add(count(filter, number, "cell", fate + where));
        });
        return counts;
    }

    private static StepDifference.Count count(RowFilter filter, long number, String noun, String fate) {
        return new StepDifference.Count(filter, number, noun + (number == 1 ? "" : "s") + fate);
    }
}
