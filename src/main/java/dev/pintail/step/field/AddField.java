package dev.pintail.step.field;

import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Table;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import java.util.function.Function;

public final class AddField {
    static final Option<String> FIELD =
            Option.of("field", "New column", Kind.NAME, "Its name. An existing column is replaced in place.");
    static final Option<Long> INDEX = Option.of(
                    "index", "Position", Kind.COUNT, "Where it goes; 0 is leftmost. Without it, last.")
            .optional();
    private static final Option<Expr> VALUE =
            Option.of("value", "Value", Kind.CONSTANT, "Without it, None.").optional();

    public static final StepType TYPE = StepType.named(
                    "addfield", "Add a constant column", Family.FIELDS, "mdi2t-table-column-plus-after")
            .help("Adds a column that has the same value in every row.")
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
    static Table add(Lowering step, Function<Row, Expr> value) {
        Row row = step.row();
        row.set(step.get(FIELD), value.apply(row));
        Table table = row.finish();
        return step.find(INDEX)
                .map(index -> table.withSchema(table.schema().move(step.get(FIELD), index)))
                .orElse(table);
    }
}
