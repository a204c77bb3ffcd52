package dev.pintail.step.row;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;

public final class Distinct {
    private static final Option<List<Field>> KEYS = Option.optional(
                    "keys", "Compare", OptionType.COLUMNS, "Without it, all columns.")
            .shownFirst();
    private static final Option<String> KEEP = Option.of(
                    "keep", "Keep", ChoiceType.of("first", "last"), "Which row of each key stays, in its place.")
            .orElse("first")
            .shownFirst();
    private static final Option<String> COUNT = Option.optional(
            "count", "Count as", OptionType.NAME, "A new column for the number of rows that had the key.");

    public static final StepType TYPE = StepType.named(
                    "distinct", "Remove duplicates", StepCategory.ROWS, "mdi2c-content-duplicate")
            .help("Keeps one row of each key. Here None equals None.")
            .caption(stored -> stored.containsKey("keys") ? "Remove duplicates of {keys}" : "Remove duplicate rows")
            .aliases("duplicates", "dedupe", "deduplicate", "unique", "drop duplicates")
            .options(KEYS, KEEP, COUNT)
            .example("""
                    {"keys": ["Order"], "count": "Seen"}""", """
                    Order, State
                    7, "open"
                    8, "open"
                    7, "paid"
                    """, """
                    Order, State, Seen
                    7, "open", 2
                    8, "open", 1
                    """)
            .lower(Distinct::lower);

    private Distinct() {}

    private static Table lower(LoweringContext step) {
        Table input = step.input();
        AggregateCall rank = AggregateCall.rank(input.order());
        AggregateCall count = AggregateCall.of("rows", AggregateCall.AggregateFunction.COUNT);
        Table kept = input.window(CellCoercion.columns(step.fieldsOrAll(KEYS)), List.of(rank, count))
                .filter(Op.EQUAL.of(rank.column(), step.get(KEEP).equals("first") ? 1 : count.column()));
        return kept.put(step.find(COUNT).stream()
                .map(name -> new Field(name, count.column()))
                .toList());
    }
}
