package dev.pintail.function.time;

import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.Value;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Python's {@code calendar}. */
public final class CalendarModule {
    public static final List<Builtin> ALL = List.of(
            new Builtin(
                    "calendar.monthrange(year, month)",
                    "The weekday of a month's first day, with 0 for Monday, and its number of days.",
                    "calendar.monthrange(2028, 2)[1]",
                    "29",
                    CalendarModule::monthRange),
            new Builtin(
                    "calendar.isleap(year)",
                    "Whether the year has a 29 February.",
                    "calendar.isleap(2028)",
                    "True",
                    call -> {
                        Expr year = call.block().let(call.integer("year"));
                        return Value.of(Exprs.and(
                                divides(4, year), Exprs.or(Exprs.not(divides(100, year)), divides(400, year))));
                    }));

    private static final String MONTHS =
            ",January,February,March,April,May,June,July,August,September,October,November,December";
    private static final String DAYS = "Monday,Tuesday,Wednesday,Thursday,Friday,Saturday,Sunday";

    private CalendarModule() {}

    /** The lists of names, such as {@code calendar.month_name}. */
    public static Optional<Value> constant(String name) {
        if (!name.startsWith("calendar.") || !name.matches("calendar\\.(month|day)_(name|abbr)")) {
            return Optional.empty();
        }
        Stream<String> names = Stream.of((name.contains("month") ? MONTHS : DAYS).split(","));
        return Optional.of(new Value.Items(
                "list",
                names.map(each -> Value.of(name.endsWith("abbr") && !each.isEmpty() ? each.substring(0, 3) : each))
                        .toList()));
    }

    private static Expr divides(int divisor, Expr year) {
        return Op.EQUAL.of(Op.REMAINDER.of(year, divisor), 0);
    }

    private static Value monthRange(Arguments call) {
        Block block = call.block();
        Expr year = block.let(call.integer("year"));
        Expr month = block.let(call.integer("month"));
        block.assumeNot(
                Exprs.not(Exprs.and(Op.BETWEEN.of(year, 1, 9999), Op.BETWEEN.of(month, 1, 12))),
                "a month that no calendar has");
        Expr weekday = Op.SUBTRACT.of(Op.TIME_PART.of("isodow", Op.MAKE_DATE.of(year, month, 1)), 1);
        Expr last = Exprs.coalesce(IntStream.of(31, 30, 29, 28)
                .mapToObj(day -> Op.MAKE_DATE.of(year, month, day))
                .toArray());
        return new Value.Items("tuple", List.of(Value.of(weekday), Value.of(Op.TIME_PART.of("day", last))));
    }
}
