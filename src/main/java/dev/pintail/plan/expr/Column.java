package dev.pintail.plan.expr;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A column of the plan. Its identity is the object itself; the hint only makes the SQL readable. */
public final class Column implements Expr {
    private final String hint;
    private final Type type;
    private final List<Column> parents;

    public Column(String hint, Type type, Collection<Column> parents) {
        this.hint = hint;
        this.type = type;
        this.parents = List.copyOf(parents);
    }

    /** A column that comes from no other: a source's, or a lambda's parameter. */
    public static Column root(String hint, Type type) {
        return new Column(hint, type, List.of());
    }

    public String hint() {
        return hint;
    }

    /** Those of the candidates from which some of the columns are made, not counting what lies behind a candidate. */
    public static Set<Column> madeFrom(Collection<Column> columns, Collection<Column> candidates) {
        Set<Column> sought = Set.copyOf(candidates);
        Set<Column> seen = new HashSet<>();
        Deque<Column> open = new ArrayDeque<>(columns);
        while (!open.isEmpty()) {
            Column next = open.pop();
            if (seen.add(next) && !sought.contains(next)) {
                open.addAll(next.parents);
            }
        }
        seen.retainAll(sought);
        return seen;
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public List<Expr> children() {
        return List.of();
    }

    @Override
    public Expr map(UnaryOperator<Expr> change) {
        return this;
    }

    @Override
    public void forEachColumn(Consumer<Column> action) {
        action.accept(this);
    }

    @Override
    public Expr substitute(Map<Column, ? extends Expr> replacements) {
        Expr replacement = replacements.get(this);
        return replacement == null ? this : replacement;
    }

    @Override
    public String toString() {
        return hint + ":" + type.label();
    }
}
