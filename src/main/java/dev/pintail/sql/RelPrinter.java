package dev.pintail.sql;

import dev.pintail.plan.Column;
import dev.pintail.plan.Definition;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints a plan as a chain of common table expressions.
 *
 * <p>DuckDB would move a filter below a check, or drop a check that nothing reads. So a check defines a volatile
 * column, the gate, and whatever could lose rows above it either reads the gate or has its input stored first.
 */
final class RelPrinter {
    /** A few hundred in one statement overflow DuckDB's stack. */
    private static final int LONGEST_CHAIN = 100;

    private final Names names;
    private final ExprPrinter exprs;
    private final Liveness live;
    private final Statements statements;
    private final IdentityHashMap<Rel, Relation> printed = new IdentityHashMap<>();

    RelPrinter(Names names, Liveness live, Statements statements) {
        this.names = names;
        this.exprs = new ExprPrinter(names);
        this.live = live;
        this.statements = statements;
    }

    Relation print(Rel rel) {
        Relation relation = printed.get(rel);
        if (relation == null) {
            relation = node(rel);
            boolean worthStoring = live.isShared(rel) || relation.ctes().size() >= LONGEST_CHAIN;
            if (worthStoring && statements.canStore() && !(rel instanceof Rel.Scan)) {
                relation = stored(rel, relation);
            }
            printed.put(rel, relation);
        }
        return relation;
    }

    private Relation node(Rel rel) {
        if (rel instanceof Rel.Scan scan) {
            return scan(scan);
        } else if (rel instanceof Rel.Join join) {
            return live.isUnused(join) ? print(join.left()) : join(join);
        } else if (rel instanceof Rel.Union union) {
            return union(union);
        } else if (rel instanceof Rel.Single) {
            return new Select(rel, Relation.table("range(1)", List.of()), Set.of()).finish("");
        } else if (rel instanceof Rel.Sql sql) {
            return UserSql.relation(
                    sql, sql.inputs().stream().map(this::checked).toList(), names);
        } else if (rel instanceof Rel.Limit limit) {
            Select select = new Select(rel, checked(limit.input()), live.of(rel));
            return select.finish(exprs.orderBy(limit.order()) + " LIMIT " + limit.rows());
        }
        Relation input = print(rel.inputs().get(0));
        if (rel instanceof Rel.Compute compute) {
            return compute(compute, input);
        } else if (rel instanceof Rel.Check check) {
            return statements
                    .onFailure(check)
                    .map(action -> check(check, input, action))
                    .orElse(input);
        } else if (rel instanceof Rel.Filter filter) {
            String condition = exprs.bare(filter.condition());
            return new Select(rel, input, live.of(rel))
                    .finish("\nWHERE "
                            + (input.gate() == null
                                    ? condition
                                    : "CASE WHEN " + input.gate() + " THEN " + condition + " END"));
        } else if (rel instanceof Rel.Unnest unnest) {
            return unnest(unnest, input);
        } else if (rel instanceof Rel.Aggregate aggregate) {
            return aggregate(aggregate, input);
        }
        Rel.Window window = (Rel.Window) rel;
        List<Measure> measures = live.measures(rel, window.measures());
        Select select = new Select(rel, input, live.of(rel));
        measures.forEach(measure -> select.add(measure.column(), exprs.measure(measure, window.keys())));
        return measures.isEmpty() ? input : select.finish("");
    }

    private Relation scan(Rel.Scan scan) {
        Optional<String> table = statements.loaded(scan);
        List<Column> used =
                scan.columns().stream().filter(live.of(scan)::contains).toList();
        boolean numbered = live.of(scan).contains(scan.position());
        String from = table.orElseGet(() -> DuckDbFiles.read(
                (Source.Direct) scan.source(),
                scan.columns().stream().map(names::of).toList(),
                statements.relativePaths()));
        Select select = new Select(scan, Relation.table(from, List.of()), Set.of());
        for (int i = 0; i < scan.columns().size(); i++) {
            Column column = scan.columns().get(i);
            if (live.of(scan).contains(column)) {
                select.add(column, table.isPresent() ? DuckDbSql.loadedColumn(i) : names.of(column));
            }
        }
        if (!numbered) {
            return select.finish("");
        } else if (table.isPresent() || !statements.canStore()) {
            return select.add(scan.position(), table.isPresent() ? "rowid" : "row_number() OVER () - 1")
                    .finish("");
        }
        // Numbering the rows of a file would read it on one thread; a table has its numbers for free.
        Relation stored = statements.store(scan.step(), select.finish(""), used);
        return new Select(scan, stored, live.of(scan))
                .add(scan.position(), "rowid")
                .finish("");
    }

    /** One SELECT for each layer of definitions, where a layer uses only those before it. */
    private Relation compute(Rel.Compute compute, Relation input) {
        Map<Column, Integer> layerOf = new HashMap<>();
        Map<Column, Integer> lastUse = new HashMap<>();
        List<List<Definition>> layers = new ArrayList<>();
        for (Definition definition : live.definitions(compute)) {
            Set<Column> used = definition.value().columns();
            int layer = used.stream()
                    .mapToInt(column -> layerOf.getOrDefault(column, -1) + 1)
                    .max()
                    .orElse(0);
            used.forEach(column -> lastUse.merge(column, layer, Math::max));
            layerOf.put(definition.column(), layer);
            if (layer == layers.size()) {
                layers.add(new ArrayList<>());
            }
            layers.get(layer).add(definition);
        }
        Relation relation = input;
        for (int layer = 0; layer < layers.size(); layer++) {
            Set<Column> kept = new HashSet<>(live.of(compute));
            for (Map.Entry<Column, Integer> use : lastUse.entrySet()) {
                if (use.getValue() > layer) {
                    kept.add(use.getKey());
                }
            }
            Select select = new Select(compute, relation, kept);
            layers.get(layer).forEach(definition -> select.add(definition.column(), exprs.bare(definition.value())));
            relation = select.finish("");
        }
        return relation;
    }

    private Relation check(Rel.Check check, Relation input, String action) {
        String earlier = input.gate() == null ? "" : " WHEN NOT " + input.gate() + " THEN false";
        return new Select(check, input, live.of(check))
                .gate("CASE" + earlier + " WHEN " + names.of(check.failure()) + " IS NULL THEN true ELSE " + action
                        + " END")
                .finish("");
    }

    private Relation unnest(Rel.Unnest unnest, Relation input) {
        Select select = new Select(unnest, input, live.of(unnest));
        unnest.items().forEach(item -> select.add(item.column(), "unnest(" + exprs.bare(item.value()) + ")"));
        if (live.of(unnest).contains(unnest.index())) {
            select.add(
                    unnest.index(),
                    "generate_subscripts(" + exprs.bare(unnest.items().get(0).value()) + ", 1)");
        }
        return select.finish("");
    }

    private Relation union(Rel.Union union) {
        List<Relation> inputs = union.inputs().stream().map(this::print).toList();
        List<Column> columns = live.among(union, union.columns());
        String gate = inputs.stream().anyMatch(input -> input.gate() != null)
                ? Quoting.identifier(names.fresh("checked"))
                : null;
        List<String> selects = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            List<Column> own = live.among(union, union.parts().get(i));
            StringJoiner items = new StringJoiner(", ").setEmptyValue(DuckDbSql.NO_COLUMNS);
            IntStream.range(0, own.size())
                    .forEach(at -> items.add(names.of(own.get(at)) + " AS " + names.of(columns.get(at))));
            if (gate != null) {
                items.add(Objects.requireNonNullElse(inputs.get(i).gate(), "true") + " AS " + gate);
            }
            selects.add("SELECT " + items + " FROM " + inputs.get(i).name());
        }
        Relation.Cte cte = new Relation.Cte(
                Quoting.identifier(names.fresh(union.step())), union.step(), String.join("\nUNION ALL\n", selects));
        return new Relation(
                cte.name(),
                columns,
                gate,
                Stream.concat(
                                inputs.stream()
                                        .flatMap(input -> input.ctes().stream())
                                        .distinct(),
                                Stream.of(cte))
                        .toList());
    }

    private Relation aggregate(Rel.Aggregate aggregate, Relation input) {
        Select select = new Select(aggregate, input, Set.copyOf(aggregate.keys())).withoutStar();
        List<Measure> measures = live.measures(aggregate, aggregate.measures());
        measures.forEach(measure -> select.add(measure.column(), exprs.measure(measure, null)));
        if (input.gate() != null) {
            select.gate("coalesce(bool_and(" + input.gate() + "), true)");
        }
        return select.finish("\nGROUP BY " + (aggregate.keys().isEmpty() ? "()" : exprs.list(aggregate.keys())));
    }

    private Relation join(Rel.Join join) {
        Relation left = join.how().keepsLeft() && !join.how().keepsRight() ? print(join.left()) : checked(join.left());
        Select renaming = new Select(join, checked(join.right()), Set.of());
        live.fromRight(join).forEach(definition -> renaming.add(definition.column(), exprs.bare(definition.value())));
        List<String> conditions = new ArrayList<>();
        for (Rel.Join.Key key : join.keys()) {
            Column renamed = Column.root("key", key.right().type());
            renaming.add(renamed, names.of(key.right()));
            boolean nearest = join.how() == Rel.Join.How.AS_OF
                    && conditions.size() == join.keys().size() - 1;
            conditions.add(exprs.bare(
                    nearest
                            ? Op.AT_MOST.of(renamed, key.left())
                            : (key.noneMatches() ? Op.SAME : Op.EQUAL).of(key.left(), renamed)));
        }
        Relation right = renaming.finish("");
        Relation both = new Relation(
                left.name(),
                Stream.concat(left.columns().stream(), right.columns().stream()).toList(),
                left.gate(),
                Stream.concat(left.ctes().stream(), right.ctes().stream())
                        .distinct()
                        .toList());
        String how = switch (join.how()) {
            case LEFT, LOOKUP -> "LEFT";
            case AS_OF -> "ASOF LEFT";
            case INNER -> "INNER";
            case RIGHT -> "RIGHT";
            case OUTER -> "FULL";
        };
        String on = conditions.isEmpty() ? "true" : String.join(" AND ", conditions);
        return new Select(join, both, live.of(join)).finish("\n" + how + " JOIN " + right.name() + " ON " + on);
    }

    /** The relation with its checks done, for a consumer that may not read all of its rows. */
    private Relation checked(Rel rel) {
        Relation relation = print(rel);
        return relation.gate() == null ? relation : stored(rel, relation);
    }

    private Relation stored(Rel rel, Relation relation) {
        return relation.ctes().isEmpty()
                ? relation
                : statements.store(
                        rel.step(),
                        relation,
                        relation.columns().stream()
                                .filter(live.of(rel)::contains)
                                .toList());
    }

    /** One more link of the chain: some of its input's columns, and new ones. */
    private final class Select {
        private final String step;
        private final Relation input;
        private final List<Column> kept;
        private final List<Column> added = new ArrayList<>();
        private final List<String> additions = new ArrayList<>();
        private @Nullable String gate;
        private boolean star = true;

        Select(Rel rel, Relation input, Set<Column> wanted) {
            this.step = rel.step();
            this.input = input;
            this.kept = input.columns().stream().filter(wanted::contains).toList();
            this.gate = input.gate();
        }

        Select withoutStar() {
            star = false;
            return this;
        }

        Select add(Column column, String value) {
            added.add(column);
            additions.add(value.equals(names.of(column)) ? value : value + " AS " + names.of(column));
            return this;
        }

        Select gate(String value) {
            gate = Quoting.identifier(names.fresh("checked"));
            additions.add(value + " AS " + gate);
            return this;
        }

        Relation finish(String clauses) {
            List<String> items = new ArrayList<>(carried());
            items.addAll(additions);
            String list = items.isEmpty()
                    ? " " + DuckDbSql.NO_COLUMNS
                    : items.size() == 1 ? " " + items.get(0) : "\n  " + String.join(",\n  ", items);
            String name = Quoting.identifier(names.fresh(step));
            List<Relation.Cte> ctes = new ArrayList<>(input.ctes());
            ctes.add(new Relation.Cte(name, step, "SELECT" + list + "\nFROM " + input.name() + clauses));
            return new Relation(
                    name, Stream.concat(kept.stream(), added.stream()).toList(), gate, ctes);
        }

        /** The shorter of naming what stays and naming what goes. */
        private List<String> carried() {
            List<String> stay = new ArrayList<>(kept.stream().map(names::of).toList());
            Set<Column> staying = Set.copyOf(kept);
            List<String> go = new ArrayList<>(input.columns().stream()
                    .filter(column -> !staying.contains(column))
                    .map(names::of)
                    .toList());
            if (input.gate() != null) {
                (input.gate().equals(gate) ? stay : go).add(input.gate());
            }
            if (star && !kept.isEmpty() && go.size() < stay.size()) {
                return List.of(go.isEmpty() ? "*" : "* EXCLUDE (" + String.join(", ", go) + ")");
            }
            return stay.isEmpty() ? List.of() : List.of(String.join(", ", stay));
        }
    }
}
