package dev.pintail.step.convert;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Nearest;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Block;
import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.step.Cells;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

public final class ConvertDates {
    private static final Option<List<Field>> FIELDS =
            Option.of("fields", "Columns", Kind.COLUMNS, "The columns to convert.");
    private static final Option<List<String>> FORMAT = Option.of(
                    "format",
                    "Format",
                    Kind.TEXTS,
                    "strftime codes, such as %d/%m/%Y; of several, the first that fits counts. Without it, the usual forms are recognised.")
            .optional();
    private static final Option<Boolean> DAY_FIRST = Option.of(
                    "dayfirst",
                    "Day before month",
                    Kind.FLAG,
                    "For 03/04/2026. Without it, the column's other values must settle it.")
            .optional();
    private static final Option<String> ZONE = Option.of(
                    "timezone",
                    "Time zone",
                    Kind.TEXT,
                    "Times that have an offset are moved to this zone, such as Europe/Berlin. Others stay as written.")
            .orElse("UTC");
    private static final Option<String> OUTPUT = Option.of(
                    "output", "As text", Kind.TEXT, "strftime codes. With it, the result is text in this form.")
            .optional();

    public static final StepType TYPE = StepType.named(
                    "convertdates", "Convert to dates", Family.FIELDS, "mdi2c-calendar-outline")
            .help("""
                    Reads text as dates: ISO, dotted with the day first, slashed, with month names or as 20260331, even mixed.
                    If any value has a time, the column holds timestamps. An empty cell, -- and n/a become None.""")
            .aliases("parse", "change type", "datetime", "timestamp", "strptime", "time zone")
            .rowsCanFail()
            .options(FIELDS, FORMAT, DAY_FIRST, ZONE, OUTPUT)
            .example("""
                    {"fields": ["Day"]}""", """
                    Day
                    "05.03.2026"
                    "Mar 7, 2026"
                    "31/03/2026"
                    ""
                    """, """
                    Day
                    "2026-03-05"
                    "2026-03-07"
                    "2026-03-31"
                    null
                    """)
            .lower(ConvertDates::lower);

    private ConvertDates() {}

    private static Table lower(Lowering step) {
        String zone = zone(step);
        List<TimeFormat> formats = step.options()
                .about(
                        FORMAT,
                        () -> step.find(FORMAT).orElse(List.of()).stream()
                                .map(TimeFormat::of)
                                .toList());
        Row row = step.row();
        for (Field field : step.get(FIELDS)) {
            Expr value = isDay(field)
                    ? field.column()
                    : formats.isEmpty()
                            ? DateForm.settle(step, step.input(), field, step.find(DAY_FIRST), ConvertDates::ask)
                                    .convert(row, field, zone)
                            : step.options().about(FORMAT, () -> formatted(step, row, field, formats, zone));
            row.set(
                    field.name(),
                    step.options()
                            .about(
                                    OUTPUT,
                                    () -> step.find(OUTPUT)
                                            .map(output -> TimeFormat.of(output).print(value))
                                            .orElse(value)));
        }
        return row.finish();
    }

    /** The day of each cell, for a step that takes dates as they come. */
    static Expr days(Lowering step, Row row, Table table, Field field) {
        UnaryOperator<Diagnostic> advice =
                found -> found.withHint("Put a convertdates step before this one, and set its 'dayfirst'.");
        return Exprs.cast(
                isDay(field)
                        ? field.column()
                        : DateForm.settle(step, table, field, Optional.empty(), advice)
                                .convert(row, field, "UTC"),
                Type.DATE);
    }

    private static boolean isDay(Field field) {
        return field.type().is(Type.Kind.DATE) || field.type().is(Type.Kind.TIMESTAMP);
    }

    private static Diagnostic ask(Diagnostic finding) {
        return finding.withHint("Set 'dayfirst' to true or to false.")
                .withFix(new Fix("Day first", DAY_FIRST.name(), true))
                .withFix(new Fix("Month first", DAY_FIRST.name(), false))
                .inOption(DAY_FIRST.name());
    }

    private static String zone(Lowering step) {
        String zone = step.get(ZONE);
        if (!zone.equals("UTC") && (!ZoneId.getAvailableZoneIds().contains(zone) || zone.startsWith("SystemV"))) {
            throw step.options()
                    .refuse(
                            ZONE,
                            Words.quote(zone) + " is no time zone.",
                            Nearest.to(zone, new TreeSet<>(ZoneId.getAvailableZoneIds()))
                                    .map(name -> "Did you mean " + Words.quote(name) + "?")
                                    .orElse("Name one like Europe/Berlin or America/New_York."));
        }
        return zone;
    }

    private static Expr formatted(Lowering step, Row row, Field field, List<TimeFormat> formats, String zone) {
        Block block = row.block();
        Expr text = block.let(Exprs.asText(field.column()));
        Expr time = block.let(
                "time",
                Exprs.coalesce(formats.stream()
                        .map(format -> format.parse(block, text, zone))
                        .toArray()));
        block.fail(
                Exprs.when(Exprs.isNull(time), Exprs.not(NumberText.isNoValue(text)), false),
                Cells.about(field, text, "is not a date in the format " + Words.list(step.get(FORMAT))));
        if (formats.stream().allMatch(TimeFormat::hasTime)) {
            return time;
        } else if (formats.stream().anyMatch(TimeFormat::hasTime)) {
            Block survey = new Block();
            Column timed = survey.define("timed", hasTime(survey, field, formats));
            if (!step.probe()
                    .rows(step.probe()
                            .sample(step.input())
                            .compute(survey)
                            .filter(timed)
                            .query(List.of(timed))
                            .first(1))
                    .isEmpty()) {
                return time;
            }
            row.surprisedIf(
                    hasTime(block, field, formats), Cells.about(field, text, "has a time, and the column had none."));
        }
        return Exprs.cast(time, Type.DATE);
    }

    private static Expr hasTime(Block block, Field field, List<TimeFormat> formats) {
        return Exprs.cases(
                formats.stream()
                        .map(format -> new Expr.When(
                                Exprs.notNull(format.parse(block, Exprs.asText(field.column()), "UTC")),
                                Exprs.expr(format.hasTime())))
                        .toList(),
                Exprs.FALSE);
    }
}
