package dev.pintail.plan;

import dev.pintail.plan.Rel.Join.JoinType;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Which columns of each node are used above it, and by how many nodes. Nothing else is ever computed. */
public final class Liveness {
    private final IdentityHashMap<Rel, Set<Column>> live = new IdentityHashMap<>();
    private final IdentityHashMap<Rel, Integer> consumers = new IdentityHashMap<>();

    /** @param acts says which checks act; the others pass their rows on untouched */
    public Liveness(List<Query> queries, Predicate<Rel.Check> acts) {
        for (Query query : queries) {
            Set<Column> used = new LinkedHashSet<>(query.columns());
            query.order().forEach(key -> used.add(key.column()));
            need(query.rel(), used);
        }
        List<Rel> nodes = Rels.inputsFirst(queries.stream().map(Query::rel).toList());
        for (int i = nodes.size() - 1; i >= 0; i--) {
            if (live.containsKey(nodes.get(i))) {
                propagate(nodes.get(i), acts);
            }
        }
    }

    public Set<Column> of(Rel rel) {
        return live.getOrDefault(rel, Set.of());
    }

    public boolean reaches(Rel rel) {
        return live.containsKey(rel);
    }

    public boolean isShared(Rel rel) {
        return consumers.getOrDefault(rel, 0) > 1;
    }

    /** The node's definitions that are used above it, or by one that is. */
    public List<Definition> definitions(Rel.Compute compute) {
        Set<Column> used = new HashSet<>(of(compute));
        Deque<Definition> kept = new ArrayDeque<>();
        for (int i = compute.definitions().size() - 1; i >= 0; i--) {
            Definition definition = compute.definitions().get(i);
            if (used.contains(definition.column())) {
                definition.value().forEachColumn(used::add);
                kept.addFirst(definition);
            }
        }
        return List.copyOf(kept);
    }

    /** The same in layers, of which each uses only those before it. */
    public List<List<Definition>> layers(Rel.Compute compute) {
        Map<Column, Integer> layerOf = new HashMap<>();
        List<List<Definition>> layers = new ArrayList<>();
        for (Definition definition : definitions(compute)) {
            int layer = 0;
            for (Column column : definition.value().columns()) {
                layer = Math.max(layer, layerOf.getOrDefault(column, -1) + 1);
            }
            layerOf.put(definition.column(), layer);
            if (layer == layers.size()) {
                layers.add(new ArrayList<>());
            }
            layers.get(layer).add(definition);
        }
        return layers;
    }

    public List<AggregateCall> measures(Rel rel, List<AggregateCall> all) {
        return all.stream()
                .filter(measure -> of(rel).contains(measure.column()))
                .toList();
    }

    public List<Definition> fromRight(Rel.Join join) {
        return join.fromRight().stream()
                .filter(definition -> of(join).contains(definition.column()))
                .toList();
    }

    /** Filters a list that is parallel to the union's columns, keeping the entries of the live columns. */
    public List<Column> among(Rel.Union union, List<Column> parallel) {
        return IntStream.range(0, parallel.size())
                .filter(i -> of(union).contains(union.columns().get(i)))
                .mapToObj(parallel::get)
                .toList();
    }

    public boolean isUnused(Rel.Join join) {
        return (join.joinType() == JoinType.LOOKUP || join.joinType() == JoinType.AS_OF)
                && fromRight(join).isEmpty();
    }

    /** Takes the columns that are used of a node, and gives those that it needs of each input. */
    private record Requirements(Liveness live, Set<Column> used, Predicate<Rel.Check> acts)
            implements Rel.Visitor<List<Set<Column>>> {
        @Override
        public List<Set<Column>> visit(Rel.Scan scan) {
            return List.of();
        }

        @Override
        public List<Set<Column>> visit(Rel.Single single) {
            return List.of();
        }

        @Override
        public List<Set<Column>> visit(Rel.Union union) {
            return union.parts().stream()
                    .<Set<Column>>map(part -> new LinkedHashSet<>(live.among(union, part)))
                    .toList();
        }

        @Override
        public List<Set<Column>> visit(Rel.Sql sql) {
            List<Set<Column>> needed = new ArrayList<>();
            for (Rel.Sql.View view : sql.views()) {
                Set<Column> seen = new LinkedHashSet<>(new Schema(view.fields()).columns());
                view.order().forEach(key -> seen.add(key.column()));
                needed.add(seen);
            }
            return needed;
        }

        @Override
        public List<Set<Column>> visit(Rel.Compute compute) {
            List<Definition> definitions = live.definitions(compute);
            definitions.forEach(definition -> definition.value().forEachColumn(used::add));
            definitions.forEach(definition -> used.remove(definition.column()));
            return List.of(used);
        }

        @Override
        public List<Set<Column>> visit(Rel.Filter filter) {
            filter.condition().forEachColumn(used::add);
            return List.of(used);
        }

        @Override
        public List<Set<Column>> visit(Rel.Check check) {
            if (acts.test(check)) {
                used.add(check.failure());
            }
            return List.of(used);
        }

        @Override
        public List<Set<Column>> visit(Rel.Limit limit) {
            limit.order().forEach(key -> used.add(key.column()));
            return List.of(used);
        }

        @Override
        public List<Set<Column>> visit(Rel.Unnest unnest) {
            used.remove(unnest.index());
            for (Definition item : unnest.items()) {
                used.remove(item.column());
                item.value().forEachColumn(used::add);
            }
            return List.of(used);
        }

        @Override
        public List<Set<Column>> visit(Rel.Aggregate aggregate) {
            replaceByArguments(live.measures(aggregate, aggregate.measures()), used);
            used.addAll(aggregate.keys());
            return List.of(used);
        }

        @Override
        public List<Set<Column>> visit(Rel.Window window) {
            List<AggregateCall> measures = live.measures(window, window.measures());
            replaceByArguments(measures, used);
            used.addAll(measures.isEmpty() ? List.of() : window.keys());
            return List.of(used);
        }

        @Override
        public List<Set<Column>> visit(Rel.Join join) {
            if (live.isUnused(join)) {
                return List.of(used);
            }
            Set<Column> right = new LinkedHashSet<>();
            for (Definition definition : live.fromRight(join)) {
                used.remove(definition.column());
                definition.value().forEachColumn(right::add);
            }
            for (Rel.Join.Key key : join.keys()) {
                used.add(key.left());
                right.add(key.right());
            }
            return List.of(used, right);
        }
    }

    private void propagate(Rel rel, Predicate<Rel.Check> acts) {
        List<Set<Column>> needed = rel.accept(new Requirements(this, new LinkedHashSet<>(of(rel)), acts));
        for (int i = 0; i < needed.size(); i++) {
            need(rel.inputs().get(i), needed.get(i));
        }
    }

    private static void replaceByArguments(List<AggregateCall> measures, Set<Column> used) {
        for (AggregateCall measure : measures) {
            used.remove(measure.column());
            measure.forEachColumn(used::add);
        }
    }

    private void need(Rel rel, Set<Column> columns) {
        live.computeIfAbsent(rel, unused -> new LinkedHashSet<>()).addAll(columns);
        consumers.merge(rel, 1, Integer::sum);
    }
}
