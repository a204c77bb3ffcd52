package dev.pintail.formula.function;

import dev.pintail.function.time.DateParts;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A calendar of working days. It numbers them, so that counting them is a subtraction and moving by them an addition.
 *
 * @param weekdays those that are worked, where Monday is 0
 * @param holidays the days, from a Monday in the year 1, that would otherwise be worked; ascending
 */
record WorkingDays(List<Integer> weekdays, List<Long> holidays) {
    private static final long FIRST_MONDAY = LocalDate.of(1, 1, 1).toEpochDay();

    /** @param weekend seven digits from Monday on, with 1 for a day off */
    static WorkingDays of(String weekend, List<LocalDate> holidays) {
        List<Integer> weekdays = IntStream.range(0, 7)
                .filter(day -> weekend.charAt(day) == '0')
                .boxed()
                .toList();
        return new WorkingDays(
                weekdays,
                holidays.stream()
                        .map(day -> day.toEpochDay() - FIRST_MONDAY)
                        .filter(day -> weekdays.contains((int) (day % 7)))
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** With both ends included, and negative if the end is before the start. */
    Expr between(CallArguments call, Expr start, Expr end) {
        Expr from = day(call, start);
        Expr to = day(call, end);
        Expr count = Op.SUBTRACT.of(
                before(call, Op.ADD.of(Op.GREATEST.of(from, to), 1)), before(call, Op.LEAST.of(from, to)));
        return Op.MULTIPLY.of(count, Exprs.when(Op.LESS.of(to, from), -1, 1));
    }

    Expr after(CallArguments call, Expr start, Expr count) {
        Expr from = day(call, start);
        Expr forward = call.let(Exprs.when(Op.LESS.of(0, count), 1, 0));
        // How many working days there are before the wanted one, and then how many with the holidays.
        Expr earlier = call.let(Op.SUBTRACT.of(Op.ADD.of(before(call, Op.ADD.of(from, forward)), count), forward));
        List<Long> ranks = IntStream.range(0, holidays.size())
                .mapToObj(
                        i -> holidays.get(i) / 7 * weekdays.size() + weekdays.indexOf((int) (holidays.get(i) % 7)) - i)
                .toList();
        Expr rank = call.let(Op.ADD.of(earlier, countBelow(ranks, Op.ADD.of(earlier, 1))));
        Expr weekday = Op.ITEM.of(list(weekdays), Op.ADD.of(Op.REMAINDER.of(rank, weekdays.size()), 1));
        Expr day = Op.ADD.of(Op.MULTIPLY.of(Op.QUOTIENT.of(rank, weekdays.size()), 7), weekday);
        return Exprs.when(Op.EQUAL.of(count, 0), start, DateParts.ofDayNumber(Op.ADD.of(day, FIRST_MONDAY)));
    }

    private static Expr day(CallArguments call, Expr date) {
        return call.let(Op.SUBTRACT.of(DateParts.dayNumber(date), FIRST_MONDAY));
    }

    /** The working days before a day. */
    private Expr before(CallArguments call, Expr unnamed) {
        Expr day = call.let(unnamed);
        List<Long> inWeek = IntStream.range(0, 7)
                .mapToObj(weekday ->
                        weekdays.stream().filter(each -> each < weekday).count())
                .toList();
        Expr inWholeWeeks = Op.MULTIPLY.of(Op.QUOTIENT.of(day, 7), weekdays.size());
        return Op.SUBTRACT.of(
                Op.ADD.of(inWholeWeeks, Op.ITEM.of(list(inWeek), Op.ADD.of(Op.REMAINDER.of(day, 7), 1))),
                countBelow(holidays, day));
    }

    private static Expr countBelow(List<Long> ascending, Expr bound) {
        return Exprs.cases(
                IntStream.range(0, ascending.size())
                        .mapToObj(i -> new Expr.When(Op.AT_MOST.of(bound, ascending.get(i)), Exprs.expr(i)))
                        .toList(),
                Exprs.expr(ascending.size()));
    }

    private static Expr list(List<? extends Number> numbers) {
        return Op.LIST.of(numbers.toArray());
    }
}
