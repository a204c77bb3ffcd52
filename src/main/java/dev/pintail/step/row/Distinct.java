package dev.pintail.step.row;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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

    private static final Option<Boolean> IGNORE_CASE = Option.flag(
                    "ignore_case",
                    "Ignore case",
                    "Texts that differ only in upper and lower case are duplicates, as in Excel.")
            .shownFirst();
    private static final Option<Boolean> KEEP_BLANK = Option.flag(
                    "keep_blank", "Keep all rows with a blank key", "Otherwise such rows are duplicates of each other.")
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "distinct", "Remove duplicates", StepCategory.ROWS, "mdi2c-content-duplicate")
            .help("Keeps one row of each key.")
            .caption(stored -> stored.containsKey("keys") ? "Remove duplicates of {keys}" : "Remove duplicate rows")
            .aliases("duplicates", "dedupe", "deduplicate", "unique", "drop duplicates")
            .options(KEYS, KEEP, IGNORE_CASE, KEEP_BLANK, COUNT)
            .defaults(Map.of(IGNORE_CASE.name(), true, KEEP_BLANK.name(), true))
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
        Block block = new Block();
        List<Column> cells = CellCoercion.columns(step.fieldsOrAll(KEYS));
        List<Column> keys = cells.stream()
                .map(cell -> step.get(IGNORE_CASE) && cell.type().is(Type.Kind.TEXT)
                        ? block.define("key", Op.LOWER.of(cell))
                        : cell)
                .toList();
        boolean last = step.get(KEEP).equals("last");
        if (!step.get(KEEP_BLANK)
                && step.find(COUNT).isEmpty()
                && step.find(KEYS).isPresent()) {
            Optional<Table> heaps = GroupHeaps.keep(step, input.compute(block), keys, 1, last);
            if (heaps.isPresent()) {
                return heaps.get();
            }
        }
        Expr stays = Op.EQUAL.of(rank.column(), last ? count.column() : 1);
        if (step.get(KEEP_BLANK)) {
            stays = Exprs.or(stays, Exprs.and(cells.stream().map(Exprs::isEmpty).toList()));
        }
        Table kept = input.compute(block).window(keys, List.of(rank, count)).filter(stays);
        return kept.put(step.find(COUNT).stream()
                .map(name -> new Field(name, count.column()))
                .toList());
    }
}
