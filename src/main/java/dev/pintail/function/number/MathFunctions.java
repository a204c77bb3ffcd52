package dev.pintail.function.number;

import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.Conversions;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.Map;

/** Python's {@code math} module. */
public final class MathFunctions {
    public static final Map<String, Double> CONSTANTS =
            Map.of("math.pi", Math.PI, "math.e", Math.E, "math.inf", Double.POSITIVE_INFINITY, "math.nan", Double.NaN);

    private static final String DOMAIN = "ValueError: math domain error";

    public static final List<Builtin> ALL = List.of(
            new Builtin(
                    "math.floor(x, /)",
                    "The whole number at or below.",
                    "math.floor(-2.5)",
                    "-3",
                    call -> whole(call, Op.FLOOR)),
            new Builtin(
                    "math.ceil(x, /)",
                    "The whole number at or above.",
                    "math.ceil(2.1)",
                    "3",
                    call -> whole(call, Op.CEILING)),
            new Builtin(
                    "math.trunc(x, /)",
                    "The number without its fraction.",
                    "math.trunc(-2.5)",
                    "-2",
                    call -> whole(call, Op.TRUNCATE)),
            new Builtin(
                    "math.fabs(x, /)",
                    "The number without its sign, as a float.",
                    "math.fabs(-2)",
                    "2.0",
                    call -> Value.of(Op.ABS.of(real(call, "x")))),
            new Builtin("math.sqrt(x, /)", "The square root.", "math.sqrt(9)", "3.0", call -> {
                call.block().fail(Op.LESS.of(real(call, "x"), 0), DOMAIN);
                return Value.of(Op.SQUARE_ROOT.of(real(call, "x")));
            }),
            new Builtin("math.exp(x, /)", "e to the power x.", "math.exp(0)", "1.0", call -> {
                Expr power = call.block().let(Op.EXP.of(real(call, "x")));
                call.block()
                        .fail(
                                Exprs.and(Op.IS_FINITE.of(real(call, "x")), Exprs.not(Op.IS_FINITE.of(power))),
                                "OverflowError: math range error");
                return Value.of(power);
            }),
            new Builtin(
                    "math.pow(x, y, /)",
                    "x to the power y, as a float.",
                    "math.pow(2, 3)",
                    "8.0",
                    call -> Arithmetic.binary(
                            call.block(), "**", Value.of(real(call, "x")), Value.of(real(call, "y")))),
            new Builtin(
                    "math.log(x, base=e, /)",
                    "The logarithm; the natural one without a base.",
                    "math.log(8, 2)",
                    "3.0",
                    call -> call.values().containsKey("base")
                            ? Arithmetic.binary(
                                    call.block(), "/", logarithm(call, "x", Op.LN), logarithm(call, "base", Op.LN))
                            : logarithm(call, "x", Op.LN)),
            new Builtin(
                    "math.log10(x, /)",
                    "The logarithm to the base 10.",
                    "math.log10(1000)",
                    "3.0",
                    call -> logarithm(call, "x", Op.LOG10)),
            new Builtin(
                    "math.log2(x, /)",
                    "The logarithm to the base 2.",
                    "math.log2(8)",
                    "3.0",
                    call -> logarithm(call, "x", Op.LOG2)),
            new Builtin(
                    "math.isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)",
                    "Whether they differ by no more than a share of the larger, or an amount.",
                    "math.isclose(9.995, 10, abs_tol=0.01)",
                    "True",
                    MathFunctions::isClose),
            new Builtin(
                    "math.isnan(x, /)",
                    "Whether it is not a number.",
                    "math.isnan(float('nan'))",
                    "True",
                    call -> Value.of(Op.IS_NAN.of(real(call, "x")))),
            new Builtin(
                    "math.isinf(x, /)",
                    "Whether it is infinite.",
                    "math.isinf(1e308 * 10)",
                    "True",
                    call -> Value.of(Op.EQUAL.of(Op.ABS.of(real(call, "x")), Double.POSITIVE_INFINITY))),
            new Builtin(
                    "math.isfinite(x, /)",
                    "Whether it is neither infinite nor nan.",
                    "math.isfinite(1)",
                    "True",
                    call -> Value.of(Op.IS_FINITE.of(real(call, "x")))));

    private MathFunctions() {}

    private static Expr real(Arguments call, String name) {
        return Exprs.cast(call.number(name), Type.FLOAT);
    }

    private static Value isClose(Arguments call) {
        Expr a = call.block().let(real(call, "a"));
        Expr b = call.block().let(real(call, "b"));
        Expr relative = Op.MULTIPLY.of(tolerance(call, "rel_tol", 1e-9), Op.GREATEST.of(Op.ABS.of(a), Op.ABS.of(b)));
        Expr near =
                Op.AT_MOST.of(Op.ABS.of(Op.SUBTRACT.of(a, b)), Op.GREATEST.of(relative, tolerance(call, "abs_tol", 0)));
        Expr same = Exprs.and(Op.EQUAL.of(a, b), Exprs.not(Op.IS_NAN.of(a)));
        return Value.of(Exprs.when(
                Arithmetic.present(a, b), Exprs.when(Exprs.and(Op.IS_FINITE.of(a), Op.IS_FINITE.of(b)), near, same)));
    }

    private static double tolerance(Arguments call, String name, double absent) {
        return call.values().containsKey(name)
                ? Exprs.constant(real(call, name), Double.class)
                        .filter(given -> given >= 0 && Double.isFinite(given))
                        .orElseThrow(() -> new UntranslatableException("math.isclose with this " + name))
                : absent;
    }

    private static Value whole(Arguments call, Op rounding) {
        return Value.of(Conversions.whole(call.block(), call.number("x"), rounding));
    }

    private static Value logarithm(Arguments call, String name, Op op) {
        call.block().fail(Op.AT_MOST.of(real(call, name), 0), DOMAIN);
        return Value.of(op.of(real(call, name)));
    }
}
