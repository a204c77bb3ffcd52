package dev.pintail.step.row;

import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;

public final class Head {
    private static final Option<Long> ROWS = Option.of("rows", "Rows", OptionType.COUNT, "How many to keep.")
            .orElse(5L)
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "head", "Keep the first rows", StepCategory.ROWS, "mdi2a-arrow-collapse-up")
            .help("Keeps the first rows. After a sort, these are the top ones.")
            .caption("Keep the first {rows} rows")
            .aliases("limit", "keep top rows", "first rows")
            .options(ROWS)
            .example("""
                    {"rows": 2}""", """
                    Clicks
                    9
                    3
                    5
                    """, """
                    Clicks
                    9
                    3
                    """)
            .lower(step -> step.input().head(step.get(ROWS)));

    private Head() {}
}
