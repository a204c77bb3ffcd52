package dev.pintail.step.reshape;

import dev.pintail.diagnostic.Wording;
import dev.pintail.function.time.DateParts;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.AggregateCall.Frame;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.value.TypedColumns;
import java.util.List;
import java.util.stream.Stream;

public final class FillCalendar {
    /** A longer gap comes from a mistyped year, or from one such as 9999 that stands for never. */
    private static final int MOST_YEARS = 50;

    private enum Period {
        DAY(366),
        WEEK(53),
        MONTH(12);

        final long inYear;

        Period(long inYear) {
            this.inYear = inYear;
        }

        Expr number(Expr day) {
            return switch (this) {
                case DAY -> DateParts.dayNumber(day);
                // A Monday's number leaves the same remainder, and so the division is exact also before 1970.
                case WEEK -> Op.QUOTIENT.of(Op.ADD.of(DateParts.dayNumber(DateParts.weekStart(day)), 3), 7);
                case MONTH -> DateParts.monthNumber(day);
            };
        }

        Expr start(Expr number) {
            return switch (this) {
                case DAY -> DateParts.ofDayNumber(number);
                case WEEK -> DateParts.ofDayNumber(Op.SUBTRACT.of(Op.MULTIPLY.of(number, 7), 3));
                case MONTH -> DateParts.monthStart(number);
            };
        }
    }

    private static final Option<Field> FIELD =
            Option.of("field", "Date column", OptionType.COLUMN, "The dates that have gaps.");
    private static final Option<String> EVERY = Option.of(
                    "every",
                    "A row for every",
                    ChoiceType.of(Period.values()),
                    "An added week has the date of its Monday, and an added month that of its first day.")
            .orElse("day")
            .shownFirst();
    private static final Option<List<Field>> KEYS = Option.of(
                    "keys", "Within each", OptionType.COLUMNS, "Each key gets its own dates. The added rows repeat it.")
            .orElse(List.of())
            .shownFirst();
    private static final Option<List<Field>> ZEROS = Option.of(
                    "zeros", "Fill with 0", OptionType.COLUMNS, "These are 0 in an added row, and all others None.")
            .orElse(List.of())
            .shownFirst();
    private static final Option<Boolean> WHOLE_RANGE = Option.flag(
            "whole_range",
            "Same range for all keys",
            "Goes from the table's first date to its last. Otherwise each key goes from its own first to its own last.");

    public static final StepType TYPE = StepType.named(
                    "calendar", "Add missing dates", StepCategory.ROWS, "mdi2c-calendar-plus")
            .help("Adds a row for each day, week or month that a key lacks, and sorts the rows by key and date.")
            .caption("Add missing {every}s to {field}")
            .aliases(
                    "date table",
                    "date spine",
                    "fill gaps",
                    "missing days",
                    "missing months",
                    "time series",
                    "resample")
            .options(FIELD, EVERY, KEYS, ZEROS, WHOLE_RANGE)
            .example("""
                    {"field": "Day", "keys": ["Shop"], "zeros": ["Sales"]}""", """
                    Shop, Day, Sales
                    "North", "2026-02-27", 5
                    "North", "2026-03-01", 7
                    """, """
                    Shop, Day, Sales
                    "North", "2026-02-27", 5
                    "North", "2026-02-28", 0
                    "North", "2026-03-01", 7
                    """)
            .lower(FillCalendar::lower);

    private FillCalendar() {}

    /** Each row becomes itself and the periods up to the next row of its key, which needs no join. */
    private static Table lower(LoweringContext step) {
        Field field = step.get(FIELD);
        List<Field> keys = step.get(KEYS);
        if (keys.contains(field)) {
            throw step.refuse(
                    KEYS, "The date column cannot be a key too.", "Remove " + Wording.quote(field.name()) + " here.");
        }
        Period period = step.options().get(EVERY, Period.class);
        RowBuilder dating = step.row();
        Column day = dating.cell("day", TypedColumns.day(step, FIELD, field, dating));
        Column own = dating.cell("period", period.number(day));
        Table dated = dating.finish().sortBy(List.of(SortKey.ascending(day)));

        List<SortKey> order = dated.order().keys();
        AggregateCall previous =
                AggregateCall.of("previous", AggregateFunction.FIRST, own).over(new Frame(-1, -1), order);
        AggregateCall next =
                AggregateCall.of("next", AggregateFunction.FIRST, own).over(new Frame(1, 1), order);
        AggregateCall first = AggregateCall.of("first", AggregateFunction.MIN, own);
        AggregateCall last = AggregateCall.of("last", AggregateFunction.MAX, own);
        RowBuilder gaps = step.row(dated.window(CellCoercion.columns(keys), List.of(previous, next))
                .window(List.of(), List.of(first, last)));
        boolean whole = step.get(WHOLE_RANGE);
        Expr from = gaps.block().let(whole ? Exprs.when(Exprs.isNull(previous.column()), first.column(), own) : own);
        Expr end = whole ? Exprs.coalesce(next.column(), Op.ADD.of(last.column(), 1)) : next.column();
        Expr to = gaps.block().let(Op.GREATEST.of(end, Op.ADD.of(own, 1)));
        Expr fits = gaps.block().let(Op.AT_MOST.of(Op.SUBTRACT.of(to, from), MOST_YEARS * period.inYear));
        gaps.block()
                .raise(
                        Block.Concern.STOP,
                        Exprs.and(Exprs.notNull(own), Exprs.not(fits)),
                        CellCoercion.about(
                                field,
                                day,
                                "is beside a gap of over " + MOST_YEARS
                                        + " years. Mend or remove the date that is out of place"));
        Column periods = gaps.cell(
                "periods", Exprs.when(Exprs.and(Exprs.notNull(own), fits), Op.RANGE.of(from, to), Op.LIST.of(own)));

        Definition each = Definition.itemsOf("period", periods);
        List<SortKey> sorting = Stream.concat(CellCoercion.columns(keys).stream(), Stream.of(each.column()))
                .map(SortKey::ascending)
                .toList();
        RowBuilder row = step.row(gaps.finish().unnest(List.of(each), Column.root("place", Type.INTEGER)));
        Expr given = row.block().let("given", Op.SAME.of(each.column(), own));
        for (Field other : step.input().schema().without(keys).fields()) {
            if (other.equals(field)) {
                row.set(field.name(), Exprs.when(given, day, period.start(each.column())));
            } else {
                row.set(other.name(), Exprs.when(given, other.column(), filler(step, other)));
            }
        }
        return row.finish().sortBy(sorting);
    }

    private static Expr filler(LoweringContext step, Field field) {
        return step.get(ZEROS).contains(field)
                ? Exprs.cast(
                        Exprs.expr(0), TypedColumns.number(step, ZEROS, field).type())
                : Exprs.NONE;
    }
}
