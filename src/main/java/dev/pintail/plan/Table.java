package dev.pintail.plan;

import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What flows along a wire: a relation with its named columns, its row order and its rows' origin. Its operations keep
 * all three up to date, so a step never handles order or origin itself.
 *
 * @param step the step to which the nodes that are added from here on belong
 */
public record Table(String step, Rel rel, Schema schema, RowOrder order, RowOrigin origin) {
    public static Table scan(String step, Source source, List<Field> fields, List<SourceFile> files) {
        return scan(step, source, fields, List.of(), files);
    }

    /** @param hidden the source's columns after those that are shown */
    public static Table scan(
            String step, Source source, List<Field> fields, List<Column> hidden, List<SourceFile> files) {
        Column position = Column.root("row", Type.INTEGER);
        Schema schema = new Schema(fields);
        Expr file = files.isEmpty()
                ? Exprs.none(Type.TEXT)
                : Exprs.expr(files.get(0).shown());
        return new Table(
                step,
                new Rel.Scan(
                        step,
                        source,
                        Stream.concat(schema.columns().stream(), hidden.stream())
                                .toList(),
                        position),
                schema,
                new RowOrder(List.of(SortKey.ascending(position)), true),
                new RowOrigin(file, position, files, Map.of()));
    }

    /** One row with no columns. */
    public static Table single(String step) {
        return new Table(
                step, new Rel.Single(step), new Schema(List.of()), new RowOrder(List.of(), true), RowOrigin.UNKNOWN);
    }

    public Table inStep(String id) {
        return new Table(id, rel, schema, order, origin);
    }

    public Table withRel(Rel changed) {
        return new Table(step, changed, schema, order, origin);
    }

    public Table withSchema(Schema changed) {
        return new Table(step, rel, changed, order, origin);
    }

    public Table withFields(List<Field> fields) {
        return withSchema(new Schema(fields));
    }

    public Table withOrder(RowOrder changed) {
        return new Table(step, rel, schema, changed, origin);
    }

    public Table withOrigin(RowOrigin changed) {
        return new Table(step, rel, schema, order, changed);
    }

    /** Shows computed columns: a new name goes last, an existing one is replaced in place. */
    public Table put(List<Field> fields) {
        return withSchema(schema.put(fields));
    }

    /** Computes the block's results, as hidden columns. */
    public Table compute(Block block) {
        List<Definition> definitions = block.definitions();
        return definitions.isEmpty() ? this : withRel(new Rel.Compute(step, rel, definitions));
    }

    /** Keeps the rows for which the condition is true. */
    public Table filter(Expr condition) {
        return condition.equals(Exprs.TRUE) ? this : withRel(new Rel.Filter(step, rel, condition));
    }

    public Table check(Column failure, Rel.Check.Action action) {
        return withRel(new Rel.Check(step, rel, failure, action));
    }

    /** A stable sort. It costs nothing until something needs the order. */
    public Table sortBy(List<SortKey> keys) {
        if (keys.isEmpty()) {
            return this;
        }
        Block block = new Block();
        List<SortKey> all = new ArrayList<>();
        keys.forEach(key -> all.addAll(key.byValue(block)));
        all.addAll(order.keys());
        return compute(block).withOrder(new RowOrder(all, false));
    }

    /** The first rows. */
    public Table head(long rows) {
        return withRel(new Rel.Limit(step, rel, order.needed(), rows));
    }

    /** A row for each item of the lists, in place. The items are hidden columns. */
    public Table unnest(List<Definition> items, Column index) {
        List<SortKey> keys = Stream.concat(order.keys().stream(), Stream.of(SortKey.ascending(index)))
                .toList();
        return withRel(new Rel.Unnest(step, rel, items, index)).withOrder(new RowOrder(keys, order.flow()));
    }

    /** Adds measures over the rows that share a row's keys, as hidden columns. */
    public Table window(List<Column> keys, List<AggregateCall> measures) {
        Block block = new Block();
        List<Column> compared = MixedKeys.comparable(block, keys);
        return withRel(new Rel.Window(step, compute(block).rel(), compared, measures))
                .withOrder(order.lost());
    }

    /**
     * One row per key, showing the keys, with the measures as hidden columns. A group has its first row's origin.
     *
     * @param sorted by key, or else in the order of the groups' first rows
     */
    public Table aggregate(List<Field> keys, List<AggregateCall> measures, boolean sorted) {
        List<AggregateCall> all = new ArrayList<>(measures);
        Map<Column, Column> firsts = new HashMap<>();
        UnaryOperator<Column> first = column -> firsts.computeIfAbsent(column, unused -> {
            AggregateCall measure = order.isBy(column)
                    ? AggregateCall.of(column.hint(), AggregateFunction.MIN, column)
                    : AggregateCall.of(column.hint(), AggregateFunction.FIRST, column)
                            .inOrder(order.keys());
            all.add(measure);
            return measure.column();
        });
        List<Column> columns = keys.stream().map(Field::column).distinct().toList();
        List<SortKey> groupOrder = sorted || keys.isEmpty()
                ? List.of()
                : order.keys().stream()
                        .map(key -> new SortKey(first.apply(key.column()), key.descending()))
                        .toList();
        RowOrigin groupOrigin = origin.carried(first);
        Rel groups = new Rel.Aggregate(step, rel, columns, List.copyOf(all));
        Table table = new Table(step, groups, new Schema(keys), new RowOrder(groupOrder, keys.isEmpty()), groupOrigin);
        return sorted ? table.sortBy(columns.stream().map(SortKey::ascending).toList()) : table;
    }

    /** As {@link #aggregate}, but with {@link MixedKeys} of mixed values. A group shows the key of its first row. */
    public Table groups(List<Field> keys, List<AggregateCall> measures, boolean sorted) {
        Block block = new Block();
        List<Field> compared = new ArrayList<>();
        List<Field> shown = new ArrayList<>();
        List<AggregateCall> all = new ArrayList<>(measures);
        for (Field key : keys) {
            Column column = MixedKeys.comparable(block, key.column());
            compared.add(new Field(key.name(), column));
            if (!column.equals(key.column())) {
                AggregateCall first = AggregateCall.of(key.name(), AggregateFunction.FIRST, key.column())
                        .inOrder(order.keys());
                all.add(first);
                column = first.column();
            }
            shown.add(new Field(key.name(), column));
        }
        if (shown.equals(compared)) {
            return aggregate(keys, measures, sorted);
        }
        Table groups = compute(block).aggregate(compared, all, false).withFields(shown);
        return sorted
                ? groups.sortBy(
                        groups.schema.columns().stream().map(SortKey::ascending).toList())
                : groups;
    }

    /** The visible columns, in order. */
    public Query query() {
        return query(schema.columns());
    }

    public Query query(List<Column> columns) {
        return new Query(rel, columns, order.needed());
    }
}
