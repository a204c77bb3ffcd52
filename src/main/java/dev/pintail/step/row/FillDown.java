package dev.pintail.step.row;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.Frame;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class FillDown {
    private static final Option<List<Field>> FIELDS = Option.optional(
                    "fields", "Columns", OptionType.COLUMNS, "Without it, all.")
            .shownFirst();
    private static final Option<List<Field>> KEYS = Option.of(
                    "keys", "Within each", OptionType.COLUMNS, "A value is taken only from a row with the same keys.")
            .orElse(List.of());

    public static final StepType TYPE = StepType.named(
                    "filldown", "Fill down", StepCategory.ROWS, "mdi2a-arrow-expand-down")
            .help("Gives each empty cell the last value above it.")
            .caption("Fill down {fields}")
            .aliases("ffill", "forward fill", "merged cells", "fill")
            .options(FIELDS, KEYS)
            .example("""
                    {"fields": ["Campaign"]}""", """
                    Campaign, Clicks
                    "Brand", 3
                    "", 5
                    "Sale", 1
                    """, """
                    Campaign, Clicks
                    "Brand", 3
                    "Brand", 5
                    "Sale", 1
                    """)
            .lower(FillDown::lower);

    private FillDown() {}

    private static Table lower(LoweringContext step) {
        Table input = step.input();
        Map<Field, AggregateCall> above = new LinkedHashMap<>();
        for (Field field : step.fieldsOrAll(FIELDS)) {
            AggregateCall last = AggregateCall.of(
                    field.name(), AggregateCall.AggregateFunction.LAST, Exprs.emptyAsNone(field.column()));
            above.put(field, last.over(Frame.UP_TO_HERE, input.order().keys()));
        }
        RowBuilder row = step.row(input.window(CellCoercion.columns(step.get(KEYS)), List.copyOf(above.values())));
        above.forEach((field, last) -> row.set(field.name(), Exprs.coalesce(last.column(), field.column())));
        return row.finish();
    }
}
