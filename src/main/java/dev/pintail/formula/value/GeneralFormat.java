package dev.pintail.formula.value;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;

/** A number as text, where no format is given. */
public final class GeneralFormat {
    /** Beyond so many characters Excel writes an exponent. */
    private static final int LONGEST = 20;

    private GeneralFormat() {}

    /** An exact number keeps all its digits, and a float its first 15. None gives None. */
    public static Expr of(FormulaContext context, Expr number) {
        if (number.type().is(Type.Kind.INTEGER)) {
            return Exprs.constant(number, Long.class)
                    .map(known -> Exprs.expr(known.toString()))
                    .orElseGet(() -> Exprs.cast(number, Type.TEXT));
        } else if (number.type().is(Type.Kind.DECIMAL)) {
            Expr text = Exprs.cast(number, Type.TEXT);
            return number.type().scale() == 0 ? text : Op.TRIM_END.of(Op.TRIM_END.of(text, "0"), ".");
        }
        Expr whole =
                context.let(Exprs.and(Op.EQUAL.of(number, Op.FLOOR.of(number)), Op.LESS.of(Op.ABS.of(number), 1e15)));
        Expr other = context.block().branch(Exprs.not(whole), () -> ofFloat(context, number));
        return Exprs.when(whole, Exprs.cast(Exprs.cast(number, Type.INTEGER), Type.TEXT), other);
    }

    private static Expr ofFloat(FormulaContext context, Expr number) {
        Expr scientific = context.let(scientific(number));
        Expr digits = context.let(
                Op.TRIM_END.of(Exprs.concat(Op.SLICE.of(scientific, 1, 1), Op.SLICE.of(scientific, 3, 16)), "0"));
        Expr count = context.let(Op.LENGTH.of(digits));
        Expr before = context.let(Op.ADD.of(exponent(scientific), 1));
        Expr isLong = Exprs.or(
                Op.LESS.of(LONGEST, before), Op.LESS.of(LONGEST - 2, Op.SUBTRACT.of(count, Op.LEAST.of(before, 0))));
        Expr mantissa = Op.TRIM_END.of(Op.TRIM_END.of(Op.SLICE.of(scientific, 1, 16), "0"), ".");
        Expr size = Exprs.cases(
                List.of(
                        new Expr.When(isLong, Exprs.concat(mantissa, "E", Op.SLICE.of(scientific, 18, -1))),
                        new Expr.When(
                                Op.AT_MOST.of(before, 0),
                                Exprs.concat("0.", Op.REPEAT.of("0", Op.NEGATE.of(before)), digits)),
                        new Expr.When(
                                Op.AT_MOST.of(count, before),
                                Exprs.concat(digits, Op.REPEAT.of("0", Op.SUBTRACT.of(before, count))))),
                Exprs.concat(Op.SLICE.of(digits, 1, before), ".", Op.SLICE.of(digits, Op.ADD.of(before, 1), -1)));
        return Exprs.concat(Exprs.when(Op.LESS.of(number, 0.0), "-", ""), size);
    }

    /** A float's size with 15 digits, as in 1.50000000000000e+03. */
    public static Expr scientific(Expr number) {
        return Op.PRINTF.of("%.14e", Op.ABS.of(number));
    }

    public static Expr exponent(Expr scientific) {
        return Exprs.cast(Op.SLICE.of(scientific, 18, -1), Type.INTEGER);
    }
}
