package dev.pintail.formula.value;

import dev.pintail.function.time.DateParts;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/** Excel's serial numbers of dates: 1 is the first day of 1900, and a time of day is the fraction. */
public final class Serials {
    /** The serial number of 1 January 1970. */
    private static final long EPOCH = 25_569;

    /** Excel counts a 29 February 1900, so the serial numbers before this one are a day off. */
    private static final long MARCH_1900 = 61;

    private static final long BEYOND_9999 = 2_958_466;
    private static final double MILLISECONDS = 86_400_000;
    private static final String OUT_OF_RANGE = "there is no such date";

    private Serials() {}

    /** An integer for a date, and a float for a timestamp. */
    public static Expr of(FormulaContext context, Expr time) {
        Expr serial = context.let(
                time.type().is(Type.Kind.DATE)
                        ? Op.ADD.of(DateParts.dayNumber(time), EPOCH)
                        : days(Op.ADD.of(Op.TO_EPOCH.of(time), EPOCH * DateParts.DAY)));
        return Exprs.when(Op.LESS.of(serial, MARCH_1900), Op.SUBTRACT.of(serial, 1), serial);
    }

    /** A date for an integer, and a timestamp for any other named number. */
    public static Expr toTime(FormulaContext context, Expr serial) {
        Optional<Long> known = Exprs.constant(serial, Long.class).filter(day -> day >= MARCH_1900 && day < BEYOND_9999);
        if (known.isPresent()) {
            return Exprs.expr(LocalDate.ofEpochDay(known.get() - EPOCH));
        }
        context.fail(
                Exprs.or(Op.LESS.of(serial, 0), Op.AT_MOST.of(BEYOND_9999, serial)), FormulaError.NUMBER, OUT_OF_RANGE);
        Expr zero = Exprs.when(
                Op.LESS.of(serial, MARCH_1900), LocalDate.ofEpochDay(1 - EPOCH), LocalDate.ofEpochDay(-EPOCH));
        return serial.type().is(Type.Kind.INTEGER) ? DateParts.plusDays(zero, serial) : plusFraction(zero, serial);
    }

    /** A date stays a date if the days are whole. */
    static Expr plus(FormulaContext context, Expr time, Expr days) {
        boolean whole = time.type().is(Type.Kind.DATE) && NumberOperators.isAlwaysWhole(context, days);
        return checked(
                context, whole ? DateParts.plusDays(time, Exprs.cast(days, Type.INTEGER)) : plusFraction(time, days));
    }

    /** To the millisecond, which is all that a serial number holds. */
    private static Expr plusFraction(Expr time, Expr days) {
        Expr milliseconds =
                Exprs.cast(Op.ROUND_EVEN.of(Op.MULTIPLY.of(Exprs.cast(days, Type.FLOAT), MILLISECONDS)), Type.INTEGER);
        return Op.FROM_EPOCH.of(Op.ADD.of(Op.TO_EPOCH.of(time), Op.MULTIPLY.of(milliseconds, 1000)));
    }

    /** The days from one to the other. */
    public static Expr between(Expr from, Expr to) {
        return from.type().is(Type.Kind.DATE) && to.type().is(Type.Kind.DATE)
                ? Op.SUBTRACT.of(DateParts.dayNumber(to), DateParts.dayNumber(from))
                : days(Op.SUBTRACT.of(Op.TO_EPOCH.of(to), Op.TO_EPOCH.of(from)));
    }

    private static Expr days(Expr microseconds) {
        return Op.DIVIDE.of(Exprs.cast(microseconds, Type.FLOAT), (double) DateParts.DAY);
    }

    /** Names a date that has been calculated, and fails the rows in which it is beyond the years 1 to 9999. */
    public static Expr checked(FormulaContext context, Expr time) {
        Expr named = context.let(time);
        Expr inRange = Exprs.and(
                Op.AT_MOST.of(LocalDate.of(1, 1, 1), named),
                Op.AT_MOST.of(Exprs.cast(named, Type.DATE), LocalDate.of(9999, 12, 31)));
        context.fail(Exprs.not(Exprs.isTrue(inRange)), FormulaError.NUMBER, OUT_OF_RANGE);
        return named;
    }

    /** To the nearest second, as Excel shows a time. */
    public static Expr toSecond(Expr time) {
        if (time.type().is(Type.Kind.DATE)) {
            return Exprs.cast(time, Type.TIMESTAMP);
        }
        // From the year 1, so that the division rounds down.
        long start = LocalDate.of(1, 1, 1).toEpochDay() * DateParts.DAY;
        Expr seconds = Op.QUOTIENT.of(Op.ADD.of(Op.TO_EPOCH.of(time), DateParts.SECOND / 2 - start), DateParts.SECOND);
        return Op.FROM_EPOCH.of(Op.ADD.of(Op.MULTIPLY.of(seconds, DateParts.SECOND), start));
    }

    /** On the clocks of this computer's time zone. */
    public static Expr now() {
        ZoneId zone = ZoneId.systemDefault().normalized();
        return zone instanceof ZoneOffset offset
                ? Op.FROM_EPOCH.of(Op.ADD.of(Op.TO_EPOCH.of(Op.NOW.of()), offset.getTotalSeconds() * DateParts.SECOND))
                : Op.UTC_TO_ZONE.of(Op.NOW.of(), zone.getId());
    }
}
