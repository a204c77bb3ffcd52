package dev.pintail.step.row;

import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Table;
import dev.pintail.step.Cells;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class FillDown {
    private static final Option<List<Field>> FIELDS =
            Option.of("fields", "Columns", Kind.COLUMNS, "Without it, all.").optional();
    private static final Option<List<Field>> KEYS = Option.of(
                    "keys", "Within each", Kind.COLUMNS, "A value is taken only from a row with the same keys.")
            .orElse(List.of());

    public static final StepType TYPE = StepType.named("filldown", "Fill down", Family.ROWS, "mdi2a-arrow-expand-down")
            .help("Gives each empty cell the last value above it.")
            .aliases("ffill", "forward fill", "merged cells")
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

    private static Table lower(Lowering step) {
        Table input = step.input();
        Map<Field, Measure> above = new LinkedHashMap<>();
        for (Field field : step.fieldsOrAll(FIELDS)) {
            above.put(
                    field,
                    Measure.of(field.name(), Measure.Fold.LAST, Exprs.emptyAsNone(field.column()))
                            .over(Measure.Frame.UP_TO_HERE, input.order().keys()));
        }
        Row row = step.row(input.window(Cells.columns(step.get(KEYS)), List.copyOf(above.values())));
        above.forEach((field, last) -> row.set(field.name(), Exprs.coalesce(last.column(), field.column())));
        return row.finish();
    }
}
