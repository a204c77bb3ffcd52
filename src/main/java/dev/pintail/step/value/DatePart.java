package dev.pintail.step.value;

import dev.pintail.diagnostic.Wording;
import dev.pintail.function.time.DateParts;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.math.BigDecimal;

public final class DatePart {
    private static final int MONTHS = 12;

    private enum Part {
        YEAR,
        QUARTER,
        MONTH,
        WEEK,
        WEEKDAY,
        DAY,
        YEAR_QUARTER,
        YEAR_MONTH,
        YEAR_WEEK,
        MONTH_NAME,
        WEEKDAY_NAME,
        DATE,
        WEEK_START,
        MONTH_START,
        MONTH_END,
        QUARTER_START,
        QUARTER_END
    }

    private static final Option<Field> SOURCE =
            Option.of("source", "Column", OptionType.COLUMN, "Dates or timestamps.");
    private static final Option<String> PART = Option.of(
            "part",
            "Part",
            ChoiceType.of(Part.values()),
            "Weeks are ISO weeks, and Monday is 1. The first days of January can be in the last week of the year before, so group by year_week, and not by year and week.");
    private static final Option<String> FIELD = Option.optional(
                    "field", "New column", OptionType.NAME, "Without it, the dates are replaced in place.")
            .shownFirst();
    private static final Option<BigDecimal> FISCAL_START = Option.optional(
                    "fiscal_start",
                    "Fiscal year starts in month",
                    new NumberOption(1, MONTHS, true),
                    "Years, quarters and month numbers count from this month.")
            .onlyWith(PART, "year", "quarter", "month", "year_quarter", "quarter_start", "quarter_end");
    private static final Option<String> FISCAL_NAME = Option.of(
                    "fiscal_name",
                    "Fiscal year is named for its",
                    ChoiceType.of("end", "start"),
                    "With end, the year from April 2026 to March 2027 is 2027.")
            .orElse("end")
            .onlyWith(PART, "year", "year_quarter");

    public static final StepType TYPE = StepType.named(
                    "datepart", "Date part", StepCategory.FIELDS, "mdi2c-calendar-range")
            .help("Adds a date's year, quarter, month or week, or the day on which one starts or ends.")
            .caption("{part} of {source}")
            .aliases(
                    "year",
                    "quarter",
                    "month",
                    "week",
                    "weeknum",
                    "weekday",
                    "day of week",
                    "month name",
                    "eomonth",
                    "end of month",
                    "start of month",
                    "fiscal year",
                    "period")
            .options(SOURCE, PART, FIELD, FISCAL_START, FISCAL_NAME)
            .example("""
                    {"source": "Day", "part": "year_month", "field": "Month"}""", """
                    Day
                    "2026-05-14"
                    null
                    """, """
                    Day, Month
                    "2026-05-14", "2026-05"
                    null, null
                    """)
            .example("""
                    {"source": "Day", "part": "year_quarter", "field": "Quarter", "fiscal_start": 4}""", """
                    Day
                    "2026-03-31"
                    "2026-04-01"
                    """, """
                    Day, Quarter
                    "2026-03-31", "2026-Q4"
                    "2026-04-01", "2027-Q1"
                    """)
            .lower(DatePart::lower);

    private DatePart() {}

    private static Table lower(LoweringContext step) {
        step.options().refuseUnused(Wording.quote(step.get(PART)), FISCAL_START, FISCAL_NAME);
        Field source = step.get(SOURCE);
        RowBuilder row = step.row();
        Expr day = TypedColumns.day(step, SOURCE, source, row);
        int before = step.find(FISCAL_START).map(BigDecimal::intValue).orElse(1) - 1;
        Expr month = row.block().let("month", DateParts.monthNumber(day));
        // Months from the start of the fiscal year 0.
        Expr fiscal = row.block().let("fiscal", Op.SUBTRACT.of(month, before));
        Expr inYear = Op.REMAINDER.of(fiscal, MONTHS);
        Expr year = before == 0
                ? DateParts.part(day, "year")
                : Op.ADD.of(
                        Op.QUOTIENT.of(fiscal, MONTHS), step.get(FISCAL_NAME).equals("end") ? 1 : 0);
        Expr quarter = before == 0 ? DateParts.part(day, "quarter") : Op.ADD.of(Op.QUOTIENT.of(inYear, 3), 1);
        Expr quarterStart = row.block().let(Op.SUBTRACT.of(month, Op.REMAINDER.of(fiscal, 3)));
        Expr part = switch (step.options().get(PART, Part.class)) {
            case YEAR -> year;
            case QUARTER -> quarter;
            case MONTH -> before == 0 ? DateParts.part(day, "month") : Op.ADD.of(inYear, 1);
            case WEEK -> DateParts.part(day, "week");
            case WEEKDAY -> DateParts.part(day, "isodow");
            case DAY -> DateParts.part(day, "day");
            case YEAR_QUARTER -> Exprs.concat(year, "-Q", quarter);
            case YEAR_MONTH -> Op.FORMAT_TIME.of(day, "%Y-%m");
            case YEAR_WEEK -> Op.FORMAT_TIME.of(day, "%G-W%V");
            case MONTH_NAME -> Op.FORMAT_TIME.of(day, "%B");
            case WEEKDAY_NAME -> Op.FORMAT_TIME.of(day, "%A");
            case DATE -> Exprs.cast(day, Type.DATE);
            case WEEK_START -> DateParts.weekStart(day);
            case MONTH_START -> DateParts.monthStart(month);
            case MONTH_END -> DateParts.monthEnd(month);
            case QUARTER_START -> DateParts.monthStart(quarterStart);
            case QUARTER_END -> DateParts.monthEnd(Op.ADD.of(quarterStart, 2));
        };
        row.set(step.find(FIELD).orElse(source.name()), part);
        return row.finish();
    }
}
