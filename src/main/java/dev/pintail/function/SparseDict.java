package dev.pintail.function;

import dev.pintail.function.Value.Entries;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A dict whose keys are known, and some of which only some rows have. Each row's keys are in this order.
 *
 * @param present for each key, whether the row has it: a named value that is never None
 */
public record SparseDict(Map<Expr.Literal, Value> entries, Map<Expr.Literal, Expr> present) implements Value {
    @Override
    public String typeName() {
        return "dict";
    }

    public static Optional<SparseDict> of(Value value) {
        if (value instanceof Entries dict) {
            return Optional.of(new SparseDict(dict.entries(), Map.of()));
        }
        return value instanceof SparseDict sparse ? Optional.of(sparse) : Optional.empty();
    }

    public Expr has(Expr.Literal key) {
        return entries.containsKey(key) ? present.getOrDefault(key, Exprs.TRUE) : Exprs.FALSE;
    }

    /** As a plain dict, if every row has every key. */
    private Value simplest() {
        return entries.keySet().stream().allMatch(key -> has(key).equals(Exprs.TRUE)) ? new Entries(entries) : this;
    }

    /** A key that a row lacks goes last, so it can be set only if it is last already. */
    public Value with(Expr.Literal key, Value value) {
        if (!has(key).equals(Exprs.TRUE)
                && entries.containsKey(key)
                && !List.copyOf(entries.keySet()).get(entries.size() - 1).equals(key)) {
            throw new UntranslatableException("setting a key that only some rows have");
        }
        Map<Expr.Literal, Value> changed = new LinkedHashMap<>(entries);
        Map<Expr.Literal, Expr> presence = new HashMap<>(present);
        changed.put(key, value);
        presence.remove(key);
        return new SparseDict(changed, presence).simplest();
    }

    public Value without(Expr.Literal key) {
        Map<Expr.Literal, Value> changed = new LinkedHashMap<>(entries);
        changed.remove(key);
        return new SparseDict(changed, present).simplest();
    }

    /** One dict from alternatives that are all dicts. */
    static Value merge(Block block, List<Value.Alternative> alternatives) {
        List<SparseDict> dicts = alternatives.stream()
                .map(each -> of(each.value()).orElseThrow())
                .toList();
        List<Expr.Literal> keys = new ArrayList<>();
        dicts.forEach(dict -> interleave(keys, List.copyOf(dict.entries.keySet())));
        Map<Expr.Literal, Value> entries = new LinkedHashMap<>();
        Map<Expr.Literal, Expr> present = new HashMap<>();
        for (Expr.Literal key : keys) {
            List<Value.Alternative> values = new ArrayList<>();
            List<Value.Alternative> presence = new ArrayList<>();
            for (int i = 0; i < dicts.size(); i++) {
                values.add(new Value.Alternative(
                        alternatives.get(i).condition(), dicts.get(i).entries.getOrDefault(key, Value.NONE)));
                presence.add(new Value.Alternative(
                        alternatives.get(i).condition(), Value.of(dicts.get(i).has(key))));
            }
            entries.put(key, Values.merge(block, values));
            present.put(key, Values.scalar(Values.merge(block, presence)));
        }
        return new SparseDict(entries, present).simplest();
    }

    /** Adds keys so that both orders hold. */
    private static void interleave(List<Expr.Literal> keys, List<Expr.Literal> more) {
        int before = keys.size();
        for (int i = more.size() - 1; i >= 0; i--) {
            int at = keys.indexOf(more.get(i));
            if (at >= before) {
                throw new UntranslatableException("dicts whose keys come in different orders");
            } else if (at < 0) {
                keys.add(before, more.get(i));
            } else {
                before = at;
            }
        }
    }

    static Expr.Literal known(Value key) {
        if (key instanceof Value.Scalar scalar && scalar.expr() instanceof Expr.Literal literal) {
            return literal;
        }
        throw new UntranslatableException("a key that varies, in a dict whose keys vary too");
    }
}
