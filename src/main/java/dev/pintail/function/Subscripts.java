package dev.pintail.function;

import dev.pintail.function.json.JsonValues;
import dev.pintail.function.number.Arithmetic;
import dev.pintail.function.regex.RegexFunctions;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongToIntFunction;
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
        Optional<Expr> json = JsonValues.jsonOf(whole);
        if (SparseDict.of(whole).isPresent()
                || whole instanceof QueryString
                || (json.isPresent() && key.typeName().equals("str"))) {
            return lookUp(block, whole, key, () -> {
                block.fail(Exprs.TRUE, Exprs.concat("KeyError: ", Exprs.shown(Values.scalar(key))));
                return Value.NONE;
            });
        } else if (json.isPresent() && key.typeName().equals("int")) {
            requireJson(block, json.get(), "[");
            return single(block, Value.of(block.let(Op.JSON_ITEMS.of(json.get()))), key);
        } else if (whole instanceof Value.Wrapped tuple && tuple.typeName().equals("tuple")) {
            return single(block, Value.of(tuple.expr()), key);
        } else if (whole instanceof Value.Match match) {
            return RegexFunctions.group(match, key);
        } else if (whole.equals(Value.NONE) || key.equals(Value.NONE)) {
            return Value.NONE;
        }
        Expr index = position(key);
        Optional<Long> known = Exprs.constant(index, Long.class);
        if (whole instanceof Value.Items items
                && Set.of("list", "tuple", "calendar", "ParseResult", "SplitResult")
                        .contains(items.typeName())) {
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
                : Values.exact(Op.ITEM.of(sequence, place));
    }

    /** The dict's value for the key, or what {@code absent} gives. */
    static Value lookUp(Block block, Value container, Value key, Supplier<Value> absent) {
        if (!(key instanceof Value.Scalar)
                || (!(container instanceof Value.Entries) && !key.typeName().equals("str"))) {
            throw new UntranslatableException("a " + key.typeName() + " as a key");
        } else if (container instanceof QueryString query) {
            return query.lookUp(block, key, absent);
        } else if (container instanceof Value.Entries dict) {
            return lookUp(block, dict, key, absent);
        } else if (container instanceof SparseDict dict) {
            Expr.Literal known = SparseDict.known(key);
            return Values.choose(block, dict.has(known), () -> dict.entries().getOrDefault(known, Value.NONE), absent);
        }
        Expr object = JsonValues.jsonOf(container).orElseThrow();
        requireJson(block, object, "{");
        Expr found = block.let(JsonValues.member(object, Values.scalar(key)));
        Expr missing = block.let("missing", Exprs.and(Exprs.isNull(found), Exprs.notNull(object)));
        return Values.choose(block, missing, absent, () -> Values.exact(found));
    }

    /** Leaves to Python what it does with a value of another shape, which is mostly to raise. */
    private static void requireJson(Block block, Expr json, String opening) {
        block.assumeNot(
                Exprs.not(Op.STARTS_WITH.of(Exprs.cast(json, Type.TEXT), opening)),
                "a part of a value that is no " + (opening.equals("{") ? "dict" : "list"));
    }

    private static Value lookUp(Block block, Value.Entries dict, Value key, Supplier<Value> absent) {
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
        Expr missing = block.let("missing", Exprs.not(Value.Alternative.any(alternatives)));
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
            throw new UntranslatableException("a slice with this step");
        }
        return Values.each(block, Values.named(block, container), whole -> {
            if (whole.equals(Value.NONE)) {
                return Value.NONE;
            }
            Optional<List<Value>> known =
                    Iterables.known(whole).filter(items -> whole.typeName().equals("tuple"));
            Optional<Long> low =
                    start.equals(Value.NONE) ? Optional.of(0L) : Exprs.constant(position(start), Long.class);
            Optional<Long> high =
                    stop.equals(Value.NONE) ? Optional.of(FAR) : Exprs.constant(position(stop), Long.class);
            if (known.isPresent() && !reversal && low.isPresent() && high.isPresent()) {
                return new Value.Items("tuple", part(known.get(), low.get(), high.get()));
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

    private static List<Value> part(List<Value> items, long start, long stop) {
        LongToIntFunction place = at -> (int) Math.max(0, Math.min(items.size(), at < 0 ? at + items.size() : at));
        return items.subList(place.applyAsInt(start), Math.max(place.applyAsInt(start), place.applyAsInt(stop)));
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
            throw new UntranslatableException("a " + key.typeName() + " as an index");
        }
        return index;
    }

    private static Expr sequence(Value whole) {
        Expr sequence = Values.scalar(whole);
        if (!sequence.type().is(Type.Kind.TEXT) && !sequence.type().is(Type.Kind.LIST)) {
            throw new UntranslatableException("a part of a " + whole.typeName());
        }
        return sequence;
    }
}
