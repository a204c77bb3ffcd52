package dev.pintail.function.number;

import dev.pintail.function.Comparisons;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.function.text.StringFormatting;
import dev.pintail.function.time.DateTimeFunctions;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Python's arithmetic operators. An integer that leaves 64 bits fails the row. */
public final class Arithmetic {
    public static final String TOO_LARGE = "OverflowError: the integer is too large for 64 bits";
    private static final long LONGEST_TEXT = 100_000_000;

    private Arithmetic() {}

    /** @param operator as Python spells it */
    public static Value binary(Block block, String operator, Value left, Value right) {
        Value second = Values.named(block, right);
        return Values.each(
                block, Values.named(block, left), a -> Values.each(block, second, b -> single(block, operator, a, b)));
    }

    public static Value unary(Block block, String operator, Value operand) {
        return Values.each(block, Values.named(block, operand), one -> {
            Expr value = number(Values.scalar(one));
            if (Exprs.isNone(value) || (operator.equals("+") && value.type().isNumber())) {
                return Value.of(value);
            } else if (value.type().is(Type.Kind.TEXT)) {
                throw Values.textAgainstNumber("used as");
            } else if (!operator.equals("-") || !value.type().isNumber()) {
                throw new UntranslatableException(operator + " on a " + one.typeName());
            } else if (value instanceof Expr.Literal literal && !Objects.equals(literal.value(), Long.MIN_VALUE)) {
                return Value.of(negated(literal.value()));
            }
            return Value.of(checked(block, Op.NEGATE, value));
        });
    }

    private static @Nullable Object negated(@Nullable Object number) {
        if (number instanceof Long whole) {
            return -whole;
        } else if (number instanceof Double real) {
            return -real;
        }
        return number instanceof BigDecimal exact ? exact.negate() : null;
    }

    /** A bool as the integer that it is in Python; anything else as it is. */
    public static Expr number(Expr value) {
        return value.type().is(Type.Kind.BOOLEAN) ? Exprs.cast(value, Type.INTEGER) : value;
    }

    private static Value single(Block block, String operator, Value left, Value right) {
        if (operator.equals("+")
                && Set.of("list", "tuple").contains(left.typeName())
                && left instanceof Value.Items a
                && right instanceof Value.Items b
                && a.typeName().equals(b.typeName())) {
            return new Value.Items(
                    a.typeName(),
                    Stream.concat(a.items().stream(), b.items().stream()).toList());
        } else if (operator.equals("%") && left.typeName().equals("str")) {
            return Value.of(StringFormatting.percent(block, Values.scalar(left), right));
        } else if (left.equals(Value.NONE) || right.equals(Value.NONE)) {
            return Value.NONE;
        }
        Optional<Value> time = DateTimeFunctions.binary(block, operator, left, right);
        if (time.isPresent()) {
            return time.get();
        }
        Optional<Long> flag = Exprs.constant(Values.scalar(left), Long.class);
        Optional<Long> otherFlag = Exprs.constant(Values.scalar(right), Long.class);
        if (operator.equals("|") && flag.isPresent() && otherFlag.isPresent()) {
            return Value.of(flag.get() | otherFlag.get());
        }
        Expr a = number(Values.scalar(left));
        Expr b = number(Values.scalar(right));
        Type first = a.type();
        Type second = b.type();
        if (first.is(Type.Kind.NONE) || second.is(Type.Kind.NONE)) {
            return Value.NONE;
        } else if (first.isNumber() && second.isNumber()) {
            return Value.of(numbers(block, operator, a, b));
        } else if (operator.equals("+") && first.equals(second) && first.is(Type.Kind.TEXT)) {
            return Value.of(Exprs.concat(a, b));
        } else if (operator.equals("+") && first.equals(second) && first.is(Type.Kind.LIST)) {
            return Value.of(Exprs.when(present(a, b), Op.LIST_CONCAT.of(a, b)));
        } else if (operator.equals("*")
                && Set.of(Type.TEXT, Type.INTEGER).equals(new HashSet<>(List.of(first, second)))) {
            return Value.of(first.is(Type.Kind.TEXT) ? repeat(block, a, b) : repeat(block, b, a));
        } else if (Stream.of(first, second).allMatch(type -> type.isNumber() || type.is(Type.Kind.TEXT))) {
            throw Values.textAgainstNumber("used with " + operator + " as if it were");
        }
        throw new UntranslatableException(left.typeName() + " " + operator + " " + right.typeName());
    }

    private static Expr numbers(Block block, String operator, Expr a, Expr b) {
        if (a.type().is(Type.Kind.INTEGER) && b.type().is(Type.Kind.INTEGER)) {
            return integers(block, operator, a, b);
        }
        Optional<Expr> exact =
                DecimalArithmetic.areExact(a, b) ? DecimalArithmetic.binary(block, operator, a, b) : Optional.empty();
        return exact.orElseGet(() -> floats(block, operator, Exprs.cast(a, Type.FLOAT), Exprs.cast(b, Type.FLOAT)));
    }

    /** The text so many times over; '' for a count below 1. */
    public static Expr repeat(Block block, Expr text, Expr count) {
        Expr tooLong = block.let(Op.LESS.of(
                LONGEST_TEXT,
                Op.MULTIPLY.of(Exprs.cast(Op.BYTE_LENGTH.of(text), Type.FLOAT), Exprs.cast(count, Type.FLOAT))));
        block.fail(tooLong, "MemoryError: the text would be longer than 100 MB");
        return Exprs.when(Exprs.not(tooLong), Op.REPEAT.of(text, Exprs.when(Op.EQUAL.of(text, ""), 0, count)));
    }

    private static Expr integers(Block block, String operator, Expr a, Expr b) {
        return switch (operator) {
            case "+" -> checked(block, Op.ADD, a, b);
            case "-" -> checked(block, Op.SUBTRACT, a, b);
            case "*" -> checked(block, Op.MULTIPLY, a, b);
            case "/" -> {
                refuseZero(block, a, b, "division by zero");
                Stream.of(a, b).forEach(operand -> assumeSmall(block, operand, "the division of so large an integer"));
                yield Op.DIVIDE.of(Exprs.cast(a, Type.FLOAT), Exprs.cast(b, Type.FLOAT));
            }
            case "//" -> {
                refuseZero(block, a, b, "integer division or modulo by zero");
                Expr quotient = checked(block, Op.QUOTIENT, a, b);
                yield Exprs.when(
                        signsDiffer(block.let(Op.REMAINDER.of(a, b)), b), Op.SUBTRACT.of(quotient, 1), quotient);
            }
            case "%" -> {
                refuseZero(block, a, b, "integer modulo by zero");
                // The smallest integer modulo -1 overflows in SQL.
                Expr remainder = block.let(Op.REMAINDER.of(a, Exprs.when(equal(b, -1), 1, b)));
                yield Exprs.when(signsDiffer(remainder, b), Op.ADD.of(remainder, b), remainder);
            }
            case "**" -> integerPower(block, a, b);
            default -> throw new UntranslatableException("the operator " + operator);
        };
    }

    private static Expr integerPower(Block block, Expr base, Expr exponent) {
        if (!(exponent instanceof Expr.Literal)) {
            Expr power = block.let(Op.POWER.of(Exprs.cast(base, Type.FLOAT), Exprs.cast(exponent, Type.FLOAT)));
            block.assumeNot(
                    Exprs.and(Op.LESS.of(exponent, 0), Exprs.notNull(base)),
                    "an integer to a power that may be negative");
            Stream.of(power, exponent).forEach(number -> assumeSmall(block, number, "so large a power"));
            return Exprs.cast(power, Type.INTEGER);
        }
        long times = Exprs.constant(exponent, Long.class).orElse(1L);
        if (times < 0) {
            return floats(block, "**", Exprs.cast(base, Type.FLOAT), Exprs.cast(exponent, Type.FLOAT));
        } else if (times <= 1) {
            return times == 1 ? base : Exprs.when(Exprs.notNull(base), 1);
        }
        Expr root = integerPower(block, base, Exprs.expr(times / 2));
        Expr square = checked(block, Op.MULTIPLY, root, root);
        return times % 2 == 0 ? square : checked(block, Op.MULTIPLY, square, base);
    }

    private static Expr floats(Block block, String operator, Expr a, Expr b) {
        return switch (operator) {
            case "+" -> Op.ADD.of(a, b);
            case "-" -> Op.SUBTRACT.of(a, b);
            case "*" -> Op.MULTIPLY.of(a, b);
            case "/" -> {
                refuseZero(block, a, b, "float division by zero");
                yield Op.DIVIDE.of(a, b);
            }
            case "%" -> {
                refuseZero(block, a, b, "float modulo by zero");
                Expr remainder = block.let(Op.REMAINDER.of(a, b));
                yield Exprs.when(
                        Op.EQUAL.of(remainder, 0),
                        signedZero(b),
                        Exprs.when(signsDiffer(remainder, b), Op.ADD.of(remainder, b), remainder));
            }
            case "//" -> floorDivision(block, a, b);
            case "**" -> floatPower(block, a, b);
            default -> throw new UntranslatableException("the operator " + operator);
        };
    }

    /** From the exact remainder, since flooring a rounded quotient makes 1 // 0.1 ten. */
    private static Expr floorDivision(Block block, Expr a, Expr b) {
        refuseZero(block, a, b, "float floor division by zero");
        Expr remainder = block.let(Op.REMAINDER.of(a, b));
        Expr nearlyWhole = block.let(Op.SUBTRACT.of(
                Op.DIVIDE.of(Op.SUBTRACT.of(a, remainder), b), Exprs.when(signsDiffer(remainder, b), 1.0, 0.0)));
        Expr floor = block.let(Op.FLOOR.of(nearlyWhole));
        return Exprs.when(
                Op.EQUAL.of(nearlyWhole, 0),
                signedZero(Op.DIVIDE.of(a, b)),
                Exprs.when(Op.LESS.of(0.5, Op.SUBTRACT.of(nearlyWhole, floor)), Op.ADD.of(floor, 1.0), floor));
    }

    private static Expr floatPower(Block block, Expr a, Expr b) {
        Expr power = block.let(Op.POWER.of(a, b));
        Expr finite = block.let(Exprs.and(Op.IS_FINITE.of(a), Op.IS_FINITE.of(b)));
        block.fail(
                Exprs.and(finite, Op.EQUAL.of(a, 0), Op.LESS.of(b, 0)),
                "ZeroDivisionError: 0.0 cannot be raised to a negative power");
        block.fail(
                Exprs.and(finite, Op.IS_NAN.of(power)),
                "ValueError: the result is a complex number, which no column can hold");
        block.fail(
                Exprs.and(finite, Exprs.not(Op.IS_FINITE.of(power))), "OverflowError: numerical result out of range");
        return power;
    }

    /** The operation's result, failing the rows where it overflows. */
    public static Expr checked(Block block, Op op, Expr... operands) {
        Expr result = block.let(op.over(List.of(operands)));
        if (result.type().is(Type.Kind.INTEGER)) {
            block.fail(Exprs.and(Exprs.isNull(result), present(operands)), TOO_LARGE);
        }
        return result;
    }

    /** From 2 ** 53 on, floats and integers part ways. */
    public static void assumeSmall(Block block, Expr number, String what) {
        if (!Comparisons.isSmall(number)) {
            block.assumeNot(
                    Op.AT_MOST.of((double) Type.EXACT_IN_FLOAT, Op.ABS.of(Exprs.cast(number, Type.FLOAT))), what);
        }
    }

    public static Expr present(Expr... operands) {
        return Exprs.and(Arrays.stream(operands).distinct().map(Exprs::notNull).toList());
    }

    static void refuseZero(Block block, Expr dividend, Expr divisor, String message) {
        block.fail(Exprs.and(equal(divisor, 0), Exprs.notNull(dividend)), "ZeroDivisionError: " + message);
    }

    private static Expr equal(Expr value, int constant) {
        return Exprs.constant(value, Number.class)
                .map(known -> Exprs.expr(known.doubleValue() == constant))
                .orElseGet(() -> Op.EQUAL.of(value, constant));
    }

    static Expr signsDiffer(Expr remainder, Expr divisor) {
        if (Exprs.constant(divisor, Number.class)
                .filter(known -> known.doubleValue() > 0)
                .isPresent()) {
            return Op.LESS.of(remainder, 0);
        }
        return Exprs.and(
                Op.NOT_EQUAL.of(remainder, 0), Op.NOT_EQUAL.of(Op.LESS.of(remainder, 0), Op.LESS.of(divisor, 0)));
    }

    private static Expr signedZero(Expr sign) {
        return Exprs.when(Op.SIGN_BIT.of(sign), -0.0, 0.0);
    }
}
