package dev.pintail.workspace.testing;

import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.workspace.QueryRunner;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the rows to record of large inputs: the first ones, others spread over the rest, some that pass each filter, and
 * the partners that these have in each join.
 */
final class InputSampler {
    private static final String STEP = "sample";
    private static final int ROWS_FOR_A_FILTER = 10;
    private static final int ROWS_FOR_A_KEY = 5;

    /** A partner that has been added may need a partner of its own in an earlier join. */
    private static final int ROUNDS = 3;

    private final IdentityHashMap<Rel, Sample> large = new IdentityHashMap<>();
    private final int size;
    private final QueryRunner queries;

    /** @param chosen the values of the table's order keys, which tell its rows apart */
    private record Sample(Table table, List<Column> keys, Set<List<@Nullable Object>> chosen) {
        Rel rel() {
            List<String> names =
                    IntStream.range(0, keys.size()).mapToObj(i -> "key" + i).toList();
            Table wanted = new Rows(names, keys.stream().map(Column::type).toList(), List.copyOf(chosen)).table(STEP);
            return matching(table.rel(), keys, wanted.rel(), wanted.schema().columns());
        }
    }

    InputSampler(List<Table> inputs, int size, QueryRunner queries) {
        this.size = size;
        this.queries = queries;
        for (Table table : inputs) {
            long rows = queries.count(table);
            if (rows > size) {
                List<Column> keys = table.order().keys().stream()
                        .map(SortKey::column)
                        .distinct()
                        .toList();
                AggregateCall rank = AggregateCall.rank(table.order());
                long first = size / 2;
                long stride = (rows - first - 1) / (size - first) + 1;
                Expr spread = Op.EQUAL.of(Op.REMAINDER.of(Op.SUBTRACT.of(rows, rank.column()), stride), 0);
                Table picked = table.window(List.of(), List.of(rank))
                        .filter(Exprs.or(Op.AT_MOST.of(rank.column(), first), spread));
                large.put(table.rel(), new Sample(table, keys, new LinkedHashSet<>(queries.rows(picked.query(keys)))));
            }
        }
    }

    boolean isWhole(Table input) {
        return !large.containsKey(input.rel());
    }

    /** The chosen rows of an input, in their order. */
    Table sample(Table input) {
        return isWhole(input)
                ? input
                : input.withRel(sampled(input.rel())).withOrder(input.order().lost());
    }

    /** Adds the rows that the plan's filters and joins need. */
    void choose(List<Rel> roots) {
        List<Rel> nodes =
                Rels.inputsFirst(roots).stream().filter(this::restsOnSample).toList();
        for (Rel node : nodes) {
            boolean dropsRows = node instanceof Rel.Filter
                    || (node instanceof Rel.Join join && join.joinType() == Rel.Join.JoinType.INNER);
            if (dropsRows && queries.count(Table.single(STEP).withRel(sampled(node))) == 0) {
                add(node, node, List.of(), ROWS_FOR_A_FILTER);
            }
        }
        long before = -1;
        for (int round = 0; round < ROUNDS && before < chosenRows(); round++) {
            before = chosenRows();
            for (Rel node : nodes) {
                if (node instanceof Rel.Join join && restsOnSample(join.right())) {
                    addPartners(join);
                }
            }
        }
    }

    private long chosenRows() {
        return large.values().stream().mapToLong(sample -> sample.chosen.size()).sum();
    }

    private boolean restsOnSample(Rel node) {
        return Rels.inputsFirst(List.of(node)).stream().anyMatch(large::containsKey);
    }

    /** Adds right rows for the chosen left rows that have no partner yet. */
    private void addPartners(Rel.Join join) {
        // The last key of an as-of join need not be equal.
        List<Rel.Join.Key> keys =
                join.keys().subList(0, join.keys().size() - (join.joinType() == Rel.Join.JoinType.AS_OF ? 1 : 0));
        if (keys.isEmpty()) {
            return;
        }
        List<Column> left = keys.stream().map(Rel.Join.Key::left).toList();
        List<Column> right = keys.stream().map(Rel.Join.Key::right).toList();
        Definition mark = Definition.of("present", Exprs.TRUE);
        Definition found = Definition.of("found", mark.column());
        Rel present = new Rel.Compute(STEP, distinct(sampled(join.right()), right), List.of(mark));
        Rel paired = new Rel.Join(
                STEP, distinct(sampled(join.left()), left), present, Rel.Join.JoinType.LEFT, keys, List.of(found));
        Rel lacking = new Rel.Filter(STEP, paired, Exprs.isNull(found.column()));
        add(join.right(), matching(join.right(), right, lacking, left), right, size);
    }

    /**
     * Adds the input rows that some rows of a node come from.
     *
     * @param rows those rows, with the node's columns
     * @param groups a few rows are enough for each value of these columns
     */
    private void add(Rel node, Rel rows, List<Column> groups, int most) {
        Sample sample = large.get(node);
        if (sample != null) {
            List<Column> columns =
                    Stream.concat(groups.stream(), sample.keys.stream()).toList();
            Table candidates = sample.table
                    .withRel(distinct(rows, columns))
                    .withOrder(sample.table.order().lost());
            if (!groups.isEmpty()) {
                AggregateCall rank = AggregateCall.rank(candidates.order());
                candidates = candidates
                        .window(groups.stream().distinct().toList(), List.of(rank))
                        .filter(Op.AT_MOST.of(rank.column(), ROWS_FOR_A_KEY))
                        .sortBy(List.of(SortKey.ascending(rank.column())));
            }
            sample.chosen.addAll(queries.rows(candidates.query(sample.keys).first(most)));
        } else if (!restsOnSample(node)) {
            return;
        } else if (node instanceof Rel.Aggregate aggregate) {
            List<Column> keys = aggregate.keys();
            if (!keys.isEmpty()) {
                add(aggregate.input(), matching(aggregate.input(), keys, rows, keys), keys, most);
            }
        } else if (node instanceof Rel.Union union) {
            for (int i = 0; i < union.inputs().size(); i++) {
                Rel input = union.inputs().get(i);
                add(input, matching(input, union.parts().get(i), rows, union.columns()), List.of(), most);
            }
        } else if (node instanceof Rel.Join || node instanceof Rel.Unary) {
            add(node.inputs().get(0), rows, groups, most);
        }
    }

    /** The same plan on the rows that are chosen so far. */
    private Rel sampled(Rel root) {
        IdentityHashMap<Rel, Rel> done = new IdentityHashMap<>();
        for (Rel node : Rels.inputsFirst(List.of(root))) {
            Sample sample = large.get(node);
            done.put(
                    node,
                    sample != null
                            ? sample.rel()
                            : node.withInputs(
                                    node.inputs().stream().map(done::get).toList()));
        }
        return Objects.requireNonNull(done.get(root));
    }

    private static Rel distinct(Rel rows, List<Column> columns) {
        return new Rel.Aggregate(STEP, rows, columns.stream().distinct().toList(), List.of());
    }

    /** The rows whose values occur in the others: a semi-join. */
    private static Rel matching(Rel rows, List<Column> columns, Rel others, List<Column> theirs) {
        List<Rel.Join.Key> keys = IntStream.range(0, columns.size())
                .mapToObj(i -> new Rel.Join.Key(columns.get(i), theirs.get(i), true))
                .toList();
        return new Rel.Join(STEP, rows, distinct(others, theirs), Rel.Join.JoinType.INNER, keys, List.of());
    }
}
