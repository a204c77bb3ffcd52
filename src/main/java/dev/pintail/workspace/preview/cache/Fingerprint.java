package dev.pintail.workspace.preview.cache;

import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Names a node's rows and each of its columns by what they depend on, whichever plan they stand in. Nodes with equal
 * {@link #rows} have the same rows in the same physical order, and there columns with equal names have the same cells.
 */
public final class Fingerprint {
    private final Rel rel;
    private final List<Fingerprint> inputs;
    private final Map<Column, Expr> defined = new HashMap<>();
    private final Map<Column, Cells> known = new ConcurrentHashMap<>();
    private final UUID rows;

    /** @param constant the value of every cell, where the plan shows that there is only one */
    record Cells(UUID id, Optional<Expr> constant) {
        Cells(Object... parts) {
            this(digest(parts), Optional.empty());
        }
    }

    /** @param source tells a scan's rows from all others */
    Fingerprint(Rel rel, List<Fingerprint> inputs, Function<Rel.Scan, String> source) {
        this.rel = rel;
        this.inputs = inputs;
        if (rel instanceof Rel.Compute compute) {
            compute.definitions().forEach(definition -> defined.put(definition.column(), definition.value()));
        } else if (rel instanceof Rel.Join join) {
            join.fromRight().forEach(definition -> defined.put(definition.column(), definition.value()));
        }
        this.rows = rel instanceof Rel.Compute || rel instanceof Rel.Check
                ? inputs.get(0).rows
                : digest(
                        rel.getClass().getSimpleName(),
                        inputs.stream().map(Fingerprint::rows).toList(),
                        rel instanceof Rel.Scan scan ? source.apply(scan) : whatDecidesRows());
    }

    UUID rows() {
        return rows;
    }

    /** Equal for queries that have the same answer. */
    public UUID of(Query query) {
        return digest(rows, ids(query.columns()), order(query.order()));
    }

    Cells of(Column column) {
        Cells cells = known.get(column);
        if (cells == null) {
            cells = column.type().is(Type.Kind.NONE) ? value(Exprs.none(Type.NONE)) : find(column);
            known.put(column, cells);
        }
        return cells;
    }

    private Object whatDecidesRows() {
        if (rel instanceof Rel.Filter filter) {
            return inputs.get(0).value(filter.condition()).id;
        } else if (rel instanceof Rel.Join join) {
            List<Object> parts = new ArrayList<>();
            for (Rel.Join.Key key : join.keys()) {
                parts.add(
                        List.of(inputs.get(0).of(key.left()).id, inputs.get(1).of(key.right()).id, key.noneMatches()));
            }
            return List.of(join.joinType(), parts);
        } else if (rel instanceof Rel.Aggregate groups) {
            return inputs.get(0).ids(groups.keys());
        } else if (rel instanceof Rel.Unnest unnest) {
            return inputs.get(0)
                    .ids(unnest.items().stream().map(Definition::value).toList());
        } else if (rel instanceof Rel.Limit limit) {
            return List.of(limit.rows(), inputs.get(0).order(limit.order()));
        } else if (rel instanceof Rel.Sql sql) {
            List<Object> seen = new ArrayList<>();
            for (int i = 0; i < inputs.size(); i++) {
                Rel.Sql.View view = sql.views().get(i);
                Schema schema = new Schema(view.fields());
                seen.add(digest(view.name()));
                schema.names().forEach(name -> seen.add(digest(name)));
                seen.add(List.of(
                        inputs.get(i).ids(schema.columns()), inputs.get(i).order(view.order())));
            }
            return List.of(digest(sql.text()), seen);
        }
        boolean byInputsAlone = rel instanceof Rel.Window || rel instanceof Rel.Union || rel instanceof Rel.Single;
        return byInputsAlone ? "" : UUID.randomUUID();
    }

    private Cells find(Column column) {
        Expr value = defined.get(column);
        if (rel instanceof Rel.Scan scan) {
            return new Cells(rows, scan.columns().indexOf(column), column.type());
        } else if (rel instanceof Rel.Sql sql) {
            return new Cells(rows, sql.columns().indexOf(column), column.type());
        } else if (rel instanceof Rel.Union union) {
            int index = union.columns().indexOf(column);
            return new Cells(
                    rows,
                    IntStream.range(0, inputs.size())
                            .mapToObj(i -> inputs.get(i).of(union.parts().get(i).get(index)).id)
                            .toList());
        } else if (rel instanceof Rel.Join join) {
            // A side's constant is None in the rows that lack that side.
            if (value != null) {
                return new Cells(rows, "right", inputs.get(1).value(value).id);
            } else if (join.joinType().keepsRight()) {
                return new Cells(rows, "left", inputs.get(0).of(column).id);
            }
        } else if (value != null) {
            return value(value);
        } else if (rel instanceof Rel.Unnest unnest) {
            int index = unnest.items().stream().map(Definition::column).toList().indexOf(column);
            if (index >= 0 || column.equals(unnest.index())) {
                return new Cells(rows, index);
            }
        } else if (rel instanceof Rel.Aggregate groups) {
            return measured(column, groups.keys(), groups.measures());
        } else if (rel instanceof Rel.Window window) {
            return measured(column, window.keys(), window.measures());
        }
        return inputs.get(0).of(column);
    }

    private Cells measured(Column column, List<Column> keys, List<AggregateCall> measures) {
        Fingerprint input = inputs.get(0);
        return measures.stream()
                .filter(measure -> measure.column().equals(column))
                .findFirst()
                .map(measure -> new Cells(
                        rows,
                        input.ids(keys),
                        measure.function(),
                        column.type(),
                        input.ids(measure.arguments()),
                        input.order(measure.order()),
                        input.value(measure.filter()).id,
                        String.valueOf(measure.frame())))
                .orElseGet(() -> input.of(column));
    }

    private List<UUID> ids(List<? extends Expr> values) {
        return values.stream().map(value -> value(value).id).toList();
    }

    private List<String> order(List<SortKey> keys) {
        return keys.stream()
                .map(key -> of(key.column()).id + (key.descending() ? " down" : " up"))
                .toList();
    }

    private Cells value(Expr expr) {
        if (expr instanceof Column column) {
            return of(column);
        }
        StringBuilder text = new StringBuilder();
        spell(expr, new ArrayList<>(), text);
        return new Cells(digest(text), expr instanceof Expr.Literal ? Optional.of(expr) : Optional.empty());
    }

    private void spell(Expr expr, List<Column> parameters, StringBuilder text) {
        if (expr instanceof Column column) {
            text.append(parameters.contains(column) ? "$" + parameters.lastIndexOf(column) : of(column).id);
            return;
        }
        Type type = expr.type();
        text.append(expr.getClass().getSimpleName())
                .append(type.precision() == 0 && type.element() == null ? type.kind() : type);
        if (expr instanceof Expr.Literal literal && literal.value() != null) {
            String value = String.valueOf(literal.value());
            text.append(value.length()).append(':').append(value);
        } else if (expr instanceof Expr.Call call) {
            // The time of day is taken anew each minute.
            text.append(call.op()).append(call.op() == Op.NOW ? System.currentTimeMillis() / 60_000 : "");
        } else if (expr instanceof Expr.Lambda lambda) {
            parameters.addAll(lambda.parameters());
            text.append(lambda.parameters().size());
        } else if (expr instanceof Expr.Use use) {
            text.append(use.definition().name());
        } else if (!(expr instanceof Expr.Literal || expr instanceof Expr.Case || expr instanceof Expr.Cast)) {
            text.append(expr.map(child -> Exprs.TRUE));
        }
        text.append('(');
        for (Expr child : expr.children()) {
            spell(child, parameters, text);
            text.append(',');
        }
        text.append(')');
    }

    private static UUID digest(Object... parts) {
        return UUID.nameUUIDFromBytes(Arrays.toString(parts).getBytes(StandardCharsets.UTF_8));
    }
}
