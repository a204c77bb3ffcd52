package dev.pintail.step.field;

import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.function.Function;

public final class AddField {
    static final Option<String> FIELD =
            Option.of("field", "New column", OptionType.NAME, "Its name. An existing column is replaced in place.");
    static final Option<Long> INDEX =
            Option.optional("index", "Position", OptionType.COUNT, "Where it goes; 0 is leftmost. Without it, last.");
    private static final Option<Expr> VALUE = Option.optional(
                    "value", "Value", OptionType.CONSTANT, "Without it, None.")
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "addfield", "Add a constant column", StepCategory.FIELDS, "mdi2t-table-column-plus-after")
            .help("Adds a column that has the same value in every row.")
            .caption("Add {field}")
            .aliases("literal", "fixed value", "label")
            .options(FIELD, VALUE, INDEX)
            .example("""
                    {"field": "Platform", "value": "meta", "index": 0}""", """
                    Clicks
                    3
                    5
                    """, """
                    Platform, Clicks
                    "meta", 3
                    "meta", 5
                    """)
            .lower(step -> add(step, row -> step.find(VALUE).orElse(Exprs.NONE)));

    private AddField() {}

    /** For every step that adds one column at an index. */
    static Table add(LoweringContext step, Function<RowBuilder, Expr> value) {
        RowBuilder row = step.row();
        row.set(step.get(FIELD), value.apply(row));
        Table table = row.finish();
        return step.find(INDEX)
                .map(index -> table.withSchema(table.schema().move(step.get(FIELD), index)))
                .orElse(table);
    }
}
