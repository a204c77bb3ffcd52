package dev.pintail.step.value;

import dev.pintail.function.number.Rounding;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.math.BigDecimal;
import java.util.List;

public final class Round {
    private static final Option<List<Field>> FIELDS =
            Option.of("fields", "Columns", OptionType.COLUMNS, "The numbers to round.");
    private static final Option<BigDecimal> PLACES = Option.of(
                    "places",
                    "Decimal places",
                    new NumberOption(-Type.INTEGER_DIGITS, Type.MOST_DIGITS, true),
                    "-3 rounds to thousands.")
            .orElse(0L)
            .shownFirst();
    private static final Option<String> DIRECTION = Option.of(
                    "direction",
                    "Direction",
                    ChoiceType.of("nearest", "up", "down"),
                    "up goes away from zero and down toward it, as ROUNDUP and ROUNDDOWN do.")
            .orElse("nearest");

    public static final StepType TYPE = StepType.named(
                    "round", "Round numbers", StepCategory.FIELDS, "mdi2d-decimal-decrease")
            .help("Rounds as a spreadsheet does: halves go away from zero. Exact numbers stay exact.")
            .caption("Round {fields}")
            .aliases("decimals", "decimal places", "roundup", "rounddown", "truncate", "precision")
            .rowsCanFail()
            .options(FIELDS, PLACES, DIRECTION)
            .example("""
                    {"fields": ["Cost"], "places": 2}""", """
                    Cost
                    2.675
                    -0.125
                    """, """
                    Cost
                    2.68
                    -0.13
                    """)
            .lower(Round::lower);

    private Round() {}

    private static Table lower(LoweringContext step) {
        Rounding rounding = switch (step.get(DIRECTION)) {
            case "up" -> Rounding.AWAY_FROM_ZERO;
            case "down" -> Rounding.TOWARD_ZERO;
            default -> Rounding.NEAREST;
        };
        RowBuilder row = step.row();
        for (Field field : step.get(FIELDS)) {
            Expr number = TypedColumns.number(step, FIELDS, field);
            row.set(
                    field.name(),
                    rounding.toPlaces(row.block(), number, step.get(PLACES).intValue()));
        }
        return row.finish();
    }
}
