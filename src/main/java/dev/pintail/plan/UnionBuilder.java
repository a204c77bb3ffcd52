package dev.pintail.plan;

import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Casts;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts tables one under another, by column name. */
public final class UnionBuilder {
    private final List<Table> tables;
    private final List<Block> blocks;
    private final List<List<Column>> parts;
    private final List<Column> columns = new ArrayList<>();

    private UnionBuilder(List<Table> tables) {
        this.tables = tables;
        this.blocks = tables.stream().map(table -> new Block()).toList();
        this.parts =
                tables.stream().<List<Column>>map(table -> new ArrayList<>()).toList();
    }

    /**
     * Gaps are None. Each row keeps its own origin and metadata. The nodes belong to the first table's step.
     *
     * @param stopping makes the run stop at a table's row for which the column gives a reason
     */
    public static Table of(List<Table> tables, BiFunction<Table, Column, Table> stopping) {
        return tables.size() == 1
                ? tables.get(0)
                : new UnionBuilder(tables.stream()
                                .map(table -> table.inStep(tables.get(0).step()))
                                .toList())
                        .build(stopping);
    }

    /** The type for a column that has values of both: a common one, else text, or JSON if either is nested. */
    public static Type mixed(Type a, Type b) {
        boolean nested = Stream.of(a, b).anyMatch(type -> type.is(Type.Kind.JSON) || type.is(Type.Kind.LIST));
        return a.common(b).orElse(nested ? Type.JSON : Type.TEXT);
    }

    private Table build(BiFunction<Table, Column, Table> stopping) {
        List<Field> fields = tables.stream()
                .flatMap(table -> table.schema().names().stream())
                .distinct()
                .map(name -> new Field(
                        name,
                        column(
                                name,
                                values(table -> table.schema()
                                        .exactly(name)
                                        .<Expr>map(Field::column)
                                        .orElse(Exprs.NONE)))))
                .toList();
        List<SortKey> order = new ArrayList<>(List.of(SortKey.ascending(column(
                "part", IntStream.range(0, tables.size()).mapToObj(Exprs::expr).toList()))));
        boolean onePositionEach = tables.stream()
                .allMatch(table -> table.order().keys().size() == 1
                        && !table.order().keys().get(0).descending()
                        && table.order().keys().get(0).column().type().is(Type.Kind.INTEGER));
        if (onePositionEach) {
            order.add(SortKey.ascending(
                    column("row", values(table -> table.order().keys().get(0).column()))));
        } else {
            for (int part = 0; part < tables.size(); part++) {
                int own = part;
                for (SortKey key : tables.get(part).order().keys()) {
                    List<Expr> values = IntStream.range(0, tables.size())
                            .mapToObj(i -> i == own ? key.column() : Exprs.NONE)
                            .toList();
                    order.add(new SortKey(column(key.column().hint(), values), key.descending()));
                }
            }
        }
        Map<String, Expr> meta = new LinkedHashMap<>();
        tables.forEach(table -> table.origin()
                .meta()
                .keySet()
                .forEach(key -> meta.computeIfAbsent(
                        key,
                        unused ->
                                shared(key, values(each -> each.origin().meta().getOrDefault(key, Exprs.NONE))))));
        RowOrigin origin = new RowOrigin(
                shared("file", values(table -> table.origin().file())),
                column("row", values(table -> table.origin().record())),
                tables.stream()
                        .flatMap(table -> table.origin().files().stream())
                        .distinct()
                        .toList(),
                meta);
        List<Rel> inputs = IntStream.range(0, tables.size())
                .mapToObj(i ->
                        Casts.computed(tables.get(i), blocks.get(i), stopping).rel())
                .toList();
        String step = tables.get(0).step();
        RowOrder rows = new RowOrder(
                order, tables.stream().allMatch(table -> table.order().streaming()));
        return new Table(
                step, new Rel.Union(step, inputs, List.copyOf(columns), parts), new Schema(fields), rows, origin);
    }

    private List<Expr> values(Function<Table, Expr> value) {
        return tables.stream().map(value).toList();
    }

    /** A constant stays one if all the tables agree on it. */
    private Expr shared(String hint, List<Expr> values) {
        return values.get(0).columns().isEmpty() && Set.copyOf(values).size() == 1
                ? values.get(0)
                : column(hint, values);
    }

    private Column column(String hint, List<Expr> values) {
        Type type = values.stream().map(Expr::type).reduce(UnionBuilder::mixed).orElseThrow();
        List<Column> parents = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Expr value = Casts.checked(blocks.get(i), hint, values.get(i), type);
            parents.add(value instanceof Column ready ? ready : blocks.get(i).define(hint, value));
            parts.get(i).add(parents.get(i));
        }
        columns.add(new Column(hint, type, parents));
        return columns.get(columns.size() - 1);
    }
}
