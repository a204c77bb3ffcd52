package dev.pintail.formula.value;

import dev.pintail.function.number.DecimalArithmetic;
import dev.pintail.function.number.Rounding;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** Arithmetic on named numbers. Exact numbers stay exact under +, - and *. Each result is named. */
public final class NumberOperators {
    /** Floats that differ by less than this share are the same at Excel's 15 digits. */
    static final double TOLERANCE = 0x1p-48;

    private static final int LARGEST_FOLDED_POWER = 64;

    private NumberOperators() {}

    /** An integer or an exact decimal, unless the number is too long to calculate with. */
    public static Expr literal(BigDecimal written) {
        BigDecimal number = written.stripTrailingZeros();
        int wholeDigits = number.precision() - number.scale();
        if (number.scale() <= 0 && wholeDigits <= Type.INTEGER_DIGITS) {
            return Exprs.expr(number.longValueExact());
        }
        boolean exact = number.scale() > 0 && number.scale() <= Type.MOST_SCALE && wholeDigits <= Type.INTEGER_DIGITS;
        return exact ? Exprs.expr(number) : Exprs.expr(number.doubleValue());
    }

    private static Optional<BigDecimal> exactConstant(Expr number) {
        return Exprs.constant(number, Number.class)
                .filter(known -> !(known instanceof Double))
                .map(known -> new BigDecimal(known.toString()));
    }

    /** Whether an integer holds the number in every row. */
    static boolean isAlwaysWhole(FormulaContext context, Expr number) {
        if (number.type().is(Type.Kind.INTEGER) || number instanceof Expr.Literal) {
            return number.type().is(Type.Kind.INTEGER);
        }
        Expr other = Exprs.and(
                Exprs.notNull(number),
                Exprs.not(Op.SAME.of(Exprs.cast(Exprs.cast(number, Type.INTEGER), number.type()), number)));
        return context.neverHolds(other, "A number has a fraction, which none had before.");
    }

    public static Expr add(FormulaContext context, Expr a, Expr b) {
        return apply(context, Op.ADD, "+", BigDecimal::add, a, b);
    }

    public static Expr subtract(FormulaContext context, Expr a, Expr b) {
        return apply(context, Op.SUBTRACT, "-", BigDecimal::subtract, a, b);
    }

    public static Expr multiply(FormulaContext context, Expr a, Expr b) {
        return apply(context, Op.MULTIPLY, "*", BigDecimal::multiply, a, b);
    }

    private static Expr apply(
            FormulaContext context, Op op, String sign, BinaryOperator<BigDecimal> fold, Expr a, Expr b) {
        if (exactConstant(a).isPresent() && exactConstant(b).isPresent()) {
            return literal(
                    fold.apply(exactConstant(a).orElseThrow(), exactConstant(b).orElseThrow()));
        } else if (a.type().is(Type.Kind.INTEGER) && b.type().is(Type.Kind.INTEGER)) {
            return context.required(op.of(a, b), FormulaError.NUMBER, FormulaContext.TOO_LARGE);
        } else if (DecimalArithmetic.areExact(a, b)) {
            Attempt<Optional<Expr>> exact =
                    Attempt.of(context.block(), () -> DecimalArithmetic.binary(context.block(), sign, a, b));
            if (exact.value().isPresent()) {
                return context.required(exact.value().get(), FormulaError.NUMBER, FormulaContext.TOO_LARGE);
            }
        }
        Expr x = context.let(real(a));
        Expr result = finite(context, op.of(x, real(b)));
        // Excel also gives 0 where only rounding errors are left.
        return op == Op.MULTIPLY
                ? result
                : context.let(Exprs.when(
                        Op.LESS.of(Op.ABS.of(result), Op.MULTIPLY.of(Op.ABS.of(x), TOLERANCE)), 0.0, result));
    }

    public static Expr divide(FormulaContext context, Expr a, Expr b) {
        refuseZero(context, b);
        return finite(context, Op.DIVIDE.of(real(a), real(b)));
    }

    public static void refuseZero(FormulaContext context, Expr divisor) {
        Expr zero = Exprs.constant(divisor, Number.class)
                .map(known -> Exprs.expr(known.doubleValue() == 0))
                .orElseGet(() -> Op.EQUAL.of(divisor, 0));
        context.fail(zero, FormulaError.DIVISION, "division by zero");
    }

    public static Expr power(FormulaContext context, Expr base, Expr exponent) {
        long times = Exprs.constant(exponent, Long.class).orElse(0L);
        if (times > 0 && times <= LARGEST_FOLDED_POWER && exactConstant(base).isPresent()) {
            return literal(exactConstant(base).orElseThrow().pow((int) times));
        } else if (times == 2) {
            return multiply(context, base, base);
        } else if (times <= 0) {
            Expr zero = context.let(Op.EQUAL.of(base, 0));
            context.fail(Exprs.and(zero, Op.LESS.of(exponent, 0)), FormulaError.DIVISION, "zero has a negative power");
            context.fail(Exprs.and(zero, Op.EQUAL.of(exponent, 0)), FormulaError.NUMBER, "zero has the power zero");
        }
        return finite(context, Op.POWER.of(real(base), real(exponent)));
    }

    public static Expr real(Expr number) {
        return Exprs.cast(number, Type.FLOAT);
    }

    /** Names a float, and fails the rows in which it is infinite, not a number, or None. */
    public static Expr finite(FormulaContext context, Expr real) {
        // Adding zero turns -0.0 into 0.0.
        Expr named = context.let(Op.ADD.of(real, 0.0));
        context.fail(
                Exprs.not(Exprs.isTrue(Op.IS_FINITE.of(named))),
                FormulaError.NUMBER,
                "the result is too large, or is no real number");
        return named;
    }

    /** The numbers, or the dates, in the type that holds them all. */
    public static List<Expr> alike(FormulaContext context, List<Expr> values) {
        Type type = values.stream()
                .map(Expr::type)
                .reduce(Type.NONE, (a, b) -> a.common(b).orElseThrow());
        return values.stream()
                .map(each -> context.let(context.widened(Exprs.TRUE, each, type)))
                .toList();
    }

    /** To so many places. The result is exact where the places are a constant, so that it adds up as money does. */
    public static Expr round(FormulaContext context, Rounding rounding, Expr number, Expr places) {
        Optional<Long> known =
                Exprs.constant(places, Long.class).filter(count -> Math.abs(count) < Type.INTEGER_DIGITS - 3);
        if (known.isEmpty()) {
            return context.let(rounding.toPlaces(context.block(), number, places));
        }
        int count = known.get().intValue();
        Expr rounded = context.let(rounding.toPlaces(context.block(), number, count));
        if (count > 0 && !rounded.type().is(Type.Kind.FLOAT)) {
            return rounded;
        }
        Type type = count > 0 ? Type.decimal(Type.MOST_DIGITS, count) : Type.INTEGER;
        return rounded.type().equals(type)
                ? rounded
                : context.required(Exprs.cast(rounded, type), FormulaError.NUMBER, FormulaContext.TOO_LARGE);
    }
}
