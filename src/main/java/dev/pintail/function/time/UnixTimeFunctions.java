package dev.pintail.function.time;

import static dev.pintail.function.time.DateParts.DAY;
import static dev.pintail.function.time.DateParts.SECOND;

import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.Conversions;
import dev.pintail.function.Value;
import dev.pintail.function.number.Arithmetic;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;

/** Times to and from seconds since 1970. The local zone is UTC, as it is in the interpreter. */
public final class UnixTimeFunctions {
    public static final List<Builtin> ALL = List.of(
            new Builtin(
                    "datetime.datetime.utcfromtimestamp(timestamp, /)",
                    "The time so many seconds after 1970 began.",
                    "datetime.datetime.utcfromtimestamp(86400).day",
                    "2",
                    call -> Value.of(DateTimeFunctions.at(call.block(), micros(call)))),
            new Builtin(
                    "datetime.datetime.fromtimestamp(timestamp)",
                    "The same, since the local zone is UTC.",
                    "str(datetime.datetime.fromtimestamp(90.5))",
                    "'1970-01-01 00:01:30.500000'",
                    call -> Value.of(DateTimeFunctions.at(call.block(), local(call.block(), micros(call))))),
            new Builtin(
                    "datetime.date.fromtimestamp(timestamp, /)",
                    "The day of that time.",
                    "str(datetime.date.fromtimestamp(86400))",
                    "'1970-01-02'",
                    call -> Value.of(
                            Exprs.cast(DateTimeFunctions.at(call.block(), wholeSeconds(call, Op.FLOOR)), Type.DATE))),
            new Builtin(
                            "datetime.timestamp()",
                            "The seconds since 1970 began, for a time in UTC.",
                            "datetime.datetime(1970, 1, 2).timestamp()",
                            "86400.0",
                            UnixTimeFunctions::seconds)
                    .asMethod());

    private UnixTimeFunctions() {}

    /** In microseconds. */
    private static Expr wholeSeconds(Arguments call, Op rounding) {
        Expr seconds = Conversions.whole(call.block(), call.number("timestamp"), rounding);
        return Arithmetic.checked(call.block(), Op.MULTIPLY, seconds, Exprs.expr(SECOND));
    }

    /** Python scales and rounds a float's fraction alone. */
    private static Expr micros(Arguments call) {
        Expr given = call.number("timestamp");
        Expr whole = wholeSeconds(call, Op.TRUNCATE);
        if (!given.type().is(Type.Kind.FLOAT)) {
            return whole;
        }
        Expr fraction = Op.MULTIPLY.of(Op.SUBTRACT.of(given, Op.TRUNCATE.of(given)), (double) SECOND);
        return Arithmetic.checked(
                call.block(), Op.ADD, whole, call.block().let(Exprs.cast(Op.ROUND_EVEN.of(fraction), Type.INTEGER)));
    }

    /** Python adds the fraction to the whole seconds, which rounds twice. */
    private static Value seconds(Arguments call) {
        Expr time = DateTimeFunctions.self(call);
        Expr fraction = call.block().let(DateTimeFunctions.part(time, "microsecond"));
        Expr whole = Op.QUOTIENT.of(Op.SUBTRACT.of(local(call.block(), Op.TO_EPOCH.of(time)), fraction), SECOND);
        return Value.of(Op.ADD.of(
                Exprs.cast(whole, Type.FLOAT), Op.DIVIDE.of(Exprs.cast(fraction, Type.FLOAT), (double) SECOND)));
    }

    /** Python looks a day back for a change of the clocks, and so refuses the first day of the year 1. */
    private static Expr local(Block block, Expr micros) {
        Expr named = block.let(micros);
        block.fail(
                Op.BETWEEN.of(named, DateTimeFunctions.FIRST, DateTimeFunctions.FIRST + DAY - 1),
                "ValueError: year 0 is out of range");
        return named;
    }
}
