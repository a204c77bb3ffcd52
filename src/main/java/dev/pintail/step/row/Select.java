package dev.pintail.step.row;

import dev.pintail.plan.Table;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.SourceCode;
import java.util.List;

public final class Select {
    private static final Option<List<SourceCode>> WHERE = Option.of(
            "where",
            "Keep rows where",
            new ListType<>(OptionType.EXPRESSION),
            "A condition, or several that must all be true.");

    public static final StepType TYPE = Selection.named("select", "Filter rows")
            .help("Keeps the rows that meet a condition. The others leave by the rest port.")
            .caption(stored -> Selection.caption(stored, "{where}"))
            .aliases(
                    "FilterStep",
                    "filter",
                    "where",
                    "keep rows",
                    "exclude",
                    "remove rows",
                    "delete rows",
                    "remove blanks",
                    "remove empty rows",
                    "autofilter",
                    "contains",
                    "equals",
                    "greater than",
                    "less than",
                    "between",
                    "dropna")
            .rowsCanFail()
            .options(WHERE, Selection.COMPLEMENT)
            .example("""
                    {"where": "re.match('Brand_', {Campaign}) and {Clicks} > 0"}""", """
                    Campaign, Clicks
                    "Brand_DE", 3
                    "Brand_FR", 0
                    "Generic", 9
                    """, """
                    Campaign, Clicks
                    "Brand_DE", 3
                    """)
            .lower(Select::lower);

    private Select() {}

    private static Table lower(LoweringContext step) {
        RowBuilder row = step.row();
        return Selection.lower(step, row, row.allTrue(step.get(WHERE)));
    }
}
