package dev.pintail.step.row;

import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.Table;
import dev.pintail.step.Cells;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.StepType;
import java.util.List;

public final class Distinct {
    private static final Option<List<Field>> KEYS = Option.of(
                    "keys", "Compare", Kind.COLUMNS, "Without it, all columns.")
            .optional();
    private static final Option<String> KEEP = Option.of(
                    "keep", "Keep", Kind.Choice.of("first", "last"), "Which row of each key stays, in its place.")
            .orElse("first");
    private static final Option<String> COUNT = Option.of(
                    "count", "Count as", Kind.NAME, "A new column for the number of rows that had the key.")
            .optional();

    public static final StepType TYPE = StepType.named(
                    "distinct", "Remove duplicates", Family.ROWS, "mdi2c-content-duplicate")
            .help("Keeps one row of each key. Here None equals None.")
            .aliases("dedupe", "deduplicate", "unique", "drop duplicates")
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

    private static Table lower(Lowering step) {
        Table input = step.input();
        Measure rank = Measure.rank(input.order());
        Measure count = Measure.of("rows", Measure.Fold.COUNT);
        Table kept = input.window(Cells.columns(step.fieldsOrAll(KEYS)), List.of(rank, count))
                .filter(Op.EQUAL.of(rank.column(), step.get(KEEP).equals("first") ? 1 : count.column()));
        return kept.put(step.find(COUNT).stream()
                .map(name -> new Field(name, count.column()))
                .toList());
    }
}
