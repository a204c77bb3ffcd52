package dev.pintail.python;

import dev.pintail.diagnostic.Wording;
import dev.pintail.function.SparseDict;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A function's local variables at one point. Values are immutable here and references in Python, so a dict or a list
 * may be changed only while no other name can reach it.
 */
final class LocalVariables {
    /** Reading it is left to Python, since some row may not have set it. */
    private static final Value UNSET = new Value.Module("a variable that may not be set");

    /** Names that stand for the same object share a cell. */
    private final Map<String, String> cellOf = new HashMap<>();

    private final Map<String, Value> cells = new HashMap<>();
    /** The cells that only their own names can reach. */
    private final Set<String> owned = new HashSet<>();
    /** Those of them whose nested values only they can reach too. */
    private final Set<String> ownedDeeply = new HashSet<>();

    private LocalVariables() {}

    LocalVariables(Map<String, Value> parameters, Set<String> own, List<Statement> body) {
        assigned(body).forEach(name -> set(name, UNSET, false, false));
        parameters.forEach((name, value) -> set(name, value, own.contains(name), false));
    }

    /** A name that a function assigns anywhere is local to all of it. */
    private static Stream<String> assigned(List<Statement> body) {
        return body.stream().flatMap(statement -> {
            if (statement instanceof Statement.If choice) {
                return Stream.concat(assigned(choice.then()), assigned(choice.otherwise()));
            } else if (statement instanceof Statement.For loop) {
                return assigned(loop.body());
            }
            return statement instanceof Statement.Assign assign && assign.target() instanceof Node.Name name
                    ? Stream.of(name.name())
                    : Stream.empty();
        });
    }

    LocalVariables copy() {
        LocalVariables copy = new LocalVariables();
        copy.cellOf.putAll(cellOf);
        copy.cells.putAll(cells);
        copy.owned.addAll(owned);
        copy.ownedDeeply.addAll(ownedDeeply);
        return copy;
    }

    Map<String, Value> values() {
        Map<String, Value> values = new HashMap<>();
        cellOf.forEach((name, cell) -> values.put(name, cells.get(cell)));
        return values;
    }

    static boolean isUnset(Value value) {
        return UNSET.equals(value);
    }

    static boolean isMutable(Value value) {
        if (value instanceof Value.Union union) {
            return union.alternatives().stream().anyMatch(each -> isMutable(each.value()));
        }
        return value instanceof Value.Items || SparseDict.of(value).isPresent();
    }

    void set(String name, Value value, boolean own, boolean deeply) {
        cellOf.remove(name);
        String cell = Wording.unused(name, cellOf::containsValue);
        cellOf.put(name, cell);
        cells.put(cell, value);
        include(owned, cell, own);
        include(ownedDeeply, cell, own && deeply);
    }

    private static void include(Set<String> set, String cell, boolean in) {
        if (in) {
            set.add(cell);
        } else {
            set.remove(cell);
        }
    }

    /** Returns whether the other is a local variable. */
    boolean alias(String name, String other) {
        String cell = cellOf.get(other);
        if (cell != null) {
            cellOf.put(name, cell);
        }
        return cell != null;
    }

    /** Something else may now reach the variable's object, or only what is nested in it. */
    void share(String name, boolean whole) {
        ownedDeeply.remove(cellOf.get(name));
        if (whole) {
            owned.remove(cellOf.get(name));
        }
    }

    void change(String name, boolean deep, UnaryOperator<Value> change) {
        String cell = cellOf.get(name);
        if (cell == null || !(deep ? ownedDeeply : owned).contains(cell)) {
            throw new UntranslatableException(
                    "a change to " + Wording.quote(name) + ", which other names or rows may share");
        }
        cells.put(cell, change.apply(Objects.requireNonNull(cells.get(cell))));
    }

    /** @param conditions which rows come from each of the ways */
    static LocalVariables merge(Block block, List<LocalVariables> ways, List<Expr> conditions) {
        LocalVariables merged = new LocalVariables();
        Map<List<String>, String> firstName = new HashMap<>();
        for (String name : new TreeSet<>(
                ways.stream().flatMap(way -> way.cellOf.keySet().stream()).toList())) {
            List<String> from =
                    ways.stream().map(way -> way.cellOf.getOrDefault(name, "")).toList();
            List<Value> values = IntStream.range(0, ways.size())
                    .mapToObj(i -> ways.get(i).cells.getOrDefault(from.get(i), UNSET))
                    .toList();
            String same = firstName.putIfAbsent(from, name);
            if (values.contains(UNSET)) {
                merged.set(name, UNSET, false, false);
            } else if (same == null || !merged.alias(name, same)) {
                // A name that is another's alias on only some of the ways can no longer follow its changes.
                boolean partlyShared = ways.stream()
                        .anyMatch(way -> way.cellOf.keySet().stream()
                                .anyMatch(other -> way.shares(name, other)
                                        && !ways.stream().allMatch(each -> each.shares(name, other))));
                Predicate<Function<LocalVariables, Set<String>>> onAll = kind -> !partlyShared
                        && IntStream.range(0, ways.size())
                                .allMatch(i -> kind.apply(ways.get(i)).contains(from.get(i)));
                Value value = Values.merge(
                        block,
                        IntStream.range(0, ways.size())
                                .mapToObj(i -> new Value.Alternative(conditions.get(i), values.get(i)))
                                .toList());
                merged.set(name, value, onAll.test(way -> way.owned), onAll.test(way -> way.ownedDeeply));
            }
        }
        return merged;
    }

    private boolean shares(String name, String other) {
        return cellOf.containsKey(name) && cellOf.get(name).equals(cellOf.get(other));
    }
}
