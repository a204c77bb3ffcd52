package dev.pintail.plan.expr;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Straight-line code for one row: named values, and what can go wrong with the row. Naming a value that is used more
 * than once is what keeps the SQL in proportion to the pipeline.
 */
public final class Block {
    private record Binding(Definition definition, Expr guard, boolean result) {}

    /** What a row may be singled out for. Each gives its first reason, as text. */
    public enum Concern {
        /** The row fails, under the step's rule for that. */
        FAILURE,
        /** The run stops, whatever that rule is. */
        STOP,
        /** The plan does not hold for the row. */
        VIOLATION,
        /** The SQL would not give exactly the right value for the row, which is rare. */
        INEXACT,
        /** Within the test of a conditional expression, CPython would have refused a None. */
        REFUSED_NONE
    }

    private final List<Binding> bindings = new ArrayList<>();
    private final Map<Concern, List<Expr.When>> concerns = new EnumMap<>(Concern.class);
    private Expr guard = Exprs.TRUE;

    /** Names a value, so that it may be used any number of times within the current branch. */
    public Expr let(String hint, Expr value) {
        return isNamed(value) ? value : bind(hint, value, guard, false);
    }

    public Expr let(Expr value) {
        return let("value", value);
    }

    /** Whether it names a value that is never None within its branch, such as a test for equality. */
    public boolean isNeverNone(Expr named) {
        return bindings.stream()
                .anyMatch(binding ->
                        binding.definition.column().equals(named) && Exprs.neverNull(binding.definition.value()));
    }

    /** Makes a value a column of the table that computes this block. */
    public Column define(String hint, Expr value) {
        return bind(hint, value, guard, true);
    }

    private Column bind(String hint, Expr value, Expr where, boolean result) {
        Definition definition = Definition.of(hint, value);
        bindings.add(new Binding(definition, where, result));
        return definition.column();
    }

    private Expr everywhere(String hint, Expr value) {
        return isNamed(value) ? value : bind(hint, value, Exprs.TRUE, false);
    }

    private static boolean isNamed(Expr value) {
        return value instanceof Column || value instanceof Expr.Literal || value instanceof Expr.Variable;
    }

    /** Builds code that counts only for the rows where the condition, a named value, is true. */
    public <T> T branch(Expr condition, Supplier<T> body) {
        return at(everywhere("taken", Exprs.and(guard, condition)), body);
    }

    /** The same for exactly the rows of a value that {@link #taken} has given, whatever the current branch is. */
    public <T> T at(Expr taken, Supplier<T> body) {
        Expr outer = guard;
        guard = taken;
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
        raise(Concern.FAILURE, condition, reason);
    }

    /** @param what words that complete "SQL has no exact form of ..." */
    public void assumeNot(Expr condition, String what) {
        raise(Concern.INEXACT, condition, what);
    }

    public void raise(Concern concern, Expr condition, Object reason) {
        Expr both = Exprs.and(guard, condition);
        if (!both.equals(Exprs.FALSE)) {
            raised(concern).add(new Expr.When(both, Exprs.expr(reason)));
        }
    }

    private List<Expr.When> raised(Concern concern) {
        return concerns.computeIfAbsent(concern, unused -> new ArrayList<>());
    }

    /** How often the concern has been raised; it grows while code that may raise it is built. */
    public int count(Concern concern) {
        return raised(concern).size();
    }

    /** Changes the reasons that have been given since the count was {@code from}. */
    public void reword(Concern concern, int from, UnaryOperator<Expr> change) {
        raised(concern)
                .subList(from, count(concern))
                .replaceAll(when -> new Expr.When(when.condition(), change.apply(when.value())));
    }

    /** Whether the concern has been raised for the row since the count was {@code from}; never None. */
    public Expr raisedSince(Concern concern, int from) {
        return Exprs.isTrue(Exprs.or(raised(concern).subList(from, count(concern)).stream()
                .map(Expr.When::condition)
                .toList()));
    }

    /** Whether the row has not failed so far. */
    public Expr sound() {
        return everywhere("sound", Exprs.not(raisedSince(Concern.FAILURE, 0)));
    }

    /** Takes back what has been raised since the count was {@code from}, as a handler of errors does. */
    public List<Expr.When> withdraw(Concern concern, int from) {
        List<Expr.When> since = raised(concern).subList(from, count(concern));
        List<Expr.When> withdrawn = List.copyOf(since);
        since.clear();
        return withdrawn;
    }

    /** The row's first reason for the concern since the last call, or None. */
    public Expr take(Concern concern) {
        Expr reason = Exprs.cases(raised(concern), Exprs.none(Type.TEXT));
        raised(concern).clear();
        return reason;
    }

    public Expr takeFailure() {
        return take(Concern.FAILURE);
    }

    /** Returns the action that forgets all that is built from now on. */
    public Runnable mark() {
        int size = bindings.size();
        Map<Concern, List<Expr.When>> before = new EnumMap<>(Concern.class);
        concerns.forEach((concern, whens) -> before.put(concern, List.copyOf(whens)));
        return () -> {
            bindings.subList(size, bindings.size()).clear();
            concerns.clear();
            before.forEach((concern, whens) -> raised(concern).addAll(whens));
        };
    }

    /** The definitions so far, and last one for this value, which does not stay in the block. */
    public List<Definition> definitionsFor(Expr value) {
        bind("value", value, Exprs.TRUE, true);
        try {
            return definitions();
        } finally {
            bindings.remove(bindings.size() - 1);
        }
    }

    /** The value as one expression that needs nothing of the block, as the body of a lambda must be. */
    public Expr close(Expr value) {
        List<Definition> definitions = definitionsFor(value);
        Expr body = definitions.get(definitions.size() - 1).value();
        for (int i = definitions.size() - 2; i >= 0; i--) {
            Definition named = definitions.get(i);
            body = Op.ITEM.of(
                    Op.LIST_MAP.of(Op.LIST.of(named.value()), new Expr.Lambda(List.of(named.column()), body)), 1);
        }
        return body;
    }

    /** The value with each named one written out, as the body of a routine must be. */
    public Expr inlined(Expr value) {
        Map<Column, Expr> values = new HashMap<>();
        bindings.forEach(binding -> values.put(
                binding.definition.column(), binding.definition.value().substitute(values)));
        return value.substitute(values);
    }

    /** The results, after the values that they use more than once. Each may use those before it. */
    public List<Definition> definitions() {
        Map<Column, Integer> uses = new HashMap<>();
        Set<Column> kept = new HashSet<>();
        for (int i = bindings.size() - 1; i >= 0; i--) {
            Binding binding = bindings.get(i);
            Column column = binding.definition.column();
            int used = uses.getOrDefault(column, 0);
            if (binding.result || used > 1 || (used == 1 && isInterpreted(binding.definition.value()))) {
                kept.add(column);
                countUses(binding.guard, 1, uses);
            }
            if (binding.result || used > 0) {
                countUses(binding.definition.value(), 1, uses);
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

    /** Such a value keeps its name, since the engine refuses it inside an operation that swallows errors. */
    private static boolean isInterpreted(Expr expr) {
        return expr.calls(Set.of(Op.INTERPRET));
    }

    private static void countUses(Expr expr, int weight, Map<Column, Integer> uses) {
        if (expr instanceof Column column) {
            uses.merge(column, weight, Integer::sum);
        }
        int inner = needsNamedParts(expr) ? 2 : weight;
        expr.children().forEach(child -> countUses(child, inner, uses));
    }

    /**
     * A lambda or a routine may evaluate a part many times. A call of the interpreter is never memoized, and that would
     * include any argument that was inlined into it.
     */
    private static boolean needsNamedParts(Expr expr) {
        return expr instanceof Expr.Lambda
                || (expr instanceof Expr.Use use && use.definition().repeatsAnArgument())
                || (expr instanceof Expr.Call call && call.op() == Op.INTERPRET);
    }
}
