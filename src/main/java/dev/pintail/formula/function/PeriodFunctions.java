package dev.pintail.formula.function;

import dev.pintail.formula.FormulaNode;
import dev.pintail.formula.value.Coercions;
import dev.pintail.formula.value.FormulaError;
import dev.pintail.formula.value.NumberOperators;
import dev.pintail.formula.value.Serials;
import dev.pintail.function.time.DateParts;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The length of a period, in days, working days, months or years. */
final class PeriodFunctions {
    private static final String SATURDAY_AND_SUNDAY = "0000011";
    private static final String MARCH = "DATE(2026,3,1),DATE(2026,3,31)";

    static final List<FormulaFunction> ALL = List.of(
            FormulaFunction.of(
                    "DAYS(end, start)",
                    "The days from the start to the end.",
                    "DAYS(DATE(2026,3,31),DATE(2026,3,1))",
                    "30",
                    call -> {
                        Expr end = call.date(0);
                        return Serials.between(call.date(1), end);
                    }),
            FormulaFunction.of(
                    "DATEDIF(start, end, unit)",
                    "The whole years (\"Y\"), months (\"M\") or days (\"D\") between two dates. \"YM\", \"YD\" and \"MD\" give what is left over.",
                    "DATEDIF(DATE(1990,6,15),DATE(2026,3,14),\"Y\")",
                    "35",
                    PeriodFunctions::difference),
            FormulaFunction.of(
                    "YEARFRAC(start, end, [basis])",
                    "The period as a fraction of a year. Basis 0 counts 30/360, 1 actual days, 2 actual/360, 3 actual/365 and 4 European 30/360.",
                    "YEARFRAC(DATE(2026,1,1),DATE(2026,7,1))",
                    "0.5",
                    PeriodFunctions::yearFraction),
            FormulaFunction.of(
                    "DAYS360(start, end, [european])",
                    "The days between two dates, if every month has 30.",
                    "DAYS360(DATE(2026,1,1),DATE(2026,3,1))",
                    "60",
                    call -> days360(call, call.date(0), call.date(1), call.constantTruth(2, false), false)),
            FormulaFunction.of(
                    "NETWORKDAYS(start, end, [*holidays])",
                    "The working days, Monday to Friday, with both ends included. Holidays are a list such as {\"2026-12-25\",\"2027-01-01\"}.",
                    "NETWORKDAYS(" + MARCH + ")",
                    "22",
                    call -> calendar(call, SATURDAY_AND_SUNDAY, 2).between(call, call.date(0), call.date(1))),
            FormulaFunction.of(
                    "NETWORKDAYS.INTL(start, end, [weekend], [*holidays])",
                    "The same with another weekend: Excel's number for it, or a text such as \"0000110\" for Friday and Saturday.",
                    "NETWORKDAYS.INTL(" + MARCH + ",11)",
                    "26",
                    call -> calendar(call, weekend(call), 3).between(call, call.date(0), call.date(1))),
            FormulaFunction.of(
                    "WORKDAY(start, days, [*holidays])",
                    "The date so many working days later.",
                    "WORKDAY(DATE(2026,3,13),1)",
                    "2026-03-16",
                    call -> later(call, calendar(call, SATURDAY_AND_SUNDAY, 2))),
            FormulaFunction.of(
                    "WORKDAY.INTL(start, days, [weekend], [*holidays])",
                    "The same with another weekend.",
                    "WORKDAY.INTL(DATE(2026,3,13),1,11)",
                    "2026-03-14",
                    call -> later(call, calendar(call, weekend(call), 3))));

    private PeriodFunctions() {}

    private static Expr later(CallArguments call, WorkingDays calendar) {
        return Serials.checked(call.context(), calendar.after(call, call.date(0), call.whole(1)));
    }

    private static WorkingDays calendar(CallArguments call, String weekend, int index) {
        List<FormulaNode> holidays = call.has(index) ? call.items(index) : List.of();
        return WorkingDays.of(
                weekend,
                holidays.stream()
                        .map(day -> call.compiler()
                                .converted(
                                        day,
                                        value -> Exprs.constant(Coercions.time(call.context(), value), LocalDate.class)
                                                .orElseThrow(() -> call.refusal(
                                                        index,
                                                        "must be typed into the formula, with the year first",
                                                        "Write them as {\"2026-12-25\",\"2027-01-01\"}."))))
                        .toList());
    }

    private static String weekend(CallArguments call) {
        String given = call.has(2) ? call.constantText(2) : "1";
        if (given.matches("[01]{7}") && given.contains("0")) {
            return given;
        } else if (!given.matches("1?[1-7]")) {
            throw call.refusal(
                    2, "must be a number from 1 to 7 or 11 to 17, or seven digits such as \"0000011\"", null);
        }
        // 1 ends on Sunday and 2 on Monday. 11 is Sunday alone.
        int last = (Integer.parseInt(given) % 10 + 5) % 7;
        return IntStream.range(0, 7)
                .mapToObj(day -> day == last || (given.length() == 1 && (day + 1) % 7 == last) ? "1" : "0")
                .collect(Collectors.joining());
    }

    private static Expr difference(CallArguments call) {
        Expr start = call.date(0);
        Expr end = call.date(1);
        call.fail(Op.LESS.of(end, start), FormulaError.NUMBER, "got a start after the end");
        Expr startDay = call.let(DateParts.part(start, "day"));
        Expr unfinished = Exprs.when(Op.LESS.of(DateParts.part(end, "day"), startDay), 1, 0);
        Expr months = call.let(
                Op.SUBTRACT.of(Op.SUBTRACT.of(DateParts.monthNumber(end), DateParts.monthNumber(start)), unfinished));
        UnaryOperator<Expr> daysAfter = count -> Serials.between(
                DateParts.plusDays(
                        DateParts.monthStart(call.let(Op.ADD.of(DateParts.monthNumber(start), count))),
                        Op.SUBTRACT.of(startDay, 1)),
                end);
        return switch (call.constantText(2).toUpperCase(Locale.ROOT)) {
            case "D" -> Serials.between(start, end);
            case "M" -> months;
            case "Y" -> Op.QUOTIENT.of(months, 12);
            case "YM" -> Op.REMAINDER.of(months, 12);
            case "MD" -> daysAfter.apply(months);
            case "YD" -> daysAfter.apply(Op.SUBTRACT.of(months, Op.REMAINDER.of(months, 12)));
            default -> throw call.refusal(2, "must be \"Y\", \"M\", \"D\", \"YM\", \"YD\" or \"MD\"", null);
        };
    }

    private static Expr endsFebruary(Expr date) {
        return Op.EQUAL.of(DateParts.plusDays(date, 1), Op.MAKE_DATE.of(DateParts.part(date, "year"), 3, 1));
    }

    /** @param asYearFraction YEARFRAC differs from DAYS360 at the end of February */
    private static Expr days360(CallArguments call, Expr start, Expr end, boolean european, boolean asYearFraction) {
        Expr startDay = call.let(Op.LEAST.of(DateParts.part(start, "day"), 30));
        Expr endDay = call.let(DateParts.part(end, "day"));
        Expr february = european ? Exprs.FALSE : call.let(endsFebruary(start));
        Expr from = call.let(Exprs.when(february, 30, startDay));
        Expr capped = european ? Exprs.TRUE : Op.EQUAL.of(asYearFraction ? startDay : from, 30);
        Expr to = Exprs.when(
                Exprs.and(Exprs.expr(asYearFraction), february, endsFebruary(end)),
                30,
                Exprs.when(capped, Op.LEAST.of(endDay, 30), endDay));
        return Op.ADD.of(
                Op.MULTIPLY.of(Op.SUBTRACT.of(DateParts.monthNumber(end), DateParts.monthNumber(start)), 30),
                Op.SUBTRACT.of(to, from));
    }

    private static Expr yearFraction(CallArguments call) {
        List<Expr> both = List.of(call.date(0), call.date(1));
        Expr start = call.let(Op.LEAST.over(both));
        Expr end = call.let(Op.GREATEST.over(both));
        long basis = call.constantWhole(2, 0);
        if (basis < 0 || basis > 4) {
            throw call.refusal(2, "must be from 0 to 4", null);
        }
        Expr days = basis % 4 == 0 ? days360(call, start, end, basis == 4, true) : Serials.between(start, end);
        Expr year = basis == 1 ? actualYear(call, start, end) : Exprs.expr(basis == 3 ? 365.0 : 360.0);
        return Op.DIVIDE.of(NumberOperators.real(days), year);
    }

    /** The mean length of the years that the period touches. One of at most a year counts 366 days if it holds a leap day. */
    private static Expr actualYear(CallArguments call, Expr start, Expr end) {
        Expr first = call.let(DateParts.part(start, "year"));
        Expr last = call.let(DateParts.part(end, "year"));
        Expr days = Serials.between(Op.MAKE_DATE.of(first, 1, 1), Op.MAKE_DATE.of(Op.ADD.of(last, 1), 1, 1));
        Expr mean = Op.DIVIDE.of(
                NumberOperators.real(days), NumberOperators.real(Op.ADD.of(Op.SUBTRACT.of(last, first), 1)));
        Expr months = call.let(Op.SUBTRACT.of(DateParts.monthNumber(end), DateParts.monthNumber(start)));
        Expr withinYear = Exprs.or(
                Op.LESS.of(months, 12),
                Exprs.and(
                        Op.EQUAL.of(months, 12),
                        Op.AT_MOST.of(DateParts.part(end, "day"), DateParts.part(start, "day"))));
        Expr leapDay = Exprs.or(
                Op.AT_MOST.of(start, Op.MAKE_DATE.of(first, 2, 29)), Op.AT_MOST.of(Op.MAKE_DATE.of(last, 2, 29), end));
        return Exprs.when(Exprs.and(Op.LESS.of(first, last), withinYear), Exprs.when(leapDay, 366.0, 365.0), mean);
    }
}
