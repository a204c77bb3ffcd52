package dev.pintail.step.row;

import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;

public final class Skip {
    private static final Option<Long> ROWS = Option.of("rows", "Rows", OptionType.COUNT, "How many to remove.")
            .orElse(1L)
            .shownFirst();
    private static final Option<String> FROM = Option.of(
                    "from", "From the", ChoiceType.of("top", "bottom"), "Which end loses them.")
            .orElse("top")
            .shownFirst();

    public static final StepType TYPE = StepType.named("skip", "Skip rows", StepCategory.ROWS, "mdi2t-table-row-remove")
            .help("Removes the first rows, or the last.")
            .caption(stored -> "Skip the " + ("bottom".equals(stored.get(FROM.name())) ? "last " : "first ")
                    + (stored.get(ROWS.name()) == null ? "row" : "{rows} rows"))
            .aliases("remove top rows", "remove bottom rows", "remove first rows", "remove last rows", "drop", "offset")
            .options(ROWS, FROM)
            .example("""
                    {"rows": 2}""", """
                    Clicks
                    9
                    3
                    5
                    """, """
                    Clicks
                    5
                    """)
            .lower(Skip::lower);

    private Skip() {}

    private static Table lower(LoweringContext step) {
        NumberedRows rows = NumberedRows.of(step, step.input());
        if (step.get(FROM).equals("top")) {
            return rows.table().filter(Op.LESS.of(step.get(ROWS), rows.number()));
        }
        AggregateCall all = AggregateCall.of("rows", AggregateCall.AggregateFunction.COUNT);
        return rows.table()
                .window(List.of(), List.of(all))
                .filter(Op.AT_MOST.of(rows.number(), Op.SUBTRACT.of(all.column(), step.get(ROWS))));
    }
}
