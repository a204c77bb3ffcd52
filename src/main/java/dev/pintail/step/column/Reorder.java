package dev.pintail.step.column;

import dev.pintail.plan.Field;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;
import java.util.stream.Stream;

public final class Reorder {
    private static final Option<List<Field>> FIELDS =
            Option.of("fields", "First columns", OptionType.COLUMNS, "The columns that come first, in order.");

    public static final StepType TYPE = StepType.named(
                    "reorder", "Reorder columns", StepCategory.COLUMNS, "mdi2s-swap-horizontal")
            .help("Moves these columns to the front. The rest follow in their order.")
            .caption("Put {fields} first")
            .aliases("move", "arrange columns")
            .options(FIELDS)
            .example("""
                    {"fields": ["Day"]}""", """
                    Campaign, Clicks, Day
                    "Brand", 3, 1
                    """, """
                    Day, Campaign, Clicks
                    1, "Brand", 3
                    """)
            .lower(step -> step.input()
                    .withFields(Stream.concat(step.get(FIELDS).stream(), step.input().schema().fields().stream())
                            .distinct()
                            .toList()));

    private Reorder() {}
}
