package dev.pintail.step.row;

import dev.pintail.plan.RowOrder;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.ArrayList;
import java.util.List;

public final class Tail {
    private static final Option<Long> ROWS = Option.of("rows", "Rows", OptionType.COUNT, "How many to keep.")
            .orElse(5L)
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "tail", "Keep the last rows", StepCategory.ROWS, "mdi2a-arrow-collapse-down")
            .help("Keeps the last rows, in their order.")
            .caption("Keep the last {rows} rows")
            .aliases("keep bottom rows", "bottom", "last")
            .options(ROWS)
            .example("""
                    {"rows": 2}""", """
                    Clicks
                    9
                    3
                    5
                    """, """
                    Clicks
                    3
                    5
                    """)
            .lower(Tail::lower);

    private Tail() {}

    private static Table lower(LoweringContext step) {
        Table input = step.input();
        Block block = new Block();
        List<SortKey> reversed = new ArrayList<>();
        for (SortKey key : input.order().keys()) {
            if (!input.order().streaming()) {
                // None sorts last in either direction, and here must come first.
                reversed.add(new SortKey(block.define("empty", Exprs.isNull(key.column())), true));
            }
            reversed.add(new SortKey(key.column(), !key.descending()));
        }
        return input.compute(block)
                .withOrder(new RowOrder(reversed, false))
                .head(step.get(ROWS))
                .withOrder(input.order().lost());
    }
}
