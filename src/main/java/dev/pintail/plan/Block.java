package dev.pintail.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Straight-line code for one row: named values, and the reasons for which the row fails. Naming a value that is used
 * more than once is what keeps the SQL in proportion to the pipeline.
 */
public final class Block {
    private record Binding(Definition definition, Expr guard, boolean result) {}

    private final List<Binding> bindings = new ArrayList<>();
    private final List<Expr.When> failures = new ArrayList<>();
    private Expr guard = Exprs.TRUE;

    /** Names a value, so that it may be used any number of times within the current branch. */
    public Expr let(String hint, Expr value) {
        return value instanceof Column || value instanceof Expr.Literal ? value : bind(hint, value, false);
    }

    public Expr let(Expr value) {
        return let("value", value);
    }

    /** Makes a value a column of the table that computes this block. */
    public Column define(String hint, Expr value) {
        return bind(hint, value, true);
    }

    private Column bind(String hint, Expr value, boolean result) {
        Definition definition = Definition.of(hint, value);
        bindings.add(new Binding(definition, guard, result));
        return definition.column();
    }

    /** Builds code that counts only for the rows where the condition, a named value, is true. */
    public <T> T branch(Expr condition, Supplier<T> body) {
        Expr outer = guard;
        Expr both = Exprs.and(outer, condition);
        guard = Exprs.TRUE;
        guard = let("taken", both);
        try {
            return body.get();
        } finally {
            guard = outer;
        }
    }

    /** Whether a row takes the current branch. */
    public Expr taken() {
        return guard;
    }

    /** Fails the rows of the current branch for which the condition is true, unless they have failed already. */
    public void fail(Expr condition, Object reason) {
        failures.add(new Expr.When(Exprs.and(guard, condition), Exprs.expr(reason)));
    }

    /** The first reason for which the row has failed since the last call, or None. */
    public Expr takeFailure() {
        Expr failure = Exprs.cases(failures, Exprs.none(Type.TEXT));
        failures.clear();
        return failure;
    }

    /** The results, after the values that they use more than once. Each may use those before it. */
    public List<Definition> definitions() {
        Map<Column, Integer> uses = new HashMap<>();
        Consumer<Column> count = column -> uses.merge(column, 1, Integer::sum);
        Set<Column> kept = new HashSet<>();
        for (int i = bindings.size() - 1; i >= 0; i--) {
            Binding binding = bindings.get(i);
            Column column = binding.definition.column();
            int used = uses.getOrDefault(column, 0);
            if (binding.result || used > 1) {
                kept.add(column);
                binding.guard.forEachColumn(count);
            }
            if (binding.result || used > 0) {
                binding.definition.value().forEachColumn(count);
            }
        }
        Map<Column, Expr> inlined = new HashMap<>();
        List<Definition> definitions = new ArrayList<>();
        for (Binding binding : bindings) {
            Column column = binding.definition.column();
            Expr value = binding.definition.value();
            if (kept.contains(column)) {
                // The guard only saves work: a column of its own would be computed for the rows of other branches too.
                definitions.add(
                        new Definition(column, Exprs.when(binding.guard, value).substitute(inlined)));
            } else if (uses.containsKey(column)) {
                inlined.put(column, value.substitute(inlined));
            }
        }
        return definitions;
    }
}
