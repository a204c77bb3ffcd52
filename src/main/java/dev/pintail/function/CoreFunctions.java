package dev.pintail.function;

import dev.pintail.function.number.Arithmetic;
import dev.pintail.function.number.DecimalArithmetic;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Python's built-in functions on numbers and collections. */
final class CoreFunctions {
    private static final int MOST_PLACES = 30;
    private static final int LONGEST_RANGE = 100;
    private static final int MOST_ZEROS = 15;

    static final List<Builtin> ALL = List.of(
            new Builtin(
                    "len(object, /)", "The number of characters or items.", "len('größe')", "5", CoreFunctions::length),
            new Builtin(
                    "abs(x, /)",
                    "The number without its sign.",
                    "abs(-2.5)",
                    "2.5",
                    call -> Value.of(Arithmetic.checked(call.block(), Op.ABS, call.number("x")))),
            new Builtin(
                    "round(number, ndigits=None)",
                    "The nearest number with so many decimals; a half goes to the even one.",
                    "round(2.5)",
                    "2",
                    CoreFunctions::round),
            new Builtin(
                    "divmod(a, b, /)",
                    "The pair a // b, a % b.",
                    "divmod(125, 60)[1]",
                    "5",
                    call -> new Value.Items(
                            "tuple",
                            Stream.of("//", "%")
                                    .map(operator ->
                                            Arithmetic.binary(call.block(), operator, call.value("a"), call.value("b")))
                                    .toList())),
            new Builtin(
                    "pow(base, exp)",
                    "The same as base ** exp.",
                    "pow(2, 10)",
                    "1024",
                    call -> Arithmetic.binary(call.block(), "**", call.value("base"), call.value("exp"))),
            new Builtin(
                    "min(*values)",
                    "The smallest of the values, or of one list.",
                    "min(3, 1, 2)",
                    "1",
                    call -> extreme(call, false)),
            new Builtin(
                    "max(*values)",
                    "The largest of the values, or of one list.",
                    "max('3,1'.split(','))",
                    "'3'",
                    call -> extreme(call, true)),
            new Builtin(
                    "dict.get(key, default=None, /)",
                    "The value for the key, or the default.",
                    "{'a': 1}.get('b', 0)",
                    "0",
                    call -> Subscripts.lookUp(
                            call.block(), call.value(Arguments.SELF), call.value("key"), () -> call.value("default"))),
            new Builtin(
                    "dict(mapping=None, /, **named)",
                    "A copy of a dict, with further entries.",
                    "dict({'a': 1}, b=2)['b']",
                    "2",
                    call -> {
                        if (call.value("mapping") instanceof QueryString query
                                && query.form() == QueryString.Form.PAIRS
                                && ((Value.Entries) call.value("named"))
                                        .entries()
                                        .isEmpty()) {
                            return new QueryString(QueryString.Form.LAST_VALUES, query.pairs());
                        } else if (call.values().containsKey("mapping")
                                && !(call.value("mapping") instanceof Value.Entries)) {
                            throw call.unsupported("mapping");
                        }
                        Map<Expr.Literal, Value> entries = new LinkedHashMap<>();
                        Stream.of("mapping", "named")
                                .flatMap(name -> SparseDict.of(call.value(name)).stream())
                                .forEach(dict -> entries.putAll(dict.entries()));
                        return new Value.Entries(entries);
                    }),
            new Builtin("dict.copy()", "A copy.", "{'a': 1}.copy()['a']", "1", call -> call.value(Arguments.SELF)),
            new Builtin(
                    "range(start, stop=None, /)",
                    "The whole numbers below a constant, from 0 or from another.",
                    "sum(range(4))",
                    "6",
                    call -> {
                        long first = call.constantInteger("start", 0);
                        LongStream numbers = call.values().containsKey("stop")
                                ? LongStream.range(first, call.constantInteger("stop", 0))
                                : LongStream.range(0, first);
                        List<Value> items = numbers.limit(LONGEST_RANGE + 1)
                                .mapToObj(Value::of)
                                .toList();
                        if (items.size() > LONGEST_RANGE) {
                            throw new UntranslatableException("so long a range");
                        }
                        return new Value.Items("view", items);
                    }),
            new Builtin(
                    "dict.keys()",
                    "The keys.",
                    "list({'a': 1}.keys())",
                    "['a']",
                    call -> view(call, (key, value) -> key)),
            new Builtin(
                    "dict.values()",
                    "The values.",
                    "sum({'a': 1, 'b': 2}.values())",
                    "3",
                    call -> view(call, (key, value) -> value)),
            new Builtin(
                    "dict.items()",
                    "The pairs of key and value.",
                    "[k for k, v in {'a': 1, 'b': 0}.items() if v]",
                    "['a']",
                    call -> view(call, (key, value) -> new Value.Items("tuple", List.of(key, value)))));

    private CoreFunctions() {}

    private static Value view(Arguments call, BinaryOperator<Value> item) {
        if (!(call.value(Arguments.SELF) instanceof Value.Entries dict)) {
            throw new UntranslatableException(call.function() + " of a nested value");
        }
        return new Value.Items(
                "view",
                dict.entries().entrySet().stream()
                        .map(entry -> item.apply(Value.of(entry.getKey()), entry.getValue()))
                        .toList());
    }

    private static Value length(Arguments call) {
        Value object = call.value("object");
        if (object.typeName().endsWith("generator")) {
            throw call.unsupported("object");
        } else if (object instanceof Value.Wrapped bytes && bytes.typeName().equals("bytes")) {
            return Value.of(Op.BYTE_LENGTH.of(bytes.expr()));
        }
        return Iterables.known(object)
                .map(items -> Value.of(items.size()))
                .orElseGet(() -> Value.of(Op.LENGTH.of(
                        object.typeName().equals("str") ? call.text("object") : Iterables.items(object, true))));
    }

    private static Value round(Arguments call) {
        Expr number = call.number("number");
        boolean whole = number.type().is(Type.Kind.INTEGER);
        if (!call.has("ndigits")) {
            return Value.of(Conversions.whole(call.block(), number, Op.ROUND_EVEN));
        }
        long places = call.constantInteger("ndigits", 0);
        if (places < -MOST_ZEROS || places > MOST_PLACES) {
            throw new UntranslatableException("round to " + places + " places");
        } else if (number.type().is(Type.Kind.DECIMAL)) {
            return Value.of(DecimalArithmetic.round(call.block(), number, (int) places));
        } else if (places < 0) {
            return Value.of(toMultiple(
                    call.block(), number, BigInteger.TEN.pow((int) -places).longValue()));
        }
        // Through text, because scaling by a power of ten rounds twice: 2.675 would go up.
        return Value.of(whole ? number : Exprs.cast(Op.PRINTF.of("%." + places + "f", number), Type.FLOAT));
    }

    /** By remainders, which are exact. */
    private static Expr toMultiple(Block block, Expr number, long unit) {
        Function<Long, Expr> constant = value -> Exprs.cast(Exprs.expr(value), number.type());
        Arithmetic.assumeSmall(block, number, "rounding so large a number");
        Expr size = block.let(Op.ABS.of(number));
        Expr rest = block.let(Op.REMAINDER.of(size, constant.apply(unit)));
        Expr odd = Op.AT_MOST.of(constant.apply(unit), Op.REMAINDER.of(size, constant.apply(2 * unit)));
        Expr up = Exprs.or(
                Op.LESS.of(constant.apply(unit / 2), rest),
                Exprs.and(Op.EQUAL.of(rest, constant.apply(unit / 2)), odd));
        Expr rounded = block.let(
                Op.ADD.of(Op.SUBTRACT.of(size, rest), Exprs.when(up, constant.apply(unit), constant.apply(0L))));
        return Exprs.when(Op.SIGN_BIT.of(Exprs.cast(number, Type.FLOAT)), Op.NEGATE.of(rounded), rounded);
    }

    private static Value extreme(Arguments call, boolean largest) {
        Block block = call.block();
        List<Value> given = ((Value.Items) call.value("values")).items();
        List<Value> values = given.size() == 1 ? Iterables.known(given.get(0)).orElse(List.of()) : given;
        if (values.isEmpty() && given.size() == 1) {
            return Values.each(block, given.get(0), iterable -> {
                Expr sorted = Iterables.inOrder(block, iterable);
                block.fail(
                        Op.EQUAL.of(Op.LENGTH.of(sorted), 0),
                        "ValueError: " + call.function() + "() iterable argument is empty");
                return Value.of(Op.ITEM.of(sorted, largest ? -1 : 1));
            });
        }
        return values.stream()
                .reduce((held, next) -> {
                    Expr better = block.let(Comparisons.compare(block, largest ? ">" : "<", next, held));
                    Supplier<Value> winner = () -> Values.choose(block, Exprs.isTrue(better), () -> next, () -> held);
                    return Values.choose(block, Exprs.isNull(better), () -> Value.NONE, winner);
                })
                .orElseThrow(() -> call.unsupported("values"));
    }
}
