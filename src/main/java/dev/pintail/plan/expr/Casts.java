package dev.pintail.plan.expr;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Table;
import java.util.function.BiFunction;

/** Tells where a cast to a {@link Type#common} type would change a value, or turn it into None. */
public final class Casts {
    /** A decimal of so many digits comes back unchanged from a float. */
    private static final int FLOAT_DIGITS = 15;

    private Casts() {}

    /** Whether the cast loses something of a named value. Plainly false if the types rule that out. */
    public static Expr loses(Expr value, Type type) {
        Type own = value.type();
        if (own.equals(type) || Exprs.isNone(value)) {
            return Exprs.FALSE;
        } else if (own.is(Type.Kind.DECIMAL) && type.is(Type.Kind.JSON)) {
            // JSON has its fractions as floats.
            return loses(value, Type.FLOAT);
        } else if (own.is(Type.Kind.LIST) && type.is(Type.Kind.JSON)) {
            return loses(value, Type.listOf(type));
        } else if (own.is(Type.Kind.LIST) && type.is(Type.Kind.LIST)) {
            Expr test = Exprs.lambda(value, item -> loses(item, type.item()));
            return test.children().contains(Exprs.FALSE)
                    ? Exprs.FALSE
                    : Op.LESS.of(0, Op.LENGTH.of(Op.LIST_FILTER.of(value, test)));
        } else if (own.isNumber() && type.is(Type.Kind.DECIMAL)) {
            return overflows(value, type);
        } else if (own.is(Type.Kind.INTEGER) && type.is(Type.Kind.FLOAT)) {
            return exceedsFloat(value);
        } else if (own.is(Type.Kind.DECIMAL) && type.is(Type.Kind.FLOAT)) {
            Expr real = Exprs.cast(value, Type.FLOAT);
            Expr back = Exprs.cast(Exprs.cast(real, Type.TEXT), own);
            // The round trip is slow, and only a long number needs it.
            return Exprs.when(
                    Op.AT_MOST.of(Math.pow(10, FLOAT_DIGITS - own.scale()), Op.ABS.of(real)),
                    Exprs.not(Op.SAME.of(back, value)));
        }
        return Exprs.FALSE;
    }

    /** Whether an exact number has more digits before the point than a decimal type holds. */
    public static Expr overflows(Expr number, Type decimal) {
        return number.type().wholeDigits() <= decimal.wholeDigits()
                ? Exprs.FALSE
                : Exprs.and(Exprs.notNull(number), Exprs.isNull(Exprs.cast(number, decimal)));
    }

    /** Whether an exact number is so large that a float would not even keep its digits before the point. */
    public static Expr exceedsFloat(Expr number) {
        return Exprs.constant(number, Number.class)
                .filter(known -> Math.abs(known.doubleValue()) < (double) Type.EXACT_IN_FLOAT)
                .map(small -> Exprs.FALSE)
                .orElseGet(() -> {
                    Type wide = number.type().is(Type.Kind.INTEGER) ? Type.INTEGER : Type.decimal(Type.MOST_DIGITS, 0);
                    return Exprs.not(
                            Op.BETWEEN.of(Exprs.cast(number, wide), -Type.EXACT_IN_FLOAT, Type.EXACT_IN_FLOAT));
                });
    }

    /** The cast of a column's named value. The run stops at a row that it would change. */
    public static Expr checked(Block block, String column, Expr value, Type type) {
        block.raise(Block.Concern.STOP, loses(value, type), reason(column, value, type));
        return Exprs.cast(value, type);
    }

    /** The table with the block computed, and with a check if a {@link #checked} cast in it needs one. */
    public static Table computed(Table table, Block block, BiFunction<Table, Column, Table> stopping) {
        Expr reason = block.take(Block.Concern.STOP);
        if (Exprs.isNone(reason)) {
            return table.compute(block);
        }
        Column failure = block.define("failure", reason);
        return stopping.apply(table.compute(block), failure);
    }

    public static Expr reason(String column, Expr value, Type type) {
        return Exprs.concat("Column " + Wording.quote(column) + ": ", reason(value, type));
    }

    public static Expr reason(Expr value, Type type) {
        Type item = type.is(Type.Kind.LIST) ? type.item() : type;
        if (item.is(Type.Kind.JSON)) {
            return Exprs.concat(
                    Exprs.shown(Exprs.cast(value, Type.TEXT)),
                    " has too many digits for a nested value. Round it first, or make it text with str(...)");
        }
        String others = item.is(Type.Kind.DECIMAL) ? "numbers of " + item.scale() + " decimal places" : "floats";
        return Exprs.concat(
                Exprs.shown(value),
                " has too many digits to share a column with " + others
                        + ". Give both the same type first, with convertnumbers or str(...)");
    }
}
