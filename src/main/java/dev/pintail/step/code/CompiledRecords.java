package dev.pintail.step.code;

import dev.pintail.diagnostic.Wording;
import dev.pintail.function.SparseDict;
import dev.pintail.function.Value;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.python.PythonFunctions;
import dev.pintail.step.FailureHandling;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes a table of what a compiled {@code transform} returns: a record, None, or a list of records. */
record CompiledRecords(LoweringContext step, RowBuilder row, PythonFunctions functions) {
    Table table(Value result) {
        Block block = row.block();
        List<Value.Alternative> ways = result instanceof Value.Union union
                ? union.alternatives()
                : List.of(new Value.Alternative(Exprs.TRUE, result));
        List<Value.Alternative> giving =
                ways.stream().filter(way -> !way.value().equals(Value.NONE)).toList();
        SparseDict record =
                giving.size() == 1 ? SparseDict.of(giving.get(0).value()).orElse(null) : null;
        if (record == null
                || !record.entries().keySet().stream()
                        .allMatch(key -> key.type().is(Type.Kind.TEXT))) {
            throw PythonFunctions.NotCompiled.because("a result that is not one record or None");
        }
        Expr kept = giving.get(0).condition();
        Map<String, Expr> cells = new LinkedHashMap<>();
        for (Expr.Literal key : block.branch(kept, () -> keysFirstSeen(record))) {
            Value value = Objects.requireNonNull(record.entries().get(key));
            cells.put(String.valueOf(key.value()), block.branch(kept, () -> exact(functions.column(value))));
        }
        List<Field> fields = cells.entrySet().stream()
                .map(cell -> new Field(cell.getKey(), block.define(cell.getKey(), cell.getValue())))
                .toList();
        Expr keep = kept.equals(Exprs.TRUE) ? kept : block.define("kept", kept);
        return row.finish(FailureHandling.Otherwise.DROPPED).filter(keep).withFields(fields);
    }

    /** A decimal that the code has only passed on stays one. */
    private static Expr exact(Expr value) {
        if (value instanceof Expr.Cast cast && cast.type().is(Type.Kind.FLOAT)) {
            return cast.value().type().is(Type.Kind.DECIMAL) ? cast.value() : value;
        }
        return value;
    }

    /** Where only some rows have a key, the rows say which keys there are and in what order. */
    private List<Expr.Literal> keysFirstSeen(SparseDict record) {
        List<Expr.Literal> keys = List.copyOf(record.entries().keySet());
        if (keys.stream().allMatch(key -> record.has(key).equals(Exprs.TRUE))) {
            return keys;
        }
        Block block = row.block();
        Expr signature = Exprs.concat(
                keys.stream().map(key -> Exprs.when(record.has(key), "1", "0")).toArray());
        Set<Expr.Literal> seen = new LinkedHashSet<>();
        for (String has : row.observeInOrder(Exprs.when(Exprs.and(block.taken(), block.sound()), signature))) {
            IntStream.range(0, keys.size()).filter(i -> has.charAt(i) == '1').forEach(i -> seen.add(keys.get(i)));
        }
        for (Expr.Literal key : keys) {
            if (!seen.contains(key)) {
                String reason = "A record has the key " + Wording.quote(String.valueOf(key.value()))
                        + ", which none had before.";
                row.replanIf(Exprs.and(record.has(key), block.sound()), reason);
            }
        }
        return List.copyOf(seen);
    }
}
