package dev.pintail.step.column;

public final class Reorder {
    private static final Option<List<Field>> FIELDS = Option.of("fields", "First columns", Kind.COLUMNS, "The columns that come first, in order.");

    public static final StepType TYPE = StepType.named("reorder", "Reorder columns", Family.COLUMNS, "mdi2s-swap-horizontal")
            .help("Moves these columns to the front. The rest follow in their order.")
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
            .lower(step -> step.input().withFields(Stream.concat(step.get(FIELDS).stream(), step.input().schema().fields().stream()).distinct().toList()));

    private Reorder() {}
}
