package dev.pintail.step.column;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;

public final class CutOut {
    private static final Option<List<Field>> FIELDS =
            Option.of("fields", "Columns", OptionType.COLUMNS, "The columns to remove.");

    public static final StepType TYPE = StepType.named(
                    "cutout", "Remove columns", StepCategory.COLUMNS, "mdi2t-table-column-remove")
            .help("Removes these columns and keeps the rest.")
            .caption("Remove {fields}")
            .aliases("drop", "delete columns", "hide columns", "delete")
            .options(FIELDS)
            .example("""
                    {"fields": ["Keyword"]}""", """
                    Campaign, Keyword, Clicks
                    "Brand", "shoes", 3
                    """, """
                    Campaign, Clicks
                    "Brand", 3
                    """)
            .lower(step -> keeping(
                    step,
                    FIELDS,
                    step.input().schema().without(step.get(FIELDS)).fields()));

    private CutOut() {}

    static Table keeping(LoweringContext step, Option<?> cause, List<Field> fields) {
        if (fields.isEmpty() && !step.input().schema().fields().isEmpty()) {
            throw step.refuse(cause, "No column would be left.", null);
        }
        return step.about(cause, () -> step.input().withFields(fields));
    }
}
