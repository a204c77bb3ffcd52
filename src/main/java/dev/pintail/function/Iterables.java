package dev.pintail.function;

import dev.pintail.function.Value.Items;
import dev.pintail.function.number.Arithmetic;
import dev.pintail.function.number.DecimalArithmetic;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Python's loops over texts, lists and the like, as operations on lists. */
public final class Iterables {
    /** The type of a generator whose items can fail, which a consumer that may stop early must not take whole. */
    private static final String FALLIBLE = "fallible generator";

    private static final int MOST_UNROLLED = 100;

    /** What a loop makes of one item: whether it keeps it, and as what. */
    public record Produced(Expr kept, Value value) {}

    static final List<Builtin> ALL = List.of(
            new Builtin(
                    "list(iterable, /)", "The items as a list.", "list('ab')", "['a', 'b']", call -> as("list", call)),
            new Builtin(
                    "tuple(iterable, /)",
                    "The items as a tuple.",
                    "'ab'.startswith(tuple(['a']))",
                    "True",
                    call -> as("tuple", call)),
            new Builtin(
                    "set(iterable, /)",
                    "The different items, in no order.",
                    "len(set('aba'))",
                    "2",
                    call -> new Value.Wrapped("set", distinct(call.block(), ordered(call, "iterable")))),
            new Builtin(
                    "reversed(sequence, /)",
                    "The items from last to first.",
                    "list(reversed('ab'))",
                    "['b', 'a']",
                    Iterables::reversed),
            new Builtin(
                    "sorted(iterable, /, reverse=False)",
                    "The items in order, as a list.",
                    "sorted(['b', 'a'])",
                    "['a', 'b']",
                    Iterables::sorted),
            new Builtin("sum(iterable, /)", "The total of the items.", "sum([1, 2.5])", "3.5", Iterables::sum),
            new Builtin(
                    "any(iterable, /)",
                    "Whether some item is true.",
                    "any(w in 'a sale' for w in ['sale', 'off'])",
                    "True",
                    call -> quantify(call, true)),
            new Builtin(
                    "all(iterable, /)",
                    "Whether every item is true.",
                    "all(['a', ''])",
                    "False",
                    call -> quantify(call, false)),
            new Builtin(
                    "next(generator, default=None, /)",
                    "The first item, or the default if there is none.",
                    "next((c for c in 'a1' if c.isdigit()), '')",
                    "'1'",
                    Iterables::next),
            new Builtin(
                    "list.count(value, /)",
                    "How many items equal the value.",
                    "'a,b,a'.split(',').count('a')",
                    "2",
                    call -> Value.of(
                            Op.LENGTH.of(matching(call.block(), ordered(call, Arguments.SELF), call.value("value"))))));

    private Iterables() {}

    /**
     * A comprehension. The body runs once for each known item, or once in a block of its own for all of a list's.
     *
     * @param type list, set or generator
     */
    public static Value loop(Block block, String type, Value source, BiFunction<Block, Value, Produced> body) {
        return Values.each(block, source, one -> {
            if (one.equals(Value.NONE)) {
                return one;
            }
            int failures = block.count(Block.Concern.FAILURE);
            Optional<List<Value>> known = known(one).filter(items -> items.size() <= MOST_UNROLLED);
            if (type.equals("dict") && known.isPresent()) {
                return dict(block, known.get(), body);
            }
            Value result = known.isPresent()
                    ? unrolled(block, known.get(), body)
                    : Value.of(mapped(block, block.let(items(one, false)), body));
            boolean fallible = block.count(Block.Concern.FAILURE) > failures
                    || one.typeName().equals(FALLIBLE);
            if (type.equals("dict")) {
                throw new UntranslatableException("a dict whose keys are not known before the run");
            }
            return type.equals("set")
                    ? new Value.Wrapped(type, distinct(block, Values.scalar(result)))
                    : retyped(result, type.equals("generator") && fallible ? FALLIBLE : type);
        });
    }

    private static Value dict(Block block, List<Value> items, BiFunction<Block, Value, Produced> body) {
        Value dict = Value.Entries.of(Map.of());
        for (Value item : items) {
            Produced pair = body.apply(block, item);
            List<Value> parts = ((Items) pair.value).items();
            SparseDict before = SparseDict.of(dict).orElseThrow();
            Value without = dict;
            dict = Values.choose(
                    block, pair.kept, () -> before.with(SparseDict.known(parts.get(0)), parts.get(1)), () -> without);
        }
        return dict;
    }

    private static Value retyped(Value list, String type) {
        if (list instanceof Items items) {
            return new Items(type, items.items());
        }
        return type.equals("list") ? list : new Value.Wrapped(type, Values.scalar(list));
    }

    private static Value unrolled(Block block, List<Value> items, BiFunction<Block, Value, Produced> body) {
        List<Produced> produced =
                items.stream().map(item -> body.apply(block, item)).toList();
        Items all = new Items("list", produced.stream().map(Produced::value).toList());
        if (produced.stream().allMatch(each -> each.kept.equals(Exprs.TRUE))) {
            return all;
        }
        Expr places = Op.LIST.over(IntStream.range(0, produced.size())
                .mapToObj(i -> Exprs.when(produced.get(i).kept, i + 1))
                .toList());
        Expr kept = Op.LIST_FILTER.of(places, Exprs.lambda(places, Exprs::notNull));
        Expr values = block.let(Values.list(all));
        return Value.of(Op.LIST_MAP.of(kept, Exprs.lambda(kept, place -> Op.ITEM.of(values, place))));
    }

    private static Expr mapped(Block block, Expr list, BiFunction<Block, Value, Produced> body) {
        Block inner = new Block();
        Column item = Column.root("item", list.type().item());
        Produced produced = body.apply(inner, Values.exact(item));
        Function<Expr, Expr> function = expr -> new Expr.Lambda(List.of(item), inner.close(expr));
        Expr value = Values.scalar(produced.value);
        for (Block.Concern concern : Block.Concern.values()) {
            Expr reason = inner.take(concern);
            if (!Exprs.isNone(reason)) {
                Expr reasons = Op.LIST_MAP.of(list, function.apply(reason));
                Expr first = block.let(
                        "reason", Op.ITEM.of(Op.LIST_FILTER.of(reasons, Exprs.lambda(reasons, Exprs::notNull)), 1));
                block.raise(concern, Exprs.notNull(first), first);
            }
        }
        return Op.LIST_MAP.of(
                produced.kept.equals(Exprs.TRUE) ? list : Op.LIST_FILTER.of(list, function.apply(produced.kept)),
                function.apply(value));
    }

    /** The items one by one, if the value says which they are and in what order. */
    public static Optional<List<Value>> known(Value value) {
        if (value instanceof Value.Entries dict) {
            return Optional.of(dict.entries().keySet().stream().map(Value::of).toList());
        }
        return value instanceof Items items && !items.typeName().equals("set")
                ? Optional.of(items.items())
                : Optional.empty();
    }

    /** A list of any length as so many items, which it must have. Any other value stays as it is. */
    public static Value unpacked(Block block, Value value, int count) {
        if (!(value instanceof Value.Scalar scalar && scalar.expr().type().is(Type.Kind.LIST))) {
            return value;
        }
        Expr list = block.let(scalar.expr());
        Expr length = block.let(Op.LENGTH.of(list));
        block.fail(Exprs.isNull(list), "TypeError: cannot unpack non-iterable NoneType object");
        String tooFew = "ValueError: not enough values to unpack (expected " + count + ", got ";
        block.fail(Op.LESS.of(length, count), Exprs.concat(tooFew, Exprs.cast(length, Type.TEXT), ")"));
        block.fail(Op.LESS.of(count, length), "ValueError: too many values to unpack (expected " + count + ")");
        return new Items(
                "tuple",
                IntStream.rangeClosed(1, count)
                        .mapToObj(place -> Values.exact(block.let(Op.ITEM.of(list, place))))
                        .toList());
    }

    /** @param anyOrder whether a set will do */
    static Expr items(Value value, boolean anyOrder) {
        if (value.typeName().equals("set") && !(anyOrder && value instanceof Value.Wrapped)) {
            throw new UntranslatableException("the order of a set");
        }
        Optional<List<Value>> known = known(value);
        Expr expr = known.isPresent()
                ? Values.list(new Items("list", known.get()))
                : Values.held(value).orElseGet(() -> Values.scalar(value));
        if (value instanceof Value.Wrapped && expr.type().is(Type.Kind.JSON)) {
            return value.typeName().equals("list") ? Op.JSON_ITEMS.of(expr) : Op.JSON_KEYS.of(expr);
        } else if (value.typeName().equals("str")) {
            return Exprs.when(Op.EQUAL.of(expr, ""), Exprs.texts(List.of()), Op.SPLIT.of(expr, ""));
        } else if (expr.type().is(Type.Kind.NONE)) {
            return Exprs.none(Type.listOf(Type.TEXT));
        } else if (!expr.type().is(Type.Kind.LIST)) {
            throw new UntranslatableException("a loop over a " + value.typeName());
        }
        return expr;
    }

    public static Expr ordered(Arguments call, String name) {
        return call.block().let(items(call.value(name), false));
    }

    private static Value as(String type, Arguments call) {
        Optional<List<Value>> known = known(call.value("iterable"));
        return known.isPresent() ? new Items(type, known.get()) : retyped(Value.of(ordered(call, "iterable")), type);
    }

    private static Value reversed(Arguments call) {
        if (!Set.of("list", "tuple", "str").contains(call.value("sequence").typeName())) {
            throw call.unsupported("sequence");
        }
        return new Value.Wrapped("generator", Op.LIST_REVERSE.of(ordered(call, "sequence")));
    }

    private static Expr distinct(Block block, Expr list) {
        Expr named = block.let(list);
        if (!Set.of(Type.TEXT, Type.INTEGER, Type.DATE).contains(named.type().item())) {
            throw new UntranslatableException("a set of such items");
        }
        Expr distinct = Op.LIST_DISTINCT.of(named);
        Expr none = Op.LIST.of(Exprs.none(named.type().item()));
        return Exprs.when(hasNone(named), Op.LIST_CONCAT.of(distinct, none), distinct);
    }

    public static Expr some(Expr list, UnaryOperator<Expr> test) {
        return Op.LESS.of(0, Op.LENGTH.of(Op.LIST_FILTER.of(list, Exprs.lambda(list, test))));
    }

    public static Expr hasNone(Expr list) {
        return some(list, Exprs::isNull);
    }

    /** The list's items that equal the value. */
    static Expr matching(Block block, Expr list, Value value) {
        return mapped(block, list, (inner, item) -> new Produced(Comparisons.equal(inner, item, value), item));
    }

    /** In ascending order; None if None would have to be compared. */
    static Expr inOrder(Block block, Value iterable) {
        Expr list = block.let(items(iterable, true));
        Type item = list.type().item();
        if (item.is(Type.Kind.JSON) || item.is(Type.Kind.LIST)) {
            throw new UntranslatableException("the order of nested values");
        } else if (item.is(Type.Kind.FLOAT)) {
            Expr unordered = some(
                    list, each -> Exprs.or(Op.IS_NAN.of(each), Exprs.and(Op.EQUAL.of(each, 0), Op.SIGN_BIT.of(each))));
            block.assumeNot(unordered, "the order of nan and -0.0");
        }
        return block.let(Exprs.when(
                Exprs.or(Op.LESS.of(Op.LENGTH.of(list), 2), Exprs.not(hasNone(list))), Op.LIST_SORT.of(list)));
    }

    private static Value sorted(Arguments call) {
        Expr ascending = inOrder(call.block(), call.value("iterable"));
        return Value.of(Exprs.when(
                Values.truth(call.block(), call.value("reverse")), Op.LIST_REVERSE.of(ascending), ascending));
    }

    private static Value sum(Arguments call) {
        Block block = call.block();
        Optional<List<Value>> known = known(call.value("iterable"));
        if (known.isPresent()) {
            return known.get().stream()
                    .reduce(Value.of(0), (total, item) -> Arithmetic.binary(block, "+", total, item));
        }
        Expr list = block.let(items(call.value("iterable"), true));
        Type item = list.type().item();
        if (item.is(Type.Kind.TEXT) && !Exprs.isNone(list)) {
            throw Values.textAgainstNumber("summed as");
        } else if (!item.isNumber() && !item.is(Type.Kind.BOOLEAN)) {
            throw call.unsupported("iterable");
        }
        Expr complete = block.let(Exprs.not(hasNone(list)));
        Expr total = block.let(Exprs.when(complete, total(list)));
        Expr empty = block.let(Exprs.isTrue(Op.EQUAL.of(Op.LENGTH.of(list), 0)));
        block.fail(
                Exprs.and(complete, Exprs.not(empty), Exprs.isNull(total)),
                item.is(Type.Kind.DECIMAL) ? DecimalArithmetic.TOO_LARGE : Arithmetic.TOO_LARGE);
        return Values.choose(block, empty, () -> Value.of(0), () -> Value.of(total));
    }

    private static Expr total(Expr list) {
        return switch (list.type().item().kind()) {
            case FLOAT -> Op.LIST_SUM.of(list);
            case DECIMAL -> DecimalArithmetic.sum(list);
            default -> Exprs.cast(Op.LIST_WIDE_SUM.of(Exprs.cast(list, Type.listOf(Type.INTEGER))), Type.INTEGER);
        };
    }

    private static Value stoppable(Arguments call, String name) {
        if (call.value(name).typeName().equals(FALLIBLE)) {
            throw new UntranslatableException(call.function() + " over items that can fail");
        }
        return call.value(name);
    }

    private static Value quantify(Arguments call, boolean any) {
        Block block = call.block();
        Value iterable = stoppable(call, "iterable");
        if (iterable instanceof Items items) {
            List<Expr> truths = items.items().stream()
                    .map(item -> Values.truth(block, item))
                    .toList();
            return Value.of(any ? Exprs.or(truths) : Exprs.and(truths));
        }
        Expr deciding = mapped(block, block.let(items(iterable, true)), (inner, item) -> {
            Expr truth = Values.truth(inner, item);
            return new Produced(any ? truth : Exprs.not(truth), item);
        });
        return Value.of((any ? Op.NOT_EQUAL : Op.EQUAL).of(Op.LENGTH.of(deciding), 0));
    }

    private static Value next(Arguments call) {
        if (!stoppable(call, "generator").typeName().equals("generator")) {
            throw call.unsupported("generator");
        }
        Expr list = ordered(call, "generator");
        Expr empty = call.block().let(Exprs.isTrue(Op.EQUAL.of(Op.LENGTH.of(list), 0)));
        if (!call.values().containsKey("default")) {
            call.block().fail(empty, "StopIteration: there is no item");
        }
        return Values.choose(call.block(), empty, () -> call.value("default"), () -> Values.exact(Op.ITEM.of(list, 1)));
    }
}
