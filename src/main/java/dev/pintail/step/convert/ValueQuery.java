package dev.pintail.step.convert;

import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Several questions about a column's distinct values, answered in one query for each group of rows. */
public final class ValueQuery {
    public final Block block = new Block();
    public final Column text;

    private final Table values;
    private final List<Field> keys;
    private final Column rows;
    private final List<AggregateCall> measures = new ArrayList<>();

    /** @param values a row for each value, with the whole numbers that name its group and how many rows have it */
    public ValueQuery(Table values, List<Field> keys, Column text, Column rows) {
        this.values = values;
        this.keys = keys;
        this.text = text;
        this.rows = rows;
    }

    public static ValueQuery of(Table table, Expr cell, Expr group) {
        Block block = new Block();
        Field key = new Field("group", block.define("group", group));
        Field text = new Field("text", block.define("text", cell));
        AggregateCall rows = AggregateCall.of("rows", AggregateFunction.COUNT);
        Table values = table.compute(block).aggregate(List.of(key, text), List.of(rows), true);
        return new ValueQuery(values, List.of(key), text.column(), rows.column());
    }

    /** For unnesting a row into the texts of these fields' cells. */
    public static Definition cells(List<Field> fields) {
        List<Expr> texts =
                fields.stream().map(field -> Exprs.asText(field.column())).toList();
        return Definition.itemsOf("cell", Op.LIST.over(texts));
    }

    /** The values of some aggregate calls over all of a table's rows. */
    public static Probe.Facts totals(Probe probe, Table table, Collection<AggregateCall> calls) {
        List<Column> columns = calls.stream().map(AggregateCall::column).toList();
        return probe.facts(table.aggregate(List.of(), List.copyOf(calls), true), columns)
                .get(0);
    }

    public Column ask(AggregateFunction function, Expr value, Expr where) {
        AggregateCall measure = AggregateCall.of("fact", function, block.define("fact", Exprs.when(where, value)));
        measures.add(measure);
        return measure.column();
    }

    public Column count(Expr where) {
        return ask(AggregateFunction.SUM, rows, where);
    }

    public Column example(Expr where) {
        return ask(AggregateFunction.MIN, text, where);
    }

    public Function<Probe.Facts, ValueCount> valueCount(Expr where) {
        Expr counted = block.let("counted", where);
        Column count = count(counted);
        Column example = example(counted);
        return facts -> new ValueCount(facts.whole(count), facts.text(example));
    }

    /** The answers by a group's keys. A group without rows has None for each. */
    public Function<List<Integer>, Probe.Facts> run(Probe probe) {
        List<Column> columns = Stream.concat(
                        keys.stream().map(Field::column), measures.stream().map(AggregateCall::column))
                .toList();
        Map<List<Integer>, Probe.Facts> found = new HashMap<>();
        for (Probe.Facts facts : probe.facts(values.compute(block).aggregate(keys, measures, true), columns)) {
            found.put(keys.stream().map(key -> facts.whole(key.column())).toList(), facts);
        }
        Probe.Facts none = new Probe.Facts(columns, Collections.nCopies(columns.size(), null));
        return group -> found.getOrDefault(group, none);
    }
}
