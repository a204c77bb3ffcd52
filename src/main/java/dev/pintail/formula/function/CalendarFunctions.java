package dev.pintail.formula.function;

import dev.pintail.formula.value.Coercions;
import dev.pintail.formula.value.FormulaError;
import dev.pintail.formula.value.NumberOperators;
import dev.pintail.formula.value.Scalar;
import dev.pintail.formula.value.Serials;
import dev.pintail.function.time.DateParts;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Making dates and times, and taking them apart. */
final class CalendarFunctions {
    private static final int FIRST_YEAR = 1900;
    private static final int LAST_YEAR = 9999;
    private static final long SECONDS_A_DAY = 86_400;

    static final List<FormulaFunction> ALL = List.of(
            FormulaFunction.of(
                    "DATE(year, month, day)",
                    "A date. Months and days that are too many carry over.",
                    "DATE(2026,14,1)",
                    "2027-02-01",
                    CalendarFunctions::date),
            part("YEAR", "The year.", "2026"),
            part("MONTH", "The month, from 1 to 12.", "3"),
            part("DAY", "The day of the month.", "14"),
            FormulaFunction.of(
                    "EDATE(date, months)",
                    "The same day so many months later, or that month's last day.",
                    "EDATE(DATE(2026,1,31),1)",
                    "2026-02-28",
                    call -> {
                        Expr date = call.date(0);
                        Expr month = laterMonth(call, date);
                        return Serials.checked(
                                call.context(),
                                Op.LEAST.of(
                                        DateParts.plusDays(
                                                DateParts.monthStart(month),
                                                Op.SUBTRACT.of(DateParts.part(date, "day"), 1)),
                                        DateParts.monthEnd(month)));
                    }),
            FormulaFunction.of(
                    "EOMONTH(date, months)",
                    "The last day of the month, so many months later.",
                    "EOMONTH(DATE(2026,3,14),0)",
                    "2026-03-31",
                    call -> Serials.checked(call.context(), DateParts.monthEnd(laterMonth(call, call.date(0))))),
            FormulaFunction.of(
                    "WEEKDAY(date, [type])",
                    "The day of the week. Sunday is 1; with type 2, Monday is.",
                    "WEEKDAY(DATE(2026,3,14),2)",
                    "6",
                    call -> {
                        Expr date = call.date(0);
                        long type = call.constantWhole(1, 1);
                        return type == 3 ? daysSince(date, 1) : Op.ADD.of(daysSince(date, firstWeekday(call, type)), 1);
                    }),
            FormulaFunction.of(
                    "WEEKNUM(date, [type])",
                    "The week of the year, where 1 January is in week 1. Weeks start on Sunday; with type 2, on Monday.",
                    "WEEKNUM(DATE(2026,3,14))",
                    "11",
                    call -> {
                        Expr date = call.date(0);
                        long type = call.constantWhole(1, 1);
                        return type == 21
                                ? DateParts.part(date, "week")
                                : Op.QUOTIENT.of(
                                        Op.ADD.of(
                                                Op.SUBTRACT.of(
                                                        DateParts.part(date, "doy"),
                                                        daysSince(date, firstWeekday(call, type))),
                                                12),
                                        7);
                    }),
            FormulaFunction.of(
                    "ISOWEEKNUM(date)",
                    "The week of the year by ISO 8601, as Europe counts it.",
                    "ISOWEEKNUM(DATE(2027,1,1))",
                    "53",
                    call -> DateParts.part(call.date(0), "week")),
            FormulaFunction.of(
                    "TODAY()",
                    "The day of the run, in the computer's time zone.",
                    "TODAY()>DATE(2026,1,1)",
                    "TRUE",
                    call -> Exprs.cast(Serials.now(), Type.DATE)),
            FormulaFunction.of(
                    "NOW()",
                    "The time of the run, in the computer's time zone.",
                    "NOW()>=TODAY()",
                    "TRUE",
                    call -> Serials.now()),
            FormulaFunction.of(
                    "TIME(hour, minute, second)",
                    "A time of day as a fraction of a day, to add to a date.",
                    "TIME(18,0,0)",
                    "0.75",
                    call -> {
                        Expr minutes = Op.ADD.of(Op.MULTIPLY.of(call.whole(0), 60), call.whole(1));
                        Expr seconds = call.let(Op.ADD.of(Op.MULTIPLY.of(minutes, 60), call.whole(2)));
                        call.fail(
                                Exprs.not(Exprs.isTrue(Op.AT_MOST.of(0, seconds))),
                                FormulaError.NUMBER,
                                "got a negative time");
                        return Op.DIVIDE.of(
                                NumberOperators.real(Op.REMAINDER.of(seconds, SECONDS_A_DAY)), (double) SECONDS_A_DAY);
                    }),
            timePart("HOUR", "The hour, from 0 to 23.", "14"),
            timePart("MINUTE", "The minute.", "30"),
            timePart("SECOND", "The second.", "5"),
            FormulaFunction.of(
                    "DATEVALUE(text)",
                    "The date that a text spells. One such as 3/4/2026, which reads two ways, stops the run.",
                    "DATEVALUE(\"14 Mar 2026\")",
                    "2026-03-14",
                    call -> {
                        Expr date = call.let(Exprs.cast(parsed(call), Type.DATE));
                        call.fail(
                                date instanceof Expr.Literal
                                        ? Exprs.FALSE
                                        : Op.EQUAL.of(date, LocalDate.of(1899, 12, 31)),
                                FormulaError.VALUE,
                                "got a time without a date");
                        return date;
                    }),
            FormulaFunction.of(
                    "TIMEVALUE(text)",
                    "The time of day that a text spells, as a fraction of a day.",
                    "TIMEVALUE(\"6:00 PM\")",
                    "0.75",
                    call -> {
                        Expr time = call.let(Exprs.cast(parsed(call), Type.TIMESTAMP));
                        return Serials.between(Exprs.cast(time, Type.DATE), time);
                    }));

    private CalendarFunctions() {}

    private static FormulaFunction part(String name, String help, String result) {
        return FormulaFunction.of(
                name + "(date)",
                help,
                name + "(DATE(2026,3,14))",
                result,
                call -> DateParts.part(call.time(0), name.toLowerCase(Locale.ROOT)));
    }

    private static FormulaFunction timePart(String name, String help, String result) {
        return FormulaFunction.of(name + "(time)", help, name + "(TIME(14,30,5))", result, call -> {
            // A column of times such as 14:30 stays text, since no column type holds them.
            Expr time = call.context()
                    .map(
                            call.value(0),
                            scalar -> Coercions.time(
                                    call.context(), new Scalar(scalar.expr(), scalar.mayBeBlank(), null)));
            return DateParts.part(Serials.toSecond(time), name.toLowerCase(Locale.ROOT));
        });
    }

    private static Expr parsed(CallArguments call) {
        return call.context().map(call.value(0), scalar -> {
            call.fail(
                    scalar.is(Scalar.Kind.NUMBER) ? Exprs.not(scalar.isBlank()) : Exprs.FALSE,
                    FormulaError.VALUE,
                    "takes text, and got a number");
            return Coercions.time(call.context(), new Scalar(scalar.expr(), scalar.mayBeBlank(), null));
        });
    }

    private static Expr date(CallArguments call) {
        Expr given = call.whole(0);
        Expr month = call.whole(1);
        Expr day = call.whole(2);
        List<Long> known = Stream.of(given, month, day)
                .flatMap(each -> Exprs.constant(each, Long.class).stream())
                .filter(each -> Math.abs(each) < LAST_YEAR - 1000)
                .toList();
        if (known.size() == 3 && known.get(0) >= FIRST_YEAR) {
            return Exprs.expr(LocalDate.of(known.get(0).intValue(), 1, 1)
                    .plusMonths(known.get(1) - 1)
                    .plusDays(known.get(2) - 1));
        }
        call.fail(Exprs.not(Op.BETWEEN.of(given, 0, LAST_YEAR)), FormulaError.NUMBER, "got a year beyond 0 to 9999");
        Expr year = Exprs.when(Op.LESS.of(given, FIRST_YEAR), Op.ADD.of(given, FIRST_YEAR), given);
        Expr months = call.let(Op.ADD.of(Op.MULTIPLY.of(year, 12), Op.SUBTRACT.of(month, 1)));
        Expr date = Serials.checked(
                call.context(), DateParts.plusDays(DateParts.monthStart(months), Op.SUBTRACT.of(day, 1)));
        call.fail(Op.LESS.of(date, LocalDate.of(FIRST_YEAR, 1, 1)), FormulaError.NUMBER, "would be before 1900");
        return date;
    }

    private static Expr laterMonth(CallArguments call, Expr date) {
        return call.let(Op.ADD.of(DateParts.monthNumber(date), call.whole(1)));
    }

    /** Monday is 1. */
    private static long firstWeekday(CallArguments call, long type) {
        if (type == 1 || type == 2) {
            return type == 1 ? 7 : 1;
        } else if (type < 11 || type > 17) {
            throw call.refusal(1, "is not one of Excel's", "Use 1 for weeks from Sunday, or 2 for weeks from Monday.");
        }
        return type - 10;
    }

    private static Expr daysSince(Expr date, long weekday) {
        return Op.REMAINDER.of(Op.ADD.of(DateParts.part(date, "isodow"), 7 - weekday), 7);
    }
}
