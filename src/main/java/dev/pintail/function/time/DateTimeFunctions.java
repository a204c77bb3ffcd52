package dev.pintail.function.time;

import static dev.pintail.function.time.DateParts.DAY;
import static dev.pintail.function.time.DateParts.SECOND;

import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Value.Items;
import dev.pintail.function.Values;
import dev.pintail.function.number.Arithmetic;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Python's {@code datetime} module, without time zones. A timedelta is a count of microseconds. */
public final class DateTimeFunctions {
    private static final String DELTA = "timedelta";
    static final long FIRST = LocalDate.of(1, 1, 1).toEpochDay() * DAY;
    private static final long BEYOND_LAST = LocalDate.of(10_000, 1, 1).toEpochDay() * DAY;
    private static final List<String> PARTS =
            List.of("year", "month", "day", "hour", "minute", "second", "microsecond");
    private static final List<Long> CLOCK_UNITS = List.of(3600 * SECOND, 60 * SECOND, SECOND, 1L);
    private static final List<Integer> CLOCK_LIMITS = List.of(24, 60, 60, 1_000_000);
    private static final List<String> CALENDAR = List.of("year", "week", "weekday");

    public static final List<Builtin> ALL = Stream.concat(
                    Stream.of(
                            new Builtin(
                                    "datetime.date(year, month, day)",
                                    "That day.",
                                    "str(datetime.date(2026, 3, 1))",
                                    "'2026-03-01'",
                                    call -> Value.of(make(call, Exprs.NONE, false))),
                            new Builtin(
                                    "datetime.datetime(year, month, day, hour=0, minute=0, second=0, microsecond=0)",
                                    "That time.",
                                    "str(datetime.datetime(2026, 3, 1, 9))",
                                    "'2026-03-01 09:00:00'",
                                    call -> Value.of(make(call, Exprs.NONE, true))),
                            new Builtin(
                                    "datetime.timedelta(days=0, seconds=0, microseconds=0, milliseconds=0, minutes=0, hours=0, weeks=0)",
                                    "A length of time, to add to a date. It has days and seconds.",
                                    "(datetime.date(2026, 3, 1) - datetime.timedelta(days=1)).day",
                                    "28",
                                    DateTimeFunctions::delta),
                            new Builtin(
                                    "datetime.date.today()",
                                    "Today, in UTC.",
                                    "datetime.date.today().year > 2000",
                                    "True",
                                    call -> Value.of(Exprs.cast(Op.NOW.of(), Type.DATE))),
                            new Builtin(
                                    "datetime.datetime.now()",
                                    "Now, in UTC.",
                                    "datetime.datetime.now().year > 2000",
                                    "True",
                                    call -> Value.of(Op.NOW.of())),
                            new Builtin(
                                            "datetime.date()",
                                            "The day of a time.",
                                            "str(datetime.datetime(2026, 3, 1, 9).date())",
                                            "'2026-03-01'",
                                            call -> Value.of(Exprs.cast(self(call), Type.DATE)))
                                    .asMethod(),
                            new Builtin(
                                    "timedelta.total_seconds()",
                                    "Its length in seconds.",
                                    "datetime.timedelta(minutes=2).total_seconds()",
                                    "120.0",
                                    call -> Arithmetic.binary(
                                            call.block(),
                                            "/",
                                            Value.of(micros(call.value(Arguments.SELF))),
                                            Value.of(SECOND))),
                            new Builtin(
                                    "date.weekday()",
                                    "0 for Monday to 6 for Sunday.",
                                    "datetime.date(2026, 3, 1).weekday()",
                                    "6",
                                    call -> Value.of(Op.SUBTRACT.of(Op.TIME_PART.of("isodow", self(call)), 1))),
                            new Builtin(
                                    "date.isoweekday()",
                                    "1 for Monday to 7 for Sunday.",
                                    "datetime.date(2026, 3, 1).isoweekday()",
                                    "7",
                                    call -> Value.of(Op.TIME_PART.of("isodow", self(call)))),
                            new Builtin(
                                    "date.isocalendar()",
                                    "The ISO year, week and weekday.",
                                    "datetime.date(2027, 1, 3).isocalendar().week",
                                    "53",
                                    call -> Values.unlessNone(
                                            call.block(),
                                            self(call),
                                            () -> new Items(
                                                    "calendar",
                                                    Stream.of("isoyear", "week", "isodow")
                                                            .map(part -> Value.of(Op.TIME_PART.of(part, self(call))))
                                                            .toList()))),
                            new Builtin(
                                    "date.replace(year=self, month=self, day=self, hour=self, minute=self, second=self, microsecond=self)",
                                    "With some parts changed.",
                                    "str(datetime.date(2026, 3, 9).replace(day=1))",
                                    "'2026-03-01'",
                                    call -> Value.of(make(
                                            call, self(call), self(call).type().is(Type.Kind.TIMESTAMP))))),
                    TimeFormats.ALL.stream())
            .toList();

    private DateTimeFunctions() {}

    public static boolean isDay(Expr value) {
        return value.type().is(Type.Kind.DATE) || value.type().is(Type.Kind.TIMESTAMP);
    }

    static Expr self(Arguments call) {
        return Values.scalar(call.value(Arguments.SELF));
    }

    private static Expr micros(Value delta) {
        return ((Value.Wrapped) delta).expr();
    }

    /** An attribute of a date, a time, a timedelta or an ISO calendar, if the value is one and has it. */
    public static Optional<Value> attribute(Block block, Value owner, String name) {
        if (owner instanceof Items calendar && calendar.typeName().equals("calendar") && CALENDAR.contains(name)) {
            return Optional.of(calendar.items().get(CALENDAR.indexOf(name)));
        } else if (owner.typeName().equals(DELTA) && Set.of("days", "seconds").contains(name)) {
            Value micros = Value.of(micros(owner));
            return Optional.of(
                    name.equals("days")
                            ? floor(block, micros, DAY)
                            : floor(block, Arithmetic.binary(block, "%", micros, Value.of(DAY)), SECOND));
        }
        boolean has = PARTS.contains(name)
                && (owner.typeName().equals("datetime")
                        || (owner.typeName().equals("date") && PARTS.indexOf(name) < 3));
        return has ? Optional.of(Value.of(part(Values.scalar(owner), name))) : Optional.empty();
    }

    private static Value floor(Block block, Value micros, long unit) {
        return Arithmetic.binary(block, "//", micros, Value.of(unit));
    }

    static Expr part(Expr time, String name) {
        return name.equals("microsecond")
                ? Op.REMAINDER.of(Op.TIME_PART.of(name, time), SECOND)
                : Op.TIME_PART.of(name, time);
    }

    /** From the arguments, and for those that are not given from the base. */
    private static Expr make(Arguments call, Expr base, boolean withClock) {
        Block block = call.block();
        if (!withClock && PARTS.stream().skip(3).anyMatch(call.values()::containsKey)) {
            throw new UntranslatableException("a time of day in a date");
        }
        List<Expr> parts = PARTS.stream()
                .limit(withClock ? PARTS.size() : 3)
                .map(name -> call.values().containsKey(name) ? call.integer(name) : partOrZero(block, base, name))
                .toList();
        List<Expr> valid = new ArrayList<>(List.of(Op.AT_MOST.of(1, parts.get(0)), Op.AT_MOST.of(parts.get(0), 9999)));
        Expr day = Op.MAKE_DATE.over(parts.subList(0, 3));
        Expr micros = Op.TO_EPOCH.of(day);
        for (int i = 3; i < parts.size(); i++) {
            valid.addAll(List.of(Op.AT_MOST.of(0, parts.get(i)), Op.LESS.of(parts.get(i), CLOCK_LIMITS.get(i - 3))));
            micros = Op.ADD.of(micros, Op.MULTIPLY.of(parts.get(i), CLOCK_UNITS.get(i - 3)));
        }
        Expr result = block.let(Exprs.when(Exprs.and(valid), withClock ? Op.FROM_EPOCH.of(micros) : day));
        Expr given = Exprs.and(
                Arithmetic.present(parts.toArray(Expr[]::new)), Exprs.isNone(base) ? Exprs.TRUE : Exprs.notNull(base));
        block.fail(Exprs.and(Exprs.isNull(result), given), "ValueError: a part of the date is out of range");
        return Exprs.when(given, result);
    }

    private static Expr partOrZero(Block block, Expr base, String name) {
        return Exprs.isNone(base) ? Exprs.expr(0) : block.let(part(base, name));
    }

    private static Value delta(Arguments call) {
        Map<String, Long> units = Map.ofEntries(
                Map.entry("weeks", 7 * DAY),
                Map.entry("days", DAY),
                Map.entry("hours", 3600 * SECOND),
                Map.entry("minutes", 60 * SECOND),
                Map.entry("seconds", SECOND),
                Map.entry("milliseconds", 1000L),
                Map.entry("microseconds", 1L));
        List<String> given =
                call.values().keySet().stream().filter(units::containsKey).toList();
        Expr total = call.block()
                .let(given.stream()
                        .map(name -> Op.MULTIPLY.of(call.integer(name), Objects.requireNonNull(units.get(name))))
                        .reduce(Op.ADD::of)
                        .orElse(Exprs.expr(0)));
        return span(call.block(), total, given.stream().map(call::integer).toArray(Expr[]::new));
    }

    private static Value span(Block block, Expr micros, Expr... operands) {
        Expr named = block.let(micros);
        if (!Arrays.stream(operands)
                .allMatch(operand -> Exprs.constant(operand, Long.class)
                        .filter(known -> Math.abs(known) < 1_000_000)
                        .isPresent())) {
            block.assumeNot(Exprs.and(Exprs.isNull(named), Arithmetic.present(operands)), "so long a timedelta");
        }
        return new Value.Wrapped(DELTA, named);
    }

    static Expr at(Block block, Expr micros) {
        Expr named = block.let(micros);
        Expr outside = block.let(Exprs.or(Op.LESS.of(named, FIRST), Op.AT_MOST.of(BEYOND_LAST, named)));
        block.fail(outside, "OverflowError: date value out of range");
        return Exprs.when(Exprs.not(outside), Op.FROM_EPOCH.of(named));
    }

    /** Arithmetic on dates, times and timedeltas; empty for other operands. */
    public static Optional<Value> binary(Block block, String operator, Value left, Value right) {
        String form = left.typeName() + " " + operator + " " + right.typeName();
        Op op = switch (operator) {
            case "+" -> Op.ADD;
            case "-" -> Op.SUBTRACT;
            default -> Op.MULTIPLY;
        };
        return switch (form) {
            case "timedelta + date", "timedelta + datetime", "int * timedelta" -> binary(block, operator, right, left);
            case "date + timedelta", "date - timedelta" -> {
                Expr days = Values.scalar(floor(block, Value.of(micros(right)), DAY));
                yield Optional.of(Value.of(
                        Exprs.cast(moved(block, op, Values.scalar(left), Op.MULTIPLY.of(days, DAY)), Type.DATE)));
            }
            case "datetime + timedelta", "datetime - timedelta" ->
                Optional.of(Value.of(moved(block, op, Values.scalar(left), micros(right))));
            case "date - date", "datetime - datetime" ->
                Optional.of(new Value.Wrapped(
                        DELTA, op.of(Op.TO_EPOCH.of(Values.scalar(left)), Op.TO_EPOCH.of(Values.scalar(right)))));
            case "timedelta + timedelta", "timedelta - timedelta", "timedelta * int" -> {
                Expr other = right instanceof Value.Wrapped ? micros(right) : Values.scalar(right);
                yield Optional.of(span(block, op.of(micros(left), other), micros(left), other));
            }
            case "timedelta / timedelta", "timedelta // timedelta" ->
                Optional.of(Arithmetic.binary(block, operator, Value.of(micros(left)), Value.of(micros(right))));
            default -> Optional.empty();
        };
    }

    private static Expr moved(Block block, Op op, Expr time, Expr micros) {
        return at(block, Arithmetic.checked(block, op, block.let(Op.TO_EPOCH.of(time)), block.let(micros)));
    }
}
