package dev.pintail.function.number;

import dev.pintail.function.Value;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Casts;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Exact decimals in an expression. To Python they are floats, but ones that stay exact beside each other and beside
 * integers. The class Exact in expressions.py is the same for the interpreter.
 */
public final class DecimalArithmetic {
    public static final String TOO_LARGE = "OverflowError: the exact number needs more than 38 digits";

    /** The functions that take decimals as they are. Any other gets floats. */
    private static final Set<String> EXACT_FUNCTIONS = Set.of(
            "urllib.parse.urlencode",
            "abs",
            "round",
            "min",
            "max",
            "sum",
            "divmod",
            "int",
            "math.floor",
            "math.ceil",
            "math.trunc",
            "str",
            "bool",
            "format",
            "str.format",
            "len",
            "list",
            "tuple",
            "sorted",
            "reversed",
            "next",
            "list.count",
            "dict",
            "dict.get",
            "dict.copy",
            "dict.keys",
            "dict.values",
            "dict.items");

    private DecimalArithmetic() {}

    /** A number literal with a fraction, as it is written, unless that leaves no room to compute. */
    public static Optional<Value> literal(String written) {
        BigDecimal number = new BigDecimal(written.replace("_", ""));
        int scale = Math.max(1, number.scale());
        boolean fits =
                scale <= Type.MOST_SCALE && number.precision() - number.scale() <= Type.MOST_DIGITS - Type.MOST_SCALE;
        return fits ? Optional.of(Value.of(number.setScale(scale))) : Optional.empty();
    }

    public static boolean isDecimal(Type type) {
        return type.is(Type.Kind.LIST) ? isDecimal(type.item()) : type.is(Type.Kind.DECIMAL);
    }

    public static Value forFunction(String function, Value argument) {
        return EXACT_FUNCTIONS.contains(function) ? argument : asFloats(argument);
    }

    /** The value with a float for each decimal in it. */
    public static Value asFloats(Value value) {
        if (value instanceof Value.Scalar scalar) {
            return Value.of(asFloat(scalar.expr()));
        } else if (value instanceof Value.Wrapped wrapped) {
            return new Value.Wrapped(wrapped.typeName(), asFloat(wrapped.expr()));
        } else if (value instanceof Value.Items items) {
            return new Value.Items(
                    items.typeName(),
                    items.items().stream().map(DecimalArithmetic::asFloats).toList());
        } else if (value instanceof Value.Entries dict) {
            Map<Expr.Literal, Value> entries = new LinkedHashMap<>(dict.entries());
            entries.replaceAll((key, member) -> asFloats(member));
            return new Value.Entries(entries);
        } else if (value instanceof Value.Union union) {
            return new Value.Union(union.alternatives().stream()
                    .map(each -> new Value.Alternative(each.condition(), asFloats(each.value())))
                    .toList());
        }
        return value;
    }

    public static Expr asFloat(Expr value) {
        return Exprs.cast(value, withFloats(value.type()));
    }

    private static Type withFloats(Type type) {
        if (type.is(Type.Kind.LIST)) {
            return Type.listOf(withFloats(type.item()));
        }
        return type.is(Type.Kind.DECIMAL) ? Type.FLOAT : type;
    }

    /** Whether one is a decimal, and the other a decimal or an integer. */
    public static boolean areExact(Expr a, Expr b) {
        return Stream.of(a, b).anyMatch(number -> number.type().is(Type.Kind.DECIMAL))
                && Stream.of(a, b)
                        .allMatch(number ->
                                number.type().isNumber() && !number.type().is(Type.Kind.FLOAT));
    }

    /** Empty where the result is that of floats: for / and **, and where so many places leave no room to compute. */
    public static Optional<Expr> binary(Block block, String operator, Expr a, Expr b) {
        int scale = operator.equals("*")
                ? a.type().scale() + b.type().scale()
                : Math.max(a.type().scale(), b.type().scale());
        if (scale > Type.MOST_SCALE || !Set.of("+", "-", "*", "%", "//").contains(operator)) {
            return Optional.empty();
        }
        Type type = wide(scale);
        Expr x = in(a, operator.equals("*") ? wide(a.type().scale()) : type);
        Expr y = in(b, operator.equals("*") ? wide(b.type().scale()) : type);
        if (operator.equals("%") || operator.equals("//")) {
            Arithmetic.refuseZero(block, a, b, "float modulo by zero");
        }
        Expr result = block.let(
                switch (operator) {
                    case "+" -> Op.ADD.of(x, y);
                    case "-" -> Op.SUBTRACT.of(x, y);
                    case "*" -> new Expr.Call(Op.MULTIPLY, List.of(x, y), type);
                    default -> modulo(block, block.let(x), block.let(y));
                });
        block.fail(Exprs.and(Exprs.isNull(result), Arithmetic.present(a, b)), TOO_LARGE);
        return Optional.of(
                operator.equals("//")
                        ? Op.ROUND_EVEN.of(Op.DIVIDE.of(Op.SUBTRACT.of(asFloat(x), asFloat(result)), asFloat(y)))
                        : result);
    }

    private static Expr modulo(Block block, Expr a, Expr b) {
        Expr remainder = block.let(Op.REMAINDER.of(a, b));
        return Exprs.when(Arithmetic.signsDiffer(remainder, b), Op.ADD.of(remainder, b), remainder);
    }

    public static Expr compare(Op op, Expr a, Expr b) {
        if (a.type().equals(b.type()) || fits(b, a.type())) {
            return op.of(a, in(b, a.type()));
        } else if (fits(a, b.type())) {
            return op.of(in(a, b.type()), b);
        }
        Type type = wide(Math.max(a.type().scale(), b.type().scale()));
        // A side that overflows the common type is so much larger than the other that floats order them rightly.
        return Exprs.when(
                Exprs.or(Casts.overflows(a, type), Casts.overflows(b, type)),
                op.of(Exprs.cast(a, Type.FLOAT), Exprs.cast(b, Type.FLOAT)),
                op.of(in(a, type), in(b, type)));
    }

    /** To so many places, of which there may be fewer than none. A half goes to the even neighbour. */
    public static Expr round(Block block, Expr number, int places) {
        int scale = number.type().scale();
        if (places >= scale) {
            return number;
        }
        Type type = wide(scale);
        BigDecimal unit = BigDecimal.ONE.movePointLeft(places);
        Expr exact = block.let(in(number, type));
        Expr nearest = block.let(places >= 0 ? Exprs.cast(number, wide(places)) : multiple(block, exact, unit));
        Expr away = in(nearest, type);
        Expr change = block.let(Op.SUBTRACT.of(away, exact));
        Expr odd = Op.NOT_EQUAL.of(Op.REMAINDER.of(away, constant(unit.add(unit), type)), 0);
        Expr half = Op.EQUAL.of(Op.ABS.of(change), constant(unit.divide(BigDecimal.valueOf(2)), type));
        // It keeps a place, as a float keeps its point in Python.
        Type rounded = wide(Math.min(scale, Math.max(1, places)));
        Expr result = block.let(
                Exprs.when(Exprs.when(half, odd), in(Op.SUBTRACT.of(exact, change), rounded), in(nearest, rounded)));
        block.fail(Exprs.and(Exprs.isNull(result), Exprs.notNull(number)), TOO_LARGE);
        return result;
    }

    /** The nearest multiple of a unit of ten or more, with halves away from zero. */
    private static Expr multiple(Block block, Expr number, BigDecimal unit) {
        Type type = number.type();
        Expr half = constant(unit.divide(BigDecimal.valueOf(2)), type);
        Expr moved =
                block.let(Exprs.when(Op.LESS.of(number, 0), Op.SUBTRACT.of(number, half), Op.ADD.of(number, half)));
        return Op.SUBTRACT.of(moved, Op.REMAINDER.of(moved, constant(unit, type)));
    }

    /** @param rounding FLOOR, CEILING, TRUNCATE or ROUND_EVEN */
    public static Expr whole(Block block, Expr number, Op rounding) {
        Expr nearest =
                block.let(Exprs.cast(rounding == Op.ROUND_EVEN ? round(block, number, 0) : number, Type.INTEGER));
        Expr up = Exprs.when(compare(Op.LESS, nearest, number), Op.ADD.of(nearest, 1), nearest);
        Expr down = Exprs.when(compare(Op.LESS, number, nearest), Op.SUBTRACT.of(nearest, 1), nearest);
        Expr result = block.let(
                switch (rounding) {
                    case FLOOR -> down;
                    case CEILING -> up;
                    case TRUNCATE -> Exprs.when(Op.LESS.of(number, 0), up, down);
                    default -> nearest;
                });
        block.fail(Exprs.and(Exprs.isNull(result), Exprs.notNull(number)), Arithmetic.TOO_LARGE);
        return result;
    }

    /** Of a list; None for no items. */
    public static Expr sum(Expr list) {
        return new Expr.Call(
                Op.LIST_WIDE_SUM, List.of(list), wide(list.type().item().scale()));
    }

    /** As Python writes a float, but with all its digits and no exponent. */
    public static Expr text(Expr number) {
        return Op.REGEX_REPLACE_FIRST.of(Exprs.cast(number, Type.TEXT), "(\\.[0-9]+?)0*$", "\\1");
    }

    static Type wide(int scale) {
        return Type.decimal(Type.MOST_DIGITS, scale);
    }

    private static Optional<BigDecimal> known(Expr number) {
        return Exprs.constant(number, Number.class).map(value -> new BigDecimal(value.toString()));
    }

    /** Whether it is a constant that the decimal type holds. */
    private static boolean fits(Expr number, Type type) {
        return type.is(Type.Kind.DECIMAL)
                && known(number)
                        .filter(value -> value.scale() <= type.scale()
                                && value.precision() - value.scale() <= type.wholeDigits())
                        .isPresent();
    }

    static Expr in(Expr number, Type type) {
        return fits(number, type) ? new Expr.Literal(known(number).orElseThrow(), type) : Exprs.cast(number, type);
    }

    private static Expr constant(BigDecimal value, Type type) {
        return in(Exprs.expr(value), type);
    }
}
