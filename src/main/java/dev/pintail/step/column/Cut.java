package dev.pintail.step.column;

import dev.pintail.plan.Field;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Option;
import dev.pintail.step.StepType;
import java.util.List;

public final class Cut {
    private static final Option<List<Field>> FIELDS =
            Option.of("fields", "Columns", Kind.COLUMNS, "The columns to keep, in the order to keep them.");

    public static final StepType TYPE = StepType.named("cut", "Keep columns", Family.COLUMNS, "mdi2t-table-column")
            .help("Keeps these columns, in this order, and drops the rest.")
            .aliases("ProjectionStep", "project", "choose columns", "pick")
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
