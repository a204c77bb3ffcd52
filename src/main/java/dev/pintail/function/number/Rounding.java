package dev.pintail.function.number;

import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * Rounding as a spreadsheet does it. Exact numbers stay exact. A float counts as the decimal that its first 15 digits
 * spell, so 2.675 is a half although the float is just below it. Operands are named values, and None gives None.
 */
public enum Rounding {
    /** To the nearest, and a half away from zero. */
    NEAREST,
    AWAY_FROM_ZERO,
    TOWARD_ZERO,
    CEILING,
    FLOOR;

    private static final String TOO_LARGE = "The rounded number has too many digits";
    /** A few units in a float's last place, as a share of its size. */
    private static final double FLOAT_ERROR = 7e-16;

    private static final double LARGEST_ERROR = 1e-3;
    /** From here on a float has no fraction. */
    private static final double WHOLE = 0x1p52;

    private static final int MOST_FLOAT_PLACES = 300;

    /**
     * To so many places, which may be negative. A float gives a float, and an exact number one with no more places
     * than that. A row fails if its exact result does not fit.
     */
    public Expr toPlaces(Block block, Expr number, int places) {
        Type type = number.type();
        if (type.is(Type.Kind.NONE)) {
            return number;
        } else if (type.is(Type.Kind.FLOAT) || places < -Type.INTEGER_DIGITS) {
            return toPlaces(block, number, Exprs.expr(places));
        } else if (places >= type.scale()) {
            return number;
        }
        Type result = type.is(Type.Kind.INTEGER) ? type : Type.decimal(type.wholeDigits() + 1, Math.max(0, places));
        if (this == NEAREST && places >= 0) {
            return Exprs.cast(number, result);
        }
        BigDecimal unit = BigDecimal.ONE.movePointLeft(places);
        // The narrow type is several times as quick, where it has room for the unit.
        boolean roomy = type.wholeDigits() > Math.max(0, -places) + 1;
        Type wide = roomy ? type : DecimalArithmetic.wide(type.scale());
        Expr step = type.is(Type.Kind.INTEGER)
                ? Exprs.expr(unit.longValueExact())
                : DecimalArithmetic.in(Exprs.expr(unit), wide);
        return Exprs.cast(exactly(block, number, step), result);
    }

    /** To places that may differ from row to row. The result is a float. */
    public Expr toPlaces(Block block, Expr number, Expr places) {
        Expr real = block.let(Exprs.cast(number, Type.FLOAT));
        Optional<Long> known = Exprs.constant(places, Long.class);
        Expr power = known.isPresent()
                ? Exprs.expr(Double.valueOf("1e" + Math.min(Math.abs(known.get()), MOST_FLOAT_PLACES)))
                : block.let(Op.POWER.of(
                        10.0, Exprs.cast(Op.LEAST.of(Op.ABS.of(places), MOST_FLOAT_PLACES), Type.FLOAT)));
        Expr negative = known.isPresent() ? Exprs.expr(known.get() < 0) : block.let(Op.LESS.of(places, 0));
        // Dividing by an exact power of ten gives the nearest float, which multiplying by its inverse may not.
        Expr scaled = block.let(Exprs.when(negative, Op.DIVIDE.of(real, power), Op.MULTIPLY.of(real, power)));
        Expr whole = block.let(toWhole(block, scaled));
        Expr rounded = Exprs.when(negative, Op.MULTIPLY.of(whole, power), Op.DIVIDE.of(whole, power));
        return Exprs.when(Op.LESS.of(Op.ABS.of(scaled), WHOLE), rounded, real);
    }

    /** To a multiple of a unit above zero. The result is exact if both are. */
    public Expr toMultiple(Block block, Expr number, Expr unit) {
        Type type = number.type().common(unit.type()).orElseThrow();
        if (!type.is(Type.Kind.FLOAT)) {
            return exactly(block, number, block.let(DecimalArithmetic.in(unit, type)));
        }
        Expr quotient = Op.DIVIDE.of(Exprs.cast(number, type), Exprs.cast(unit, type));
        return Op.MULTIPLY.of(toWhole(block, block.let(quotient)), Exprs.cast(unit, type));
    }

    private Expr exactly(Block block, Expr given, Expr unit) {
        Type type = unit.type();
        Expr number = block.let(Exprs.cast(given, type));
        Expr remainder = block.let(Exprs.cast(Op.REMAINDER.of(number, unit), type));
        Expr inner = Op.SUBTRACT.of(number, remainder);
        Expr outward = switch (this) {
            case NEAREST -> Op.AT_MOST.of(Op.SUBTRACT.of(unit, Op.ABS.of(remainder)), Op.ABS.of(remainder));
            case AWAY_FROM_ZERO -> Op.NOT_EQUAL.of(remainder, 0);
            case TOWARD_ZERO -> Exprs.FALSE;
            case CEILING -> Op.LESS.of(0, remainder);
            case FLOOR -> Op.LESS.of(remainder, 0);
        };
        Expr outer = Exprs.when(Op.LESS.of(number, 0), Op.SUBTRACT.of(inner, unit), Op.ADD.of(inner, unit));
        Expr result = block.let(Exprs.when(outward, outer, inner));
        block.fail(Exprs.and(Exprs.isNull(result), Exprs.notNull(given), Op.LESS.of(0, unit)), TOO_LARGE);
        return result;
    }

    private Expr toWhole(Block block, Expr real) {
        Expr error = block.let(Op.LEAST.of(Op.MULTIPLY.of(Op.ABS.of(real), FLOAT_ERROR), LARGEST_ERROR));
        Expr negative = Op.LESS.of(real, 0.0);
        Expr down = Op.FLOOR.of(Op.ADD.of(real, error));
        Expr up = Op.CEILING.of(Op.SUBTRACT.of(real, error));
        Expr whole = switch (this) {
            case NEAREST ->
                Exprs.when(
                        negative,
                        Op.CEILING.of(Op.SUBTRACT.of(Op.SUBTRACT.of(real, error), 0.5)),
                        Op.FLOOR.of(Op.ADD.of(Op.ADD.of(real, error), 0.5)));
            case AWAY_FROM_ZERO -> Exprs.when(negative, down, up);
            case TOWARD_ZERO -> Exprs.when(negative, up, down);
            case CEILING -> up;
            case FLOOR -> down;
        };
        // Adding zero turns -0.0 into 0.0.
        return Op.ADD.of(whole, 0.0);
    }
}
