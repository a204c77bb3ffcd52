package dev.pintail.step.column;

import dev.pintail.plan.Field;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;

public final class Cut {
    private static final Option<List<Field>> FIELDS =
            Option.of("fields", "Columns", OptionType.COLUMNS, "The columns to keep, in the order to keep them.");

    public static final StepType TYPE = StepType.named(
                    "cut", "Keep columns", StepCategory.COLUMNS, "mdi2t-table-column")
            .help("Keeps these columns, in this order, and drops the rest.")
            .caption("Keep {fields}")
            .aliases("ProjectionStep", "project", "choose columns", "pick", "select columns", "remove other columns")
            .options(FIELDS)
            .example("""
                    {"fields": ["Clicks", "Campaign"]}""", """
                    Campaign, Keyword, Clicks
                    "Brand", "shoes", 3
                    """, """
                    Clicks, Campaign
                    3, "Brand"
                    """)
            .lower(step -> step.input().withFields(step.get(FIELDS)));

    private Cut() {}
}
