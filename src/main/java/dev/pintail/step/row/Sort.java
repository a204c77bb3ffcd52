package dev.pintail.step.row;

import dev.pintail.plan.Field;
import dev.pintail.plan.SortKey;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Option;
import dev.pintail.step.Options;
import dev.pintail.step.StepType;
import java.util.List;

public final class Sort {
    private static final Option<Field> FIELD = Option.of("field", "Column", Kind.COLUMN, "The column to sort by.");
    private static final Option<Boolean> DESCENDING =
            Option.flag("descending", "Descending", "The greatest comes first.");
    public static final Kind<List<Options>> ORDER = new Kind.ListOf<>(Kind.Group.of(FIELD, DESCENDING));
    private static final Option<List<Options>> BY = Option.of(
            "by", "Sort by", ORDER, "A later column decides between rows that are equal in the earlier ones.");

    public static final StepType TYPE = StepType.named("sort", "Sort rows", Family.ROWS, "mdi2s-sort")
            .help("Sorts the rows. Equal rows keep their order, None comes last, and text goes by code point.")
            .aliases("SortStep", "order by", "arrange")
            .options(BY)
            .example("""
                    {"by": [{"field": "Clicks", "descending": true}]}""", """
                    Campaign, Clicks
                    "New", null
                    "Brand", 3
                    "Sale", 9
                    """, """
                    Campaign, Clicks
                    "Sale", 9
                    "Brand", 3
                    "New", null
                    """)
            .lower(step -> step.input().sortBy(keys(step.get(BY))));

    private Sort() {}

    public static List<SortKey> keys(List<Options> entries) {
        return entries.stream()
                .map(entry -> new SortKey(entry.get(FIELD).column(), entry.get(DESCENDING)))
                .toList();
    }
}
