package dev.pintail.step.row;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.expression.TextOrderCheck;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Options;
import java.util.List;
import java.util.Optional;

public final class Top {
    private static final Option<Long> ROWS = Option.of(
                    "rows", "Rows", OptionType.COUNT, "How many to keep of each key.")
            .orElse(10L)
            .shownFirst();
    private static final Option<List<Options>> BY = Option.of(
            "by",
            "Ranked by",
            Sort.ORDER,
            "Choose descending for the greatest. None and empty text come last either way.");
    private static final Option<List<Field>> KEYS = Option.of(
                    "keys", "Within each", OptionType.COLUMNS, "Without any, all rows are one group.")
            .orElse(List.of())
            .shownFirst();
    private static final Option<Boolean> TIES = Option.flag(
            "ties", "Keep ties", "Also keeps the rows that equal the last one kept. Otherwise the earlier row wins.");

    public static final StepType TYPE = StepType.named(
                    "top", "Top rows of each group", StepCategory.ROWS, "mdi2p-podium-gold")
            .help("Keeps the rows that would come first in a sort, for each key. They stay in their order.")
            .caption("Top {rows} by {by.field}")
            .aliases("top n", "top 10", "largest", "smallest", "best", "latest", "most recent", "highest", "lowest")
            .options(ROWS, BY, KEYS, TIES, TextOrderCheck.AS_TEXT)
            .example("""
                    {"keys": ["Shop"], "by": [{"field": "Sales", "descending": true}], "rows": 1}""", """
                    Shop, Sales
                    "North", 3
                    "South", 4
                    "North", 9
                    """, """
                    Shop, Sales
                    "South", 4
                    "North", 9
                    """)
            .lower(Top::lower);

    private Top() {}

    private static Table lower(LoweringContext step) {
        Table input = TextOrderCheck.checked(step, step.input(), Sort.fields(step.get(BY)));
        // An empty text would else be the least value.
        Block block = new Block();
        List<SortKey> by = Sort.keys(step.get(BY)).stream()
                .map(key -> key.column().type().is(Type.Kind.TEXT)
                        ? new SortKey(block.define("ranked", Exprs.emptyAsNone(key.column())), key.descending())
                        : key)
                .toList();
        Table sorted = input.compute(block).sortBy(by);
        if (step.get(KEYS).isEmpty() && !step.get(TIES)) {
            return sorted.head(step.get(ROWS)).withOrder(input.order().lost());
        }
        List<Column> keys = CellCoercion.columns(step.get(KEYS));
        Optional<Table> heaps =
                step.get(TIES) ? Optional.empty() : GroupHeaps.keep(step, sorted, keys, step.get(ROWS), false);
        if (heaps.isPresent()) {
            return heaps.get().withOrder(input.order().lost());
        }
        AggregateCall rank = step.get(TIES)
                ? AggregateCall.rankWithTies(sorted.order(), input.order())
                : AggregateCall.rank(sorted.order());
        return sorted.window(keys, List.of(rank))
                .filter(Op.AT_MOST.of(rank.column(), step.get(ROWS)))
                .withOrder(input.order().lost());
    }
}
