package dev.pintail.sql;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Prints a plan as a chain of common table expressions.
 *
 * <p>An engine would move a filter below a check, or drop a check that nothing reads. So a check defines a volatile
 * column, the gate, and whatever could lose rows above it either reads the gate or has its input stored first.
 */
public final class RelPrinter implements Rel.Visitor<PrintedRelation> {

    private final NameAllocator relations;
    private final SqlDialect dialect;
    private final Liveness live;
    private final StatementContext statements;
    private final IdentityHashMap<Rel, ScriptSection> sections = new IdentityHashMap<>();
    private final Map<String, Map<Column, String>> labels = new HashMap<>();
    private final IdentityHashMap<Rel, PrintedRelation> printed = new IdentityHashMap<>();
    private final Map<String, Integer> links = new HashMap<>();

    public RelPrinter(
            NameAllocator relations, Liveness live, StatementContext statements, List<ScriptSection> sections) {
        this.relations = relations;
        this.dialect = statements.dialect();
        this.live = live;
        this.statements = statements;
        for (ScriptSection section : sections) {
            this.sections.put(section.rel(), section);
            Map<Column, String> own = labels.computeIfAbsent(section.rel().step(), step -> new HashMap<>());
            section.schema().fields().forEach(field -> own.putIfAbsent(field.column(), field.name()));
        }
    }

    public PrintedRelation print(Rel rel) {
        PrintedRelation relation = printed.get(rel);
        if (relation == null) {
            relation = DiagnosticException.inStep(rel.step(), () -> rel.accept(this));
            ScriptSection section = sections.get(rel);
            if (section != null) {
                SelectBuilder labelled = select(rel, relation, live.of(rel));
                relation = labelled.relabel() ? finish(rel, labelled) : relation;
            }
            boolean worthStoring = live.isShared(rel) || relation.depth() >= Rels.LONGEST_CHAIN;
            String name = section == null ? rel.step() + "_rows" : section.name();
            if (worthStoring && statements.canStore() && !(rel instanceof Rel.Scan) && relation.depth() > 0) {
                relation = stored(rel, name, relation);
            } else if (section != null) {
                relation = statements.view(rel.step(), name, relation);
            }
            printed.put(rel, relation);
        }
        return relation;
    }

    private SelectBuilder select(Rel rel, PrintedRelation input, Set<Column> wanted) {
        return new SelectBuilder(dialect, input, wanted, labels.getOrDefault(rel.step(), Map.of()));
    }

    private PrintedRelation finish(Rel rel, SelectBuilder select) {
        return finish(rel, select, Select.Kind.PROJECT, "");
    }

    private PrintedRelation finish(Rel rel, SelectBuilder select, Select.Kind kind, String clauses) {
        return select.finish(linkName(rel), rel.step(), kind, clauses, statements.isForReading());
    }

    private String linkName(Rel rel) {
        return dialect.identifier(relations.fresh(rel.step() + "_" + links.merge(rel.step(), 1, Integer::sum)));
    }

    @Override
    public PrintedRelation visit(Rel.Single single) {
        return finish(
                single,
                select(single, PrintedRelation.table(dialect.singleRow(), Map.of()), Set.of()),
                Select.Kind.OTHER,
                "");
    }

    @Override
    public PrintedRelation visit(Rel.Sql sql) {
        return dialect.userSql(sql, sql.inputs().stream().map(this::checked).toList(), relations);
    }

    @Override
    public PrintedRelation visit(Rel.Limit limit) {
        boolean onlySorts = limit.rows() == Rel.Limit.ALL;
        boolean sortsByGate = limit.readsAllRows() && dialect.hasShortcuts();
        PrintedRelation input = onlySorts || sortsByGate ? print(limit.input()) : inputOf(limit);
        ExprPrinter exprs = input.exprs(dialect);
        SelectBuilder select = select(limit, input, live.of(limit));
        if (!onlySorts) {
            // With the gate as the first key, the engine can skip no row by its key.
            List<SortKey> order = Stream.concat(
                            Stream.ofNullable(input.gate()).map(SortKey::ascending), limit.order().stream())
                    .toList();
            return finish(limit, select, Select.Kind.OTHER, exprs.orderBy(order) + " LIMIT " + limit.rows());
        }
        Column gate = input.gate();
        String where = gate == null ? "" : "\nWHERE " + exprs.print(gate);
        return finish(limit, select.withoutGate(), Select.Kind.OTHER, where + exprs.orderBy(limit.order()));
    }

    @Override
    public PrintedRelation visit(Rel.Check check) {
        PrintedRelation input = print(check.input());
        Optional<String> action = statements.onFailure(check, input.exprs(dialect));
        return action.isEmpty() ? input : check(check, input, action.get());
    }

    @Override
    public PrintedRelation visit(Rel.Filter filter) {
        PrintedRelation input = print(filter.input());
        ExprPrinter exprs = input.exprs(dialect);
        String condition = exprs.bare(filter.condition());
        Column gate = input.gate();
        String gated = gate == null || isGatedBelow(filter.input())
                ? condition
                : "CASE WHEN " + exprs.print(gate) + " THEN " + condition + " END";
        return finish(filter, select(filter, input, live.of(filter)), Select.Kind.FILTER, "\nWHERE " + gated);
    }

    @Override
    public PrintedRelation visit(Rel.Window window) {
        PrintedRelation input = print(window.input());
        ExprPrinter exprs = input.exprs(dialect);
        List<AggregateCall> measures = live.measures(window, window.measures());
        SelectBuilder select = select(window, input, live.of(window));
        measures.forEach(measure -> select.add(measure.column(), dialect.measure(measure, window.keys(), exprs)));
        Column gate = input.gate();
        String where = gate != null && isGatedBelow(window) ? "\nWHERE " + exprs.print(gate) : "";
        return measures.isEmpty()
                ? input
                : finish(window, select, where.isEmpty() ? Select.Kind.WINDOW : Select.Kind.OTHER, where);
    }

    @Override
    public PrintedRelation visit(Rel.Scan scan) {
        NameAllocator free = new NameAllocator();
        List<String> names = scan.columns().stream()
                .map(column -> dialect.identifier(free.fresh(column.hint())))
                .toList();
        StatementContext.Rows rows = statements.rows(scan, names);
        SelectBuilder select =
                new SelectBuilder(dialect, PrintedRelation.table(rows.from(), Map.of()), Set.of(), Map.of());
        for (int i = 0; i < scan.columns().size(); i++) {
            if (live.of(scan).contains(scan.columns().get(i))) {
                select.add(scan.columns().get(i), rows.cells().get(i));
            }
        }
        if (!live.of(scan).contains(scan.position())) {
            return finish(scan, select);
        } else if (rows.position().isPresent()
                || !statements.canStore()
                || dialect.rowIndex().isEmpty()) {
            select.add(scan.position(), rows.position().orElse("row_number() OVER () - 1"));
            return finish(scan, select, rows.position().isPresent() ? Select.Kind.PROJECT : Select.Kind.OTHER, "");
        }
        if (rows.cells().equals(names) && live.of(scan).containsAll(scan.columns())) {
            select.takingAll();
        }
        // Numbering the rows of a file would read it on one thread; a table has its numbers for free.
        PrintedRelation stored = stored(scan, scan.step() + "_rows", finish(scan, select));
        SelectBuilder numbered = select(scan, stored, live.of(scan)).withoutStar();
        return finish(scan, numbered.add(scan.position(), dialect.rowIndex().get()));
    }

    /** One SELECT for each layer of definitions. */
    @Override
    public PrintedRelation visit(Rel.Compute compute) {
        PrintedRelation input = print(compute.input());
        List<List<Definition>> layers = live.layers(compute);
        Map<Column, Integer> lastUse = new HashMap<>();
        for (int layer = 0; layer < layers.size(); layer++) {
            for (Definition definition : layers.get(layer)) {
                for (Column column : definition.value().columns()) {
                    lastUse.put(column, layer);
                }
            }
        }
        PrintedRelation relation = input;
        for (int layer = 0; layer < layers.size(); layer++) {
            Set<Column> kept = new HashSet<>(live.of(compute));
            for (Map.Entry<Column, Integer> use : lastUse.entrySet()) {
                if (use.getValue() > layer) {
                    kept.add(use.getKey());
                }
            }
            SelectBuilder select = select(compute, relation, kept);
            ExprPrinter exprs = relation.exprs(dialect);
            layers.get(layer).forEach(definition -> select.add(definition.column(), exprs.bare(definition.value())));
            relation = finish(compute, select);
        }
        return relation;
    }

    private PrintedRelation check(Rel.Check check, PrintedRelation input, String action) {
        ExprPrinter exprs = input.exprs(dialect);
        Column gate = input.gate();
        String earlier = gate == null ? "" : " WHEN NOT " + exprs.print(gate) + " THEN false";
        String value = statements
                .passes(check, exprs)
                .map(test -> gate == null ? test : exprs.print(gate) + " AND " + test)
                .orElseGet(() -> "CASE" + earlier + " WHEN " + exprs.print(check.failure()) + " IS NULL THEN "
                        + dialect.passed() + "\n  ELSE " + action + " END");
        return finish(check, select(check, input, live.of(check)).gate(statements.gateName(check), value));
    }

    @Override
    public PrintedRelation visit(Rel.Unnest unnest) {
        PrintedRelation input = print(unnest.input());
        ExprPrinter exprs = input.exprs(dialect);
        SqlDialect.Unnesting rows = dialect.unnest(
                unnest.items().stream().map(Definition::value).toList(),
                exprs,
                new NameAllocator(input.columns().values()).fresh("items"));
        SelectBuilder select = select(unnest, input, live.of(unnest)).withoutStar();
        IntStream.range(0, rows.items().size())
                .forEach(i ->
                        select.add(unnest.items().get(i).column(), rows.items().get(i)));
        if (live.of(unnest).contains(unnest.index())) {
            select.add(unnest.index(), rows.index());
        }
        return finish(unnest, select, Select.Kind.OTHER, rows.clause());
    }

    @Override
    public PrintedRelation visit(Rel.Union union) {
        List<PrintedRelation> inputs = union.inputs().stream().map(this::print).toList();
        List<Column> columns = new ArrayList<>(live.among(union, union.columns()));
        Column gate =
                inputs.stream().anyMatch(input -> input.gate() != null) ? Column.root("checked", Type.BOOLEAN) : null;
        Optional.ofNullable(gate).ifPresent(columns::add);
        NameAllocator free = new NameAllocator();
        Map<Column, String> names = new LinkedHashMap<>();
        columns.forEach(column -> names.put(column, free.fresh(column.hint())));
        List<String> selects = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            List<Expr> own = new ArrayList<>(live.among(union, union.parts().get(i)));
            own.add(Objects.<Expr>requireNonNullElse(inputs.get(i).gate(), Exprs.TRUE));
            StringJoiner items = new StringJoiner(", ").setEmptyValue(SqlDialect.NO_COLUMNS);
            for (int at = 0; at < columns.size(); at++) {
                String value = inputs.get(i).exprs(dialect).print(own.get(at));
                String alias = dialect.identifier(String.valueOf(names.get(columns.get(at))));
                items.add(value.equals(alias) ? value : value + " AS " + alias);
            }
            selects.add("SELECT " + items + " FROM " + inputs.get(i).name());
        }
        String sql = String.join("\nUNION ALL\n", selects);
        return PrintedRelation.after(inputs, new PrintedRelation.Cte(linkName(union), union.step(), sql), names, gate);
    }

    @Override
    public PrintedRelation visit(Rel.Aggregate aggregate) {
        PrintedRelation input = print(aggregate.input());
        ExprPrinter exprs = input.exprs(dialect);
        SelectBuilder select =
                select(aggregate, input, Set.copyOf(aggregate.keys())).withoutStar();
        List<AggregateCall> measures = live.measures(aggregate, aggregate.measures());
        measures.forEach(measure -> select.add(measure.column(), dialect.measure(measure, null, exprs)));
        Column gate = input.gate();
        if (gate != null) {
            select.gate("checked", "coalesce(bool_and(" + exprs.print(gate) + "), true)");
        } else if (aggregate.keys().isEmpty() && measures.isEmpty()) {
            select.add(Column.root("rows", Type.INTEGER), "count(*)");
        }
        return finish(
                aggregate,
                select,
                Select.Kind.AGGREGATE,
                aggregate.keys().isEmpty() ? "" : "\nGROUP BY " + exprs.list(aggregate.keys()));
    }

    @Override
    public PrintedRelation visit(Rel.Join join) {
        if (live.isUnused(join)) {
            return print(join.left());
        }
        PrintedRelation left = join.joinType().keepsLeft() && !join.joinType().keepsRight()
                ? print(join.left())
                : checked(join.left());
        PrintedRelation found = checked(join.right());

        ExprPrinter theirs = found.exprs(dialect);
        SelectBuilder renaming =
                select(join, found, Set.of()).avoiding(left.columns().values());
        live.fromRight(join).forEach(definition -> renaming.add(definition.column(), theirs.bare(definition.value())));
        List<Expr> conditions = new ArrayList<>();
        for (Rel.Join.Key key : join.keys()) {
            Column renamed = Column.root("right_key", key.right().type());
            renaming.add(renamed, theirs.print(key.right()));
            boolean nearest = join.joinType() == Rel.Join.JoinType.AS_OF
                    && conditions.size() == join.keys().size() - 1;
            conditions.add(
                    nearest
                            ? Op.AT_MOST.of(renamed, key.left())
                            : (key.noneMatches() ? Op.SAME : Op.EQUAL).of(key.left(), renamed));
            if (nearest && !dialect.hasAsOfJoin()) {
                Column next = Column.root("next_key", renamed.type());
                List<Column> others = join.keys().stream()
                        .limit(conditions.size() - 1L)
                        .map(Rel.Join.Key::right)
                        .toList();
                renaming.add(
                        next,
                        "lead(" + theirs.print(key.right()) + ")"
                                + theirs.over(others, theirs.orderBy(List.of(SortKey.ascending(key.right()))), null));
                conditions.add(Exprs.coalesce(Op.LESS.of(key.left(), next), true));
            }
        }
        PrintedRelation right = finish(join, renaming);
        Map<Column, String> columns = new LinkedHashMap<>(left.columns());
        columns.putAll(right.columns());
        Set<PrintedRelation.Cte> ctes = new LinkedHashSet<>(left.ctes());
        ctes.addAll(right.ctes());
        int depth = left.depth() + right.depth();
        PrintedRelation both = new PrintedRelation(left.name(), columns, left.gate(), List.copyOf(ctes), depth);
        String how = switch (join.joinType()) {
            case LEFT, LOOKUP -> "LEFT";
            case AS_OF -> dialect.hasAsOfJoin() ? "ASOF LEFT" : "LEFT";
            case INNER -> "INNER";

            case RIGHT -> "RIGHT";
            case OUTER -> "FULL";
        };
        SelectBuilder select = select(join, both, live.of(join));
        String on = both.exprs(dialect).bare(Exprs.and(conditions));
        String clause = "\n" + how + " JOIN " + right.name() + " ON " + on;
        Select.Kind kind =
                join.joinType().keepsRight() || left.columns().isEmpty() ? Select.Kind.OTHER : Select.Kind.JOIN;
        return finish(join, left.columns().isEmpty() ? select.withoutStar() : select, kind, clause);
    }

    /**
     * DuckDB 2.0 can deadlock where a LIMIT may stop the reading of a shared common table expression. So the nodes that
     * stream their rows to it get copies of their own.
     */
    private PrintedRelation inputOf(Rel.Limit limit) {
        if (statements.canStore() || statements.isForReading() || !limit.order().isEmpty()) {
            return checked(limit.input());
        }
        Deque<Rel> chain = new ArrayDeque<>(List.of(limit.input()));
        while (Rels.streamsFirstInput(chain.element())) {
            chain.push(chain.element().inputs().get(0));
        }
        // The other inputs come first, so that they do not take up the copies.
        chain.forEach(rel -> rel.inputs().stream().skip(1).forEach(other -> {
            if (!(rel instanceof Rel.Join join && live.isUnused(join))) {
                print(other);
            }
        }));
        IdentityHashMap<Rel, PrintedRelation> shared = new IdentityHashMap<>();
        chain.stream().filter(printed::containsKey).forEach(rel -> shared.put(rel, printed.remove(rel)));
        PrintedRelation input = checked(limit.input());
        chain.forEach(printed::remove);
        printed.putAll(shared);
        return input;
    }

    /** The relation with its checks done, for a consumer that may not read all of its rows. */
    private PrintedRelation checked(Rel rel) {
        PrintedRelation relation = print(rel);
        return relation.gate() == null ? relation : stored(rel, rel.step() + "_rows", relation);
    }

    private PrintedRelation stored(Rel rel, String name, PrintedRelation relation) {
        return statements.store(rel.step(), name, relation, relation.columnsAmong(live.of(rel)));
    }

    /** A window that ranks by one packed key checks its rows first, so that the engine sees the plain limit on the rank. */
    private static boolean isGatedBelow(Rel rel) {
        return rel instanceof Rel.Window window && window.ranksByPackedKey();
    }
}
