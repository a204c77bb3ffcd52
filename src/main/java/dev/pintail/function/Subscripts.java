package dev.pintail.function;

import dev.pintail.plan.Block;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Op;
import dev.pintail.plan.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Python's indexing and slicing. */
public final class Subscripts {
    /** Longer than any text or list, and short enough for the engine's own arithmetic. */
    private static final long FAR = 2_000_000_000;

    private Subscripts() {}

    public static Value index(Block block, Value container, Value key) {
        Value namedKey = Values.named(block, key);
        return Values.each(
                block,
                Values.named(block, container),
                whole -> Values.each(block, namedKey, at -> single(block, whole, at)));
    }

    private static Value single(Block block, Value whole, Value key) {
        if (whole instanceof Value.Entries dict) {
            return lookUp(block, dict, key, () -> {
                block.fail(Exprs.TRUE, Exprs.concat("KeyError: ", Exprs.shown(Values.scalar(key))));
                return Value.NONE;
            });
        } else if (whole instanceof Value.Match match) {
            return RegexFunctions.group(match, key);
        } else if (whole.equals(Value.NONE) || key.equals(Value.NONE)) {
            return Value.NONE;
        }
        Expr index = position(key);
        Optional<Long> known = Exprs.constant(index, Long.class);
        if (whole instanceof Value.Items items && !items.typeName().equals("set")) {
            int size = items.items().size();
            return known.filter(at -> at >= -size && at < size)
                    .map(at -> items.items().get(Math.floorMod(at, size)))
                    .orElseGet(() -> single(block, Value.of(Values.list(items)), key));
        }
        Expr sequence = sequence(whole);
        Expr length = block.let(Op.LENGTH.of(sequence));
        Expr past = Op.AT_MOST.of(length, index);
        Expr before = Op.LESS.of(index, Op.NEGATE.of(length));
        block.fail(
                known.map(at -> at < 0 ? before : past).orElseGet(() -> Exprs.or(before, past)),
                "IndexError: " + (sequence.type().is(Type.Kind.TEXT) ? "string" : "list") + " index out of range");
        Expr place = block.let(first(block, index));
        return sequence.type().is(Type.Kind.TEXT)
                ? Value.of(Op.SLICE.of(sequence, place, place))
                : Values.cell(Op.ITEM.of(sequence, place));
    }

    /** The dict's value for the key, or what {@code absent} gives. */
    static Value lookUp(Block block, Value.Entries dict, Value key, Supplier<Value> absent) {
        if (key instanceof Value.Scalar scalar
                && scalar.expr() instanceof Expr.Literal literal
                && literal.type().is(Type.Kind.TEXT)) {
            Value found = dict.entries().get(literal);
            return found != null ? found : absent.get();
        }
        Comparisons.refuseTextAgainstNumber(
                key, dict.entries().keySet().stream().map(Value::of).toList());
        List<Value.Alternative> alternatives = new ArrayList<>();
        dict.entries()
                .forEach((candidate, value) -> alternatives.add(
                        new Value.Alternative(block.let(Comparisons.equal(block, key, Value.of(candidate))), value)));
        Expr missing = block.let(
                "missing",
                Exprs.not(Exprs.or(
                        alternatives.stream().map(Value.Alternative::condition).toList())));
        alternatives.add(new Value.Alternative(missing, block.branch(missing, absent)));
        return Values.merge(block, alternatives);
    }

    /** A bound that is left out is {@link Value#NONE}. */
    public static Value slice(Block block, Value container, Value start, Value stop, Value step) {
        long stride = step.equals(Value.NONE)
                ? 1
                : Exprs.constant(position(step), Long.class).orElse(0L);
        boolean reversal = stride == -1 && start.equals(Value.NONE) && stop.equals(Value.NONE);
        if (stride != 1 && !reversal) {
            throw new Unsupported("a slice with this step");
        }
        return Values.each(block, Values.named(block, container), whole -> {
            if (whole.equals(Value.NONE)) {
                return Value.NONE;
            }
            Expr sequence = sequence(whole);
            if (reversal) {
                boolean text = sequence.type().is(Type.Kind.TEXT);
                return Value.of(
                        text
                                ? Op.LIST_JOIN.of(Op.LIST_REVERSE.of(Op.SPLIT.of(sequence, "")), "")
                                : Op.LIST_REVERSE.of(sequence));
            }
            Expr from = first(block, block.let(Exprs.coalesce(position(start), 0)));
            Expr end = clamped(block, Exprs.coalesce(position(stop), FAR));
            Expr to = Exprs.constant(end, Long.class)
                    .map(at -> Exprs.expr(at < 0 ? at - 1 : at))
                    .orElseGet(() -> Exprs.when(Op.LESS.of(end, 0), Op.SUBTRACT.of(end, 1), end));
            return Value.of(Op.SLICE.of(sequence, from, to));
        });
    }

    /** SQL's place for a Python index. */
    private static Expr first(Block block, Expr index) {
        Expr at = clamped(block, index);
        return Exprs.constant(at, Long.class)
                .map(known -> Exprs.expr(known < 0 ? known : known + 1))
                .orElseGet(() -> Exprs.when(Op.LESS.of(at, 0), at, Op.ADD.of(at, 1)));
    }

    private static Expr clamped(Block block, Expr index) {
        Expr at = block.let(index);
        return Exprs.constant(at, Long.class)
                .map(known -> Exprs.expr(Math.max(-FAR, Math.min(FAR, known))))
                .orElseGet(() -> block.let(Exprs.when(Exprs.notNull(at), Op.GREATEST.of(-FAR, Op.LEAST.of(FAR, at)))));
    }

    private static Expr position(Value key) {
        Expr index = Arithmetic.number(Values.scalar(key));
        if (!index.type().is(Type.Kind.INTEGER) && !index.type().is(Type.Kind.NONE)) {
            throw new Unsupported("a " + key.typeName() + " as an index");
        }
        return index;
    }

    private static Expr sequence(Value whole) {
        Expr sequence = Values.scalar(whole);
        if (!sequence.type().is(Type.Kind.TEXT) && !sequence.type().is(Type.Kind.LIST)) {
            throw new Unsupported("a part of a " + whole.typeName());
        }
        return sequence;
    }
}
