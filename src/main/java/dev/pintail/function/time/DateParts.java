package dev.pintail.function.time;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;

/** Calendar arithmetic on dates and timestamps. An operand may be used more than once, and None gives None. */
public final class DateParts {
    public static final long SECOND = 1_000_000;
    public static final long DAY = 86_400 * SECOND;
    private static final int MONTHS = 12;

    private static final List<String> MONTH_NAMES = List.of(
            "january",
            "february",
            "march",
            "april",
            "may",
            "june",
            "july",
            "august",
            "september",
            "october",
            "november",
            "december");

    private DateParts() {}

    /** @param name year, quarter, month, day, hour, minute, second, doy, or for ISO weeks isoyear, week and isodow */
    public static Expr part(Expr time, String name) {
        return Op.TIME_PART.of(name, time);
    }

    /** The days from the start of 1970 to its day. */
    public static Expr dayNumber(Expr time) {
        return Op.QUOTIENT.of(Op.TO_EPOCH.of(Exprs.cast(time, Type.DATE)), DAY);
    }

    public static Expr ofDayNumber(Expr days) {
        return Exprs.cast(Op.FROM_EPOCH.of(Op.MULTIPLY.of(days, DAY)), Type.DATE);
    }

    /** A date, also from a timestamp. */
    public static Expr plusDays(Expr time, Object days) {
        return ofDayNumber(Op.ADD.of(dayNumber(time), days));
    }

    /** The months from January of the year 0 to its month. */
    public static Expr monthNumber(Expr time) {
        return Op.ADD.of(Op.MULTIPLY.of(part(time, "year"), MONTHS), Op.SUBTRACT.of(part(time, "month"), 1));
    }

    /** The first day of the month with this {@link #monthNumber}. */
    public static Expr monthStart(Expr month) {
        return Op.MAKE_DATE.of(Op.QUOTIENT.of(month, MONTHS), Op.ADD.of(Op.REMAINDER.of(month, MONTHS), 1), 1);
    }

    /** The last day of the month with this {@link #monthNumber}. */
    public static Expr monthEnd(Expr month) {
        return plusDays(monthStart(Op.ADD.of(month, 1)), -1);
    }

    /** The Monday of its week. */
    public static Expr weekStart(Expr time) {
        return plusDays(time, Op.SUBTRACT.of(1, part(time, "isodow")));
    }

    /** The number of the month whose English name starts with these small letters, of which there must be three. */
    public static Expr monthOfName(Expr word) {
        Expr starts = Exprs.texts(
                MONTH_NAMES.stream().map(name -> name.substring(0, 3)).toList());
        Expr fits = Op.CONTAINS.of(" " + String.join(" ", MONTH_NAMES), Exprs.concat(" ", word));
        return Exprs.when(fits, Op.LIST_POSITION.of(starts, Op.SLICE.of(word, 1, 3)));
    }
}
